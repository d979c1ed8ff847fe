/* The `play` command: the main loop, and saving the user's work however the program ends. */
#include "base/clock.h"
#include "base/main_loop.h"
#include "commands/commands.h"
#include "commands/play/pacer.h"
#include "commands/play/play.h"

#include <stdatomic.h>
#include <stdlib.h>

typedef struct {
    Play *play;
    Pacer pacer;
    int64_t remaining_frame_count;
    GError *error;
} LoopState;

/* The game whose work is still unsaved, for the exit handler. */
static Play *_Atomic unsaved_play;

static bool save_once(GError **error) {
    Play *play = atomic_exchange(&unsaved_play, nullptr);
    return !play || play_save_user_work(play, error);
}

/* Xlib calls exit(1) when the display is lost, and status 1 is reserved for a failed comparison. */
static void save_at_exit(void) {
    if (!unsaved_play)
        return;
    GError *error = nullptr;
    if (!save_once(&error))
        g_printerr("nightglass: %s\n", error->message);
    _Exit(EXIT_STATUS_BAD_INPUT);
}

static bool run_loop_step(void *context, double *sleep_seconds) {
    LoopState *state = context;
    Play *play = state->play;
    double now = clock_get_seconds();
    if (!play_run_frame(play, now, pacer_start_frame(&state->pacer, now), &state->error))
        return false;
    double interval = play->options.frame_rate.frames || play->flow.is_streaming
                          ? options_get_frame_time(&play->options, 1)
                          : window_get_frame_interval(play->window);
    *sleep_seconds = pacer_finish_frame(&state->pacer, clock_get_seconds(), interval);
    return --state->remaining_frame_count > 0 && !play->flow.is_quitting;
}

int command_run_play(const Options *options, GError **error) {
    g_autoptr(Play) play = play_open(options, error);
    if (!play)
        return EXIT_STATUS_BAD_INPUT;
    unsaved_play = play;
    atexit(save_at_exit);
    at_quick_exit(save_at_exit);
    /* A stream counts its own frames. */
    bool has_limit = options->frame_count && !play->flow.is_streaming;
    LoopState state = {.play = play,
                       .remaining_frame_count = has_limit ? options->frame_count : INT64_MAX};
    main_loop_run(run_loop_step, &state);
    if (!state.error) {
        frame_statistics_print_report(&play->presenter.statistics);
        return save_once(error) ? EXIT_STATUS_OK : EXIT_STATUS_BAD_INPUT;
    }
    GError *save_error = nullptr;
    save_once(&save_error);
    notifications_warn(&play->session->notifications, save_error);
    g_propagate_error(error, state.error);
    return EXIT_STATUS_BAD_INPUT;
}
