#include "commands/play/play.h"

#include "base/clock.h"
#include "base/files.h"

#include <unistd.h>

static bool open_platform(Play *play, GError **error) {
    play->window =
        window_open(play->session->renderer.width, play->session->renderer.height, error);
    if (!play->window)
        return false;
    if (!session_get_world(play->session))
        window_shrink_to_display(play->window);
    play->input = input_open(play->window);
    play->audio = audio_open();
    return true;
}

static void connect_objects(Play *play, Font *font) {
    Session *session = play->session;
    play->preferences =
        (Preferences){.session = session, .window = play->window, .audio = play->audio};
    preferences_load(&play->preferences, play->options.fullscreen);
    const Settings *settings = profile_get_settings(play->preferences.profile);
    play->flow = (GameFlow){.session = session,
                            .audio = play->audio,
                            .preferences = &play->preferences,
                            .menu = menu_create(font, play->preferences.profile),
                            .is_streaming = play->source.stream_frame.pixels};
    play->tools = (Tools){.session = session,
                          .flow = &play->flow,
                          .input = play->input,
                          .theme = &play->presenter.theme};
    tools_create_panel(&play->tools);
    play->keys = (KeyRouter){.session = session,
                             .tools = &play->tools,
                             .input = play->input,
                             .held_keys = g_hash_table_new(g_str_hash, g_str_equal)};
    key_router_update_keymap(&play->keys);
    session->renderer.get_key_label = keymap_get_label;
    session->renderer.key_label_context = &play->keys.keymap;
    play->events = (EventRouter){.session = session,
                                 .flow = &play->flow,
                                 .tools = &play->tools,
                                 .keys = &play->keys,
                                 .input = play->input,
                                 .settings = settings};
    play->presenter = (Presenter){.session = session,
                                  .window = play->window,
                                  .tools = &play->tools,
                                  .settings = settings,
                                  .requested_height = play->options.session.height,
                                  .theme.font = font,
                                  .statistics = play->presenter.statistics};
}

static bool initialize_play(Play *play, const Options *options, GError **error) {
    play->presenter.statistics = frame_statistics_create(clock_get_seconds(), options->timings);
    play->options = *options;
    play->options.session.mode = SESSION_PLAY;
    play->options.session.persists_user_state = true;
    play->hot_reload.watcher = file_watcher_create();
    play->needs_redraw = true;
    if (!frame_source_open(&play->source, &play->options, 0, error))
        return false;
    play->session = play->source.session;
    Font *font = session_cache_load_font(play->session->renderer.cache, error);
    if (!font || !open_platform(play, error))
        return false;
    connect_objects(play, font);
    if (!presenter_resize(&play->presenter, error))
        return false;
    game_flow_start(&play->flow, &options->session);
    return play->flow.is_streaming ||
           simulation_run_until(&play->session->simulation,
                                options_get_frame_time(options, options->skip_count), error);
}

Play *play_open(const Options *options, GError **error) {
    Play *play = g_new0(Play, 1);
    if (!initialize_play(play, options, error))
        g_clear_pointer(&play, play_close);
    return play;
}

void play_close(Play *play) {
    g_clear_pointer(&play->tools.panel, panel_destroy);
    g_clear_pointer(&play->flow.menu, menu_destroy);
    g_clear_pointer(&play->preferences.profile, profile_free);
    g_clear_pointer(&play->keys.held_keys, g_hash_table_unref);
    g_clear_pointer(&play->audio, audio_close);
    g_clear_pointer(&play->input, input_close);
    g_clear_pointer(&play->window, window_close);
    frame_source_close(&play->source);
    hot_reload_clear(&play->hot_reload);
    presenter_clear(&play->presenter);
    g_free(play);
}

bool play_handle_event(Play *play, const InputEvent *event, GError **error) {
    play->needs_redraw = true;
    return event_router_handle_event(&play->events, event, error);
}

static bool is_clock_stopped(const Play *play) {
    const Menu *menu = play->flow.menu;
    return play->flow.is_frozen || play->tools.is_active[UI_COMMAND_HELP] ||
           !window_is_visible(play->window) || (menu_is_open(menu) && !menu_is_at_title(menu));
}

/* A gamepad, a replay or a video does not reset the desktop's idle timer. */
static bool needs_display_awake(const Play *play) {
    const GameFlow *flow = &play->flow;
    bool is_running = flow->mode == GAME_MODE_REPLAY || flow->is_streaming ||
                      (flow->mode == GAME_MODE_LEVEL && !flow->is_unfocused);
    return is_running && !is_clock_stopped(play) && !menu_is_open(flow->menu);
}

/* A stream sets the frame rate, and the game ends with it. */
static bool advance_stream(Play *play, GError **error) {
    if (!files_is_readable_now(STDIN_FILENO))
        return true;
    GError *failure = nullptr;
    play->flow.is_quitting |= !frame_source_advance(&play->source, &failure);
    play->needs_redraw = true;
    if (failure)
        g_propagate_error(error, failure);
    return !failure;
}

static bool advance_time(Play *play, double seconds, GError **error) {
    if (play->tools.pending_step_count > 0) {
        play->tools.pending_step_count--;
        seconds = TICK_SECONDS;
    } else if (is_clock_stopped(play)) {
        audio_stop_loops(play->audio);
        play->needs_redraw |= simulation_run_idle(&play->session->simulation, seconds);
        return true;
    }
    if (play->flow.is_streaming)
        return advance_stream(play, error);
    play->needs_redraw = true;
    return game_flow_advance(&play->flow, seconds, error);
}

bool play_run_frame(Play *play, double now, double seconds, GError **error) {
    double start_time = clock_get_seconds();
    play->needs_redraw |= hot_reload_update(&play->hot_reload, play->session, now);
    state_saver_autosave(&play->session->state_saver, now);
    for (InputEvent event; input_poll_event(play->input, &event);)
        if (!play_handle_event(play, &event, error))
            return false;
    if (play->flow.is_quitting)
        return true;
    event_router_update(&play->events, seconds);
    if (!advance_time(play, seconds, error))
        return false;
    play->needs_redraw |= tools_run_queued_commands(&play->tools);
    bool is_visible = window_is_visible(play->window);
    audio_set_theme_playing(play->audio, menu_is_at_title(play->flow.menu) && is_visible);
    window_inhibit_screensaver(play->window, needs_display_awake(play));
    bool has_frame = !play->flow.is_streaming || play->source.next_index > 0;
    if (!play->needs_redraw || !has_frame || play->flow.is_quitting || !is_visible)
        return true;
    play->needs_redraw = false;
    key_router_update_keymap(&play->keys);
    return presenter_present_frame(&play->presenter, start_time, error);
}

bool play_save_user_work(Play *play, GError **error) {
    GError *failure = nullptr;
    game_flow_record_win(&play->flow);
    preferences_save(&play->preferences);
    state_saver_save(&play->session->state_saver, &failure);
    notifications_warn(&play->session->notifications, failure);
    return recorder_finish(&play->session->recorder, error);
}
