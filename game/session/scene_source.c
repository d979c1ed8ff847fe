#include "session/scene_source.h"

#include "image/image_file.h"
#include "script/level_file.h"

static void clear_source(void *pointer) {
    SceneSource *source = pointer;
    g_free(source->name);
    level_unref(source->level);
    ng_image_destroy(&source->image);
    g_ptr_array_unref(source->files);
}

SceneSource *scene_source_ref(SceneSource *source) {
    return g_rc_box_acquire(source);
}

void scene_source_unref(SceneSource *source) {
    if (source)
        g_rc_box_release_full(source, clear_source);
}

static bool read_files(SceneSource *source, bool is_level, GStrv allowed_directories,
                       GError **error) {
    if (is_level) {
        source->level = level_file_load_with_access(
            source->name, (const char *const *)allowed_directories, source->files, error);
        return source->level != nullptr;
    }
    if (g_str_equal(source->name, "-"))
        return true;
    g_ptr_array_add(source->files, g_strdup(source->name));
    return image_load(source->name, &source->image, error);
}

SceneSource *scene_source_load(const char *name, bool is_level, SceneSource *cached,
                               GStrv allowed_directories, GPtrArray *read_paths, GError **error) {
    if (cached && g_str_equal(cached->name, name) && (cached->level != nullptr) == is_level &&
        file_stamp_is_current(cached->stamp, cached->files))
        return scene_source_ref(cached);
    g_autoptr(SceneSource) source = g_rc_box_new0(SceneSource);
    source->name = g_strdup(name);
    source->files = g_ptr_array_new_with_free_func(g_free);
    int64_t start_time = g_get_real_time();
    if (!read_files(source, is_level, allowed_directories, error)) {
        if (read_paths)
            file_list_add_all(read_paths, source->files);
        return nullptr;
    }
    source->stamp = file_stamp_compute(source->files, start_time);
    return g_steal_pointer(&source);
}
