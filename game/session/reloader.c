#include "session/reloader.h"

#include "script/sandbox/file_access.h"
#include "script/sandbox/limits.h"

static void clear_content(LoadedContent *content) {
    g_clear_pointer(&content->script, script_destroy);
    g_clear_pointer(&content->world, world_destroy);
    g_clear_pointer(&content->source, scene_source_unref);
}

void pending_reload_clear(PendingReload *reload) {
    clear_content(&reload->content);
    g_clear_pointer(&reload->read_paths, g_ptr_array_unref);
}

Reloader reloader_create(const SessionOptions *options) {
    LoadConfig config = {.script_options = {.is_code_untrusted = options->is_code_untrusted,
                                            .finds_saved_preset = options->mode == SESSION_CAPTURE,
                                            .loads_user_files = options->mode == SESSION_PLAY},
                         .strings = g_string_chunk_new(256),
                         .sources = g_array_new(false, false, sizeof(ScriptSource)),
                         .dropped_paths = g_ptr_array_new_null_terminated(1, g_free, true),
                         .allowed_directories = g_strdupv((GStrv)options->allowed_directories),
                         .is_interrupted = options->is_interrupted,
                         .borrowed_sandbox = options->sandbox,
                         .engine = {.simd = options->simd, .seed = options->seed}};
    if (options->preset)
        config.script_options.preset = g_string_chunk_insert(config.strings, options->preset);
    for (int i = 0; i < options->script_count; i++) {
        ScriptSource source = {g_string_chunk_insert(config.strings, options->scripts[i].text),
                               options->scripts[i].is_code};
        g_array_append_val(config.sources, source);
    }
    config.script_options.sources = (const ScriptSource *)config.sources->data;
    config.script_options.source_count = options->script_count;
    return (Reloader){.config = config,
                      .watched_paths = g_ptr_array_new_with_free_func(g_free),
                      .failed_paths = g_ptr_array_new_with_free_func(g_free)};
}

void reloader_clear(Reloader *reloader) {
    LoadConfig *config = &reloader->config;
    clear_content(&reloader->content);
    g_clear_pointer(&config->script_options.script_bundle, g_bytes_unref);
    g_string_chunk_free(config->strings);
    g_array_unref(config->sources);
    g_ptr_array_unref(config->dropped_paths);
    g_strfreev(config->allowed_directories);
    g_ptr_array_unref(reloader->watched_paths);
    g_ptr_array_unref(reloader->failed_paths);
}

static void update_watched_paths(Reloader *reloader) {
    const LoadedContent *content = &reloader->content;
    GPtrArray *paths = reloader->watched_paths;
    g_ptr_array_set_size(paths, 0);
    script_list_files(content->script, paths);
    reloader->script_file_count = script_count_files(content->script);
    file_list_add_all(paths, reloader->failed_paths);
    file_list_add_all(paths, content->source->files);
    if (content->world)
        file_list_add_all(paths, render_get_image_paths(reloader->cache->renderer));
}

const GPtrArray *reloader_get_watched_paths(Reloader *reloader) {
    if (reloader->script_file_count != script_count_files(reloader->content.script))
        update_watched_paths(reloader);
    return reloader->watched_paths;
}

/* Runs what the next frame would, so that its errors fail the reload instead. */
static bool validate_first_frame(const PendingReload *reload, GError **error) {
    Script *script = reload->content.script;
    const ng_image *image = &reload->content.source->image;
    if (!script_dispatch_start(script, error) || !script_dispatch_tick(script, error) ||
        !stack_apply(script_get_stack(script), error))
        return false;
    *script_get_requests(script) = (ScriptRequests){};
    ng_error cause;
    return ng_pipeline_reserve(stack_get_pipeline(script_get_stack(script)),
                               image->pixels ? image->width : reload->width,
                               image->pixels ? image->height : reload->height, &cause) ||
           error_set_from_engine(error, &cause);
}

static bool load_script(Reloader *reloader, PendingReload *reload, GError **error) {
    LoadConfig *config = &reloader->config;
    LoadedContent *content = &reload->content;
    const Script *previous = reloader->content.script;
    content->script = script_create(&config->engine, config->borrowed_sandbox, previous, error);
    if (!content->script)
        return false;
    Sandbox *sandbox = script_get_sandbox(content->script);
    sandbox_allow_directories(sandbox, (const char *const *)config->allowed_directories);
    sandbox_set_interrupt(sandbox, config->is_interrupted);
    bool continues_world = reload->is_level && !content->world;
    *script_get_game_state(content->script) =
        continues_world ? reload->game_state
                        : (GameState){world_get_state(content->world), !content->world,
                                      reload->game_state.is_calm};
    config->script_options.dropped_paths = (const char *const *)config->dropped_paths->pdata;
    bool succeeded = script_load(content->script, &config->script_options, error) &&
                     (!previous || validate_first_frame(reload, error));
    script_list_files(content->script, reload->read_paths);
    return succeeded;
}

bool reloader_prepare(Reloader *reloader, PendingReload *reload, GError **error) {
    LoadedContent *content = &reload->content;
    SceneSource *cached = reload->is_level ? reloader->cache->level : reloader->content.source;
    reload->read_paths = g_ptr_array_new_with_free_func(g_free);
    content->source =
        scene_source_load(reload->scene_name, reload->is_level, cached,
                          reloader->config.allowed_directories, reload->read_paths, error);
    if (!content->source)
        return false;
    if (reload->is_level && !reloader->content.world)
        content->world = world_create(content->source->level, reloader->config.engine.seed);
    /* The renderer comes last, because loading a level into it cannot be rolled back. */
    return load_script(reloader, reload, error) &&
           (!reload->is_level ||
            session_cache_load_level(reloader->cache, content->source, reload->read_paths, error));
}

void reloader_commit(Reloader *reloader, PendingReload *reload) {
    LoadedContent previous = reloader->content;
    reloader->content = reload->content;
    if (reload->is_level && previous.world) {
        reloader->content.world = g_steal_pointer(&previous.world);
        if (previous.source != reloader->content.source)
            world_swap_level(reloader->content.world, reloader->content.source->level);
    }
    reload->content = previous;
    g_ptr_array_set_size(reloader->failed_paths, 0);
    update_watched_paths(reloader);
}

void reloader_watch_failure(Reloader *reloader, const PendingReload *reload) {
    g_ptr_array_set_size(reloader->failed_paths, 0);
    file_list_add_all(reloader->failed_paths, reload->read_paths);
    update_watched_paths(reloader);
}

bool reloader_load_level(Reloader *reloader, const char *name, GError **error) {
    g_autoptr(SceneSource) source = scene_source_load(
        name, true, reloader->content.source, reloader->config.allowed_directories, nullptr, error);
    if (!source || !session_cache_load_level(reloader->cache, source, nullptr, error))
        return false;
    scene_source_unref(reloader->content.source);
    reloader->content.source = g_steal_pointer(&source);
    update_watched_paths(reloader);
    return true;
}
