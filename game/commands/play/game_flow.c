#include "commands/play/game_flow.h"

#include "base/paths.h"
#include "session/dropped_file.h"

/* The delay between a win or a loss and its menu. */
constexpr double OUTCOME_DELAY_SECONDS = 1.5;

static void update_audio(const World *world, void *context) {
    const GameFlow *flow = context;
    if (flow->mode != GAME_MODE_TITLE)
        audio_update(flow->audio, world);
}

static void enter_mode(GameFlow *flow, GameMode mode) {
    flow->mode = mode;
    flow->seconds_since_outcome = 0;
    flow->is_frozen = false;
    flow->was_frozen = false;
    flow->is_win_recorded = false;
    audio_stop_loops(flow->audio);
}

/* A failure is harmless: the level then stands still behind the menu. */
static void start_title_replay(GameFlow *flow) {
    g_autofree char *path = paths_get_shipped("assets/replays/title.ngr");
    session_start_backdrop(flow->session, path, nullptr);
}

static void show_title(GameFlow *flow) {
    enter_mode(flow, GAME_MODE_TITLE);
    menu_open_title(flow->menu);
    start_title_replay(flow);
}

static void start_level(GameFlow *flow, const char *name) {
    g_autofree char *level = g_strdup(name);
    GError *failure = nullptr;
    if (session_start_level(flow->session, level, &failure)) {
        enter_mode(flow, GAME_MODE_LEVEL);
        return;
    }
    notifications_warn(&flow->session->notifications, failure);
    /* No menu leads back to a user's own level, so an error in its file must not end it. */
    if (flow->mode != GAME_MODE_LEVEL)
        show_title(flow);
}

void game_flow_start(GameFlow *flow, const SessionOptions *options) {
    if (options->input)
        enter_mode(flow, GAME_MODE_IMAGE);
    else if (options->replay)
        enter_mode(flow, GAME_MODE_REPLAY);
    else if (options->level || options->record)
        enter_mode(flow, GAME_MODE_LEVEL);
    else
        show_title(flow);
}

static RunSummary summarize_run(const GameFlow *flow) {
    return run_summary_from_world(session_get_world(flow->session),
                                  session_get_level_name(flow->session),
                                  flow->was_frozen || recorder_was_tuned(&flow->session->recorder));
}

static Outcome get_outcome(const GameFlow *flow) {
    const World *world = session_get_world(flow->session);
    return flow->mode == GAME_MODE_LEVEL && world ? world->outcome : OUTCOME_PLAYING;
}

void game_flow_record_win(GameFlow *flow) {
    bool is_won = get_outcome(flow) == OUTCOME_WON;
    if (is_won && !flow->is_win_recorded) {
        RunSummary run = summarize_run(flow);
        menu_record_win(flow->menu, &run);
        preferences_save(flow->preferences);
    }
    flow->is_win_recorded = is_won;
}

/* Does nothing unless the level has ended. */
static void open_outcome_menu(GameFlow *flow) {
    if (get_outcome(flow) == OUTCOME_PLAYING || menu_is_open(flow->menu))
        return;
    game_flow_record_win(flow);
    RunSummary run = summarize_run(flow);
    simulation_release_keys(&flow->session->simulation, nullptr);
    if (get_outcome(flow) == OUTCOME_LOST)
        menu_open_lost(flow->menu, &run);
    else
        menu_open_won(flow->menu);
}

bool game_flow_advance(GameFlow *flow, double seconds, GError **error) {
    Simulation *simulation = &flow->session->simulation;
    double end_time = simulation->clock.elapsed_seconds + seconds;
    /* Set here, so that the ticks of --skip are silent. */
    simulation->listener = update_audio;
    simulation->listener_context = flow;
    simulation->is_world_paused = flow->is_unfocused && flow->mode == GAME_MODE_LEVEL;
    if (flow->mode == GAME_MODE_TITLE) {
        /* An edit of the level desynchronizes the replay, which then restarts. */
        if (!simulation_run_until(simulation, end_time, nullptr) ||
            simulation_has_replay_ended(simulation))
            start_title_replay(flow);
        return true;
    }
    if (!simulation_run_until(simulation, end_time, error))
        return false;
    if (flow->mode == GAME_MODE_REPLAY && simulation_has_replay_ended(simulation)) {
        notifications_show_toast(&flow->session->notifications, "The replay has ended");
        show_title(flow);
    }
    game_flow_record_win(flow);
    if (get_outcome(flow) != OUTCOME_PLAYING)
        flow->seconds_since_outcome += seconds;
    if (flow->seconds_since_outcome > OUTCOME_DELAY_SECONDS)
        open_outcome_menu(flow);
    return true;
}

void game_flow_pause(GameFlow *flow) {
    open_outcome_menu(flow);
    if (menu_is_open(flow->menu) || flow->is_streaming)
        return;
    RunSummary run = summarize_run(flow);
    simulation_release_keys(&flow->session->simulation, nullptr);
    menu_open_pause(flow->menu, &run);
}

void game_flow_restart_level(GameFlow *flow) {
    if (flow->mode != GAME_MODE_LEVEL)
        return;
    open_outcome_menu(flow);
    menu_close(flow->menu);
    start_level(flow, session_get_level_name(flow->session));
}

void game_flow_use_file(GameFlow *flow, const char *path) {
    GError *failure = nullptr;
    open_outcome_menu(flow);
    if (!session_use_file(flow->session, path, &failure)) {
        notifications_warn(&flow->session->notifications, failure);
    } else if (!session_get_world(flow->session)) {
        flow->mode = GAME_MODE_IMAGE;
        menu_close(flow->menu);
        audio_stop_loops(flow->audio);
    }
}

void game_flow_handle_menu_input(GameFlow *flow, MenuInput input) {
    const Settings *settings = profile_get_settings(flow->preferences->profile);
    bool was_fullscreen = settings->full_screen;
    MenuRequest request = menu_handle_input(flow->menu, input);
    audio_play_cue(flow->audio, request.sound);
    flow->is_quitting |= request.kind == MENU_QUIT;
    if (settings->full_screen != was_fullscreen)
        window_set_fullscreen(flow->preferences->window, settings->full_screen);
    if (request.kind == MENU_PLAY) {
        start_level(flow, request.level);
    } else if (request.kind == MENU_TO_TITLE) {
        show_title(flow);
    } else if (request.kind == MENU_SETTINGS_CHANGED) {
        preferences_apply(flow->preferences);
        preferences_save(flow->preferences);
    }
}
