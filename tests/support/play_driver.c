#include "support/play_driver.h"

#include <SDL.h>
#include <unistd.h>

#include "support/shell.h"
#include "support/suite.h"

static Play *play;
static Options options;
static char **argument_vector;

static void close_play(void) {
    play_close(play);
    options_clear(&options);
    g_strfreev(argument_vector);
    SDL_Quit();
}

Play *play_driver_open(const char *arguments) {
    return play_driver_open_with_video("dummy", arguments);
}

Play *play_driver_open_with_video(const char *video_driver, const char *arguments) {
    g_setenv("XDG_CONFIG_HOME", scratch_get_path(".config"), true);
    g_setenv("SDL_VIDEODRIVER", video_driver, true);
    g_setenv("SDL_AUDIODRIVER", "dummy", true);
    ck_assert_int_eq(chdir(scratch_get_path("")), 0);
    g_autofree char *line = g_strconcat("play ", arguments, nullptr);
    int count;
    options = options_create_default();
    ASSERT_OK(g_shell_parse_argv(line, &count, &argument_vector, &error));
    ASSERT_OK(options_parse(&options, FOR_PLAY, count, argument_vector, &error));
    ASSERT_OK(play = play_open(&options, &error));
    atexit(close_play);
    play_driver_run_frames(TICK_SECONDS);
    return play;
}

void play_driver_send_event(InputEvent event) {
    ASSERT_OK(play_handle_event(play, &event, &error));
}

static void press_chord(const char *chord) {
    g_auto(GStrv) names = g_strsplit(chord, "+", 0);
    InputEvent key = {.kind = INPUT_KEY,
                      .device = g_str_has_prefix(chord, "Pad") ? DEVICE_GAMEPAD : DEVICE_KEYBOARD,
                      .ctrl = g_str_has_prefix(chord, "Ctrl+"),
                      .shift = g_str_has_prefix(chord, "Shift+")};
    for (int down = 1; down >= 0; down--) {
        for (char **name = names; *name; name++) {
            key.name = key.physical_name = g_intern_string(*name);
            key.is_down = down;
            play_driver_send_event(key);
        }
    }
}

void play_driver_press_keys(const char *keys) {
    g_auto(GStrv) chords = g_strsplit(keys, " ", 0);
    for (char **chord = chords; *chord; chord++)
        press_chord(*chord);
}

void play_driver_type_text(const char *text) {
    play_driver_send_event((InputEvent){.kind = INPUT_TEXT, .text = text});
}

void play_driver_move_pointer(int x, int y) {
    play_driver_send_event(
        (InputEvent){.kind = INPUT_MOTION, .device = DEVICE_MOUSE, .x = x, .y = y});
}

void play_driver_set_button(int x, int y, bool down) {
    play_driver_send_event(
        (InputEvent){INPUT_KEY, DEVICE_MOUSE, "MouseLeft", "MouseLeft", down, .x = x, .y = y});
}

void play_driver_click_at(int x, int y) {
    play_driver_set_button(x, y, true);
    play_driver_set_button(x, y, false);
}

/* Through SDL's queue, which is where a real drop comes from. */
void play_driver_drop_file(const char *path) {
    SDL_PushEvent(&(SDL_Event){.drop = {.type = SDL_DROPFILE, .file = SDL_strdup(path)}});
    /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): whoever takes the event frees the path */
    play_driver_run_frames(2 * TICK_SECONDS);
}

void play_driver_run_frame(double seconds) {
    static double simulated_time;
    simulated_time += seconds;
    GError *error = nullptr;
    if (!play_run_frame(play, simulated_time, seconds, &error))
        ck_abort_msg("%s", error->message);
}

int play_driver_run_frames(double seconds) {
    int drawn_count = 0;
    for (int frame = 0; frame + 0.5 < seconds * TICKS_PER_SECOND; frame++) {
        double last_start_time = play->presenter.statistics.last_start_time;
        play_driver_run_frame(TICK_SECONDS);
        drawn_count += play->presenter.statistics.last_start_time != last_start_time;
    }
    return drawn_count;
}
