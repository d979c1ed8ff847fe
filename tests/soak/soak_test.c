/* An hour of game time with random input, toggles, resizes and reloads keeps memory flat. */
#include <SDL.h>

#include "effect_stack/stack_presets.h"
#include "support/heap.h"
#include "support/play_driver.h"
#include "support/shell.h"
#include "support/suite.h"

enum { MINUTES = 60, WARM_UP_MINUTES = 15, FRAMES_PER_SECOND = 10 };
/* Less than five bytes for each tick after the warm-up. */
enum { ALLOWED_GROWTH = 768 * 1024 };

static Play *play;
static GRand *generator;

static int get_random_int(int minimum, int limit) {
    return g_rand_int_range(generator, minimum, limit);
}

static void resize_window(int width, int height) {
    SDL_SetWindowSize(SDL_GetWindowFromID(1), width, height);
}

static void save_script(int number) {
    g_autofree char *text =
        g_strdup_printf("require 'init' fx.add('blur', { sigma = %d }) %s -- %d", number % 9,
                        number % 5 == 4 ? "oops()" : "", number);
    scratch_write_file("look.lua", text);
}

static void send_random_input(void) {
    static const char *const held[] = {"W", "W", "A", "S", "D", "Shift", "Q", "B"};
    static const char *const tapped[] = {"G",
                                         "X",
                                         "N",
                                         "F",
                                         "T",
                                         "E",
                                         "[",
                                         "]",
                                         "V",
                                         "F3",
                                         "F1 F1",
                                         "F7 F8 F7",
                                         "Esc Esc",
                                         "Tab Down Right Down Right Tab",
                                         "Tab Up Left Tab"};
    const char *key = held[get_random_int(0, G_N_ELEMENTS(held))];
    play_driver_send_event((InputEvent){
        .kind = INPUT_KEY, .name = key, .physical_name = key, .is_down = get_random_int(0, 2)});
    play_driver_send_event((InputEvent){.kind = INPUT_RELATIVE_MOTION,
                                        .x = get_random_int(-200, 200),
                                        .y = get_random_int(-20, 20)});
    if (get_random_int(0, 5) == 0)
        play_driver_press_keys(tapped[get_random_int(0, G_N_ELEMENTS(tapped))]);
    if (get_random_int(0, 100) == 0)
        resize_window(get_random_int(320, 400), get_random_int(180, 240));
    if (get_random_int(0, 40) == 0)
        save_script(get_random_int(0, 1000000));
    if (menu_is_at_title(play->flow.menu))
        play_driver_press_keys("Enter");
    else if (menu_is_open(play->flow.menu))
        tools_run_command(&play->tools, UI_COMMAND_RESTART);
}

static void run_frames(int count, bool sends_input) {
    for (int frame = 0; frame < count; frame++) {
        if (sends_input)
            send_random_input();
        play_driver_run_frame(1.0 / FRAMES_PER_SECOND);
    }
}

/* In the level, with one size, script and preset, so that samples are comparable. */
static size_t measure_idle_heap(void) {
    resize_window(320, 180);
    save_script(0);
    ck_assert(stack_use_preset(session_get_stack(play->session), nullptr, 0, nullptr));
    run_frames(FRAMES_PER_SECOND, false);
    ck_assert_int_eq(play->flow.mode, GAME_MODE_LEVEL);
    return heap_get_allocated_bytes();
}

TEST(an_hour_of_play_keeps_memory_flat) {
    save_script(0);
    ck_assert_ptr_nonnull(freopen(scratch_get_path("stderr.txt"), "w", stderr));
    play = play_driver_open("--size 320x180 --level dock --script look.lua");
    generator = g_rand_new_with_seed(1);
    /* The minimum of several samples, since the set of enabled passes varies. */
    size_t early = SIZE_MAX, late = SIZE_MAX;
    for (int minute = 1; minute <= MINUTES; minute++) {
        run_frames(60 * FRAMES_PER_SECOND, true);
        size_t heap = measure_idle_heap();
        if (minute > WARM_UP_MINUTES - 5 && minute <= WARM_UP_MINUTES)
            early = MIN(early, heap);
        if (minute > MINUTES - 5)
            late = MIN(late, heap);
        if (minute % 5 == 0)
            g_print("minute %2d: %zu KiB\n", minute, heap / 1024);
    }
    ck_assert_double_ge(play->session->simulation.clock.elapsed_seconds, MINUTES * 60 * 0.95);
    ck_assert_uint_lt(late, early + ALLOWED_GROWTH);
    g_rand_free(generator);
}
