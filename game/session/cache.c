#include "session/cache.h"

#include "image/image_file.h"

SessionCache *session_cache_create(void) {
    return g_new0(SessionCache, 1);
}

static void stop_workers(SessionCache *cache) {
    g_clear_pointer(&cache->renderer, render_destroy);
    g_clear_pointer(&cache->workers, ng_workers_destroy);
}

void session_cache_destroy(SessionCache *cache) {
    if (!cache)
        return;
    stop_workers(cache);
    scene_source_unref(cache->level);
    g_clear_pointer(&cache->font, font_destroy);
    g_free(cache);
}

bool session_cache_start_workers(SessionCache *cache, int thread_count, ng_simd simd,
                                 GError **error) {
    if (cache->workers && cache->thread_count == thread_count && cache->simd == simd)
        return true;
    stop_workers(cache);
    cache->thread_count = thread_count;
    cache->simd = simd;
    ng_error cause;
    cache->workers = ng_workers_create(thread_count, &cause);
    return cache->workers || error_set_from_engine(error, &cause);
}

bool session_cache_load_level(SessionCache *cache, SceneSource *level, GPtrArray *read_paths,
                              GError **error) {
    SceneRenderer *renderer = cache->renderer;
    bool is_current =
        renderer && file_stamp_is_current(cache->renderer_stamp, render_get_image_paths(renderer));
    if (is_current && level == cache->level)
        return true;
    int64_t start_time = g_get_real_time();
    if (!is_current)
        renderer = render_create(ng_simd_resolve(cache->simd), cache->workers, image_load);
    if (!render_load_level(renderer, level->level, error)) {
        if (read_paths)
            file_list_add_all(read_paths, render_get_image_paths(renderer));
        if (!is_current)
            render_destroy(renderer);
        return false;
    }
    if (!is_current)
        render_destroy(cache->renderer);
    cache->renderer = renderer;
    cache->renderer_stamp = file_stamp_compute(render_get_image_paths(renderer), start_time);
    scene_source_ref(level);
    scene_source_unref(cache->level);
    cache->level = level;
    return true;
}

Font *session_cache_load_font(SessionCache *cache, GError **error) {
    if (!cache->font)
        cache->font = font_load(error);
    return cache->font;
}
