#include "session/session.h"
#include "effect_stack/edits.h"
#include "effect_stack/stack_presets.h"

#define DEFAULT_LEVEL "dock"

Stack *session_get_stack(const Session *session) {
    return script_get_stack(session->reloader.content.script);
}

const Bindings *session_get_bindings(const Session *session) {
    return script_get_bindings(session->reloader.content.script);
}

const World *session_get_world(const Session *session) {
    return session->reloader.content.world;
}

const char *session_get_level_name(const Session *session) {
    return session_get_world(session) ? session->reloader.content.source->name : nullptr;
}

static void commit_reload(Session *session, PendingReload *reload) {
    const LoadedContent *content = &session->reloader.content;
    if (content->script) {
        recorder_check_edits(&session->recorder);
        recorder_stop(&session->recorder);
    }
    reloader_commit(&session->reloader, reload);
    const ng_image *image = &content->source->image;
    if (image->pixels)
        frame_renderer_resize(&session->renderer, image->width, image->height, nullptr);
    if (!content->world)
        simulation_set_playback(&session->simulation, (Playback){});
    hook_runner_publish_state(&session->hooks);
    recorder_accept_edits(&session->recorder);
    notifications_clear_error(&session->notifications);

    const Script *previous = reload->content.script;
    const char *warning = script_get_warning(content->script);
    GError *failure = nullptr;
    if (warning && (!previous || g_strcmp0(warning, script_get_warning(previous)) != 0))
        error_set(&failure, "%s", warning);
    notifications_warn(&session->notifications, failure);
}

static bool load_scene(Session *session, const char *name, bool is_level, bool watches_failure,
                       GError **error) {
    g_auto(PendingReload) reload = {.scene_name = name,
                                    .is_level = is_level,
                                    .game_state = hook_runner_get_game_state(&session->hooks),
                                    .width = session->renderer.width,
                                    .height = session->renderer.height};
    session->reloader.config.script_options.is_recorded = session->recorder.path;
    bool succeeded = reloader_prepare(&session->reloader, &reload, error);
    if (succeeded)
        commit_reload(session, &reload);
    else if (watches_failure)
        reloader_watch_failure(&session->reloader, &reload);
    return succeeded;
}

static bool reload_scene(Session *session, bool watches_failure, GError **error) {
    const LoadedContent *content = &session->reloader.content;
    bool succeeded =
        load_scene(session, content->source->name, content->world, watches_failure, error);
    stack_request_discard(session_get_stack(session), false);
    return succeeded;
}

bool session_load_image(Session *session, const char *path, GError **error) {
    return load_scene(session, path, false, false, error);
}

bool session_add_script(Session *session, const char *path, GError **error) {
    GPtrArray *dropped_paths = session->reloader.config.dropped_paths;
    bool is_new = !g_ptr_array_find_with_equal_func(dropped_paths, path, g_str_equal, nullptr);
    if (is_new)
        g_ptr_array_add(dropped_paths, g_strdup(path));
    bool succeeded = reload_scene(session, false, error);
    if (is_new && !succeeded)
        g_ptr_array_remove_index(dropped_paths, dropped_paths->len - 1);
    return succeeded;
}

bool session_reload(Session *session) {
    GError *failure = nullptr;
    bool succeeded = reload_scene(session, true, &failure);
    notifications_handle_error(&session->notifications, ERROR_IN_RELOAD, failure, nullptr);
    return succeeded;
}

static void connect_objects(Session *session, const SessionOptions *options) {
    const LoadedContent *content = &session->reloader.content;
    Notifications *notifications = &session->notifications;
    bool is_interactive = options->mode == SESSION_PLAY;
    SessionCache *cache = options->cache ? options->cache : session_cache_create();
    *session = (Session){
        .notifications.tolerates_errors = is_interactive,
        .reloader = reloader_create(options),
        .input.vision_action = NO_ACTION,
        .hooks = {.content = content, .input = &session->input, .notifications = notifications},
        .recorder = {.content = content,
                     .notifications = notifications,
                     .path = g_strdup(options->record)},
        .simulation = {.content = content,
                       .input = &session->input,
                       .hooks = &session->hooks,
                       .recorder = &session->recorder,
                       .notifications = notifications,
                       .is_interactive = is_interactive},
        .renderer = {.cache = cache,
                     .notifications = notifications,
                     .is_interactive = is_interactive,
                     .is_interrupted = options->is_interrupted,
                     .allows_hud = !options->no_hud,
                     .brightness = 1,
                     .shows_hud = true},
        .state_saver = {.content = content, .notifications = notifications},
        .owned_cache = options->cache ? nullptr : cache,
        .start_time = options->time,
        .persists_user_state = options->persists_user_state};
    session->reloader.cache = cache;
}

/* Sets `level` to the replay's, unless the options give one. */
static bool open_replay(Session *session, const SessionOptions *options, const char **level,
                        GError **error) {
    LoadConfig *config = &session->reloader.config;
    Replay *replay = replay_load(options->replay, error);
    if (!replay)
        return false;
    GBytes *bundle = replay_get_script_bundle(replay);
    bool uses_bundle = bundle && options->script_count == 0 && !options->preset;
    simulation_set_playback(&session->simulation,
                            (Playback){.replay = replay, .applies_preset_choices = uses_bundle});
    config->script_options.script_bundle = uses_bundle ? g_bytes_ref(bundle) : nullptr;
    config->engine.seed = replay_get_seed(replay);
    if (options->level)
        return true;
    *level = replay_get_level(replay);
    return !g_str_has_suffix(*level, ".lua") || g_file_test(*level, G_FILE_TEST_EXISTS) ||
           error_set(error, "%s: its level, %s, is not there; --level can say where it is",
                     options->replay, *level);
}

static bool load_initial_scene(Session *session, const SessionOptions *options, GError **error) {
    const ScriptLoadOptions *script_options = &session->reloader.config.script_options;
    const char *level = options->level ? options->level : DEFAULT_LEVEL;
    if (options->replay && !open_replay(session, options, &level, error))
        return false;
    bool has_bundle = script_options->script_bundle;
    if (!load_scene(session, options->input ? options->input : level, !options->input, false,
                    error) ||
        !hook_runner_run_start(&session->hooks, error) ||
        (has_bundle && !script_restore_recorded_state(session->reloader.content.script, error))) {
        if (has_bundle)
            g_prefix_error(error, "%s: ", options->replay);
        return false;
    }
    if (session->persists_user_state && !has_bundle)
        state_saver_restore(&session->state_saver, script_options);
    recorder_accept_edits(&session->recorder);
    if (!options->replay)
        recorder_start(&session->recorder, options->seed);
    return true;
}

Session *session_open(const SessionOptions *options, GError **error) {
    g_autoptr(Session) session = g_new(Session, 1);
    connect_objects(session, options);
    SessionCache *cache = session->reloader.cache;
    if (!frame_renderer_resize(&session->renderer,
                               options->width ? options->width : SESSION_DEFAULT_WIDTH,
                               options->height ? options->height : SESSION_DEFAULT_HEIGHT, error) ||
        !session_cache_start_workers(cache, options->thread_count, options->simd, error) ||
        (options->record && !recorder_check_path(options->record, error)))
        return nullptr;
    session->reloader.config.engine.workers = cache->workers;
    return load_initial_scene(session, options, error) ? g_steal_pointer(&session) : nullptr;
}

void session_close(Session *session) {
    if (!session)
        return;
    reloader_clear(&session->reloader);
    session_cache_destroy(session->owned_cache);
    simulation_set_playback(&session->simulation, (Playback){});
    recorder_clear(&session->recorder);
    frame_renderer_clear(&session->renderer);
    state_saver_clear(&session->state_saver);
    notifications_clear_error(&session->notifications);
    g_free(session->dropped_lut_name);
    g_free(session);
}

/* After a replay that brought its own scripts, the user's scripts and stored state return. */
static bool unload_script_bundle(Session *session, GError **error) {
    ScriptLoadOptions *options = &session->reloader.config.script_options;
    if (!session->persists_user_state || !options->script_bundle)
        return true;
    g_autoptr(GBytes) bundle = g_steal_pointer(&options->script_bundle);
    stack_request_discard(session_get_stack(session), true);
    if (!reload_scene(session, false, error)) {
        options->script_bundle = g_steal_pointer(&bundle);
        return false;
    }
    stack_clear_chosen_preset(session_get_stack(session));
    state_saver_restore(&session->state_saver, options);
    recorder_accept_edits(&session->recorder);
    return true;
}

/* Takes `backdrop`, which may be nullptr. */
static bool start_world(Session *session, const char *level, Replay *backdrop, GError **error) {
    g_autoptr(Replay) replay = backdrop;
    LoadedContent *content = &session->reloader.content;
    /* Scripts configure themselves differently over an image, so leaving one reloads them. */
    if (!unload_script_bundle(session, error) ||
        !(content->world ? reloader_load_level(&session->reloader, level, error)
                         : load_scene(session, level, true, false, error)))
        return false;
    uint64_t seed = backdrop ? replay_get_seed(backdrop) : session->reloader.config.engine.seed;
    recorder_stop(&session->recorder);
    simulation_set_playback(&session->simulation, (Playback){.replay = g_steal_pointer(&replay),
                                                             .is_backdrop = backdrop});
    world_destroy(content->world);
    content->world = world_create(content->source->level, seed);
    input_mapper_take_actions(&session->input, 0);
    script_get_requests(content->script)->actions = 0;
    session->simulation.did_world_step = false;
    session->notifications.prompt_seconds = 0;
    recorder_accept_edits(&session->recorder);
    session->recorder.was_tuned = false;
    ng_pipeline_reset(stack_get_pipeline(session_get_stack(session)));
    if (!backdrop)
        recorder_start(&session->recorder, seed);
    return hook_runner_run_start(&session->hooks, error);
}

bool session_start_level(Session *session, const char *level, GError **error) {
    return start_world(session, level, nullptr, error);
}

bool session_start_backdrop(Session *session, const char *replay_path, GError **error) {
    Replay *replay = replay_load(replay_path, error);
    return replay && start_world(session, replay_get_level(replay), replay, error);
}

bool session_has_preset(const Session *session, const char *name) {
    const Stack *stack = session_get_stack(session);
    for (int i = 0; i < stack_count_presets(stack); i++)
        if (g_str_equal(stack_get_preset_name(stack, i), name))
            return true;
    g_autofree char *path = saved_preset_get_path(name);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

bool session_save_preset(Session *session, const char *name, bool overwrite, GError **error) {
    if (!overwrite && session_has_preset(session, name))
        return error_set(error, "there is already a preset named '%s'", name);
    return script_save_preset(session->reloader.content.script, name, error);
}

void session_set_comfort(Session *session, double brightness, bool is_calm) {
    session->renderer.brightness = brightness;
    session->hooks.is_calm = is_calm;
    hook_runner_publish_state(&session->hooks);
}

bool session_resize(Session *session, int width, int height, GError **error) {
    return !session_get_world(session) ||
           frame_renderer_resize(&session->renderer, width, height, error);
}

bool session_draw(Session *session, const ng_image *output, GError **error) {
    Simulation *simulation = &session->simulation;
    const LoadedContent *content = &session->reloader.content;
    World world;
    if (content->world)
        world = simulation_get_view_world(simulation);
    FrameInputs inputs = {
        .script = content->script,
        .world = content->world ? &world : nullptr,
        .image = &content->source->image,
        .view = {.blend = simulation->did_world_step ? tick_clock_get_blend(&simulation->clock) : 1,
                 .flicker = session->hooks.is_calm ? FLICKER_HIDDEN : FLICKER_SHOWN,
                 .frame = simulation->clock.tick_count},
        .effect_time = session->start_time + simulation->clock.elapsed_seconds};
    session->renderer.timings.ticks = simulation->tick_milliseconds;
    simulation->tick_milliseconds = 0;
    return frame_renderer_draw(&session->renderer, inputs, output, error);
}
