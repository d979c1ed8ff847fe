/* The loop around the session: menus, pausing, the tools and dropped files. */
#include <SDL.h>

#include "effect_stack/edits.h"
#include "image/image_file.h"
#include "support/images.h"
#include "support/play_driver.h"
#include "support/shell.h"
#include "support/suite.h"

#define SMALL "--size 320x180 --threads 1 "
#define GRAY_IMAGE "--threads 1 --no-hud --input gray.png "

enum { GRAY = 0x404040, INVERTED = 0xbfbfbf };

static Play *play;

static void write_solid_image(const char *name, uint32_t color) {
    ng_image image = test_image_create_solid(320, 180, 0xff000000 | color);
    ck_assert(image_save(scratch_get_path(name), &image, IMAGE_OPAQUE, nullptr));
}

static void open_on_gray(const char *arguments) {
    write_solid_image("gray.png", GRAY);
    g_autofree char *all = g_strconcat(GRAY_IMAGE, arguments, nullptr);
    play = play_driver_open(all);
}

/* Of the bottom row, where no message lies. */
static uint32_t read_pixel(int x) {
    play_driver_run_frames(TICK_SECONDS);
    return ng_image_row(&play->presenter.window_frame, play->presenter.window_frame.height - 1)[x] &
           0xffffff;
}

static void set_key(const char *name, const char *physical_name, bool down) {
    play_driver_send_event((InputEvent){
        .kind = INPUT_KEY, .name = name, .physical_name = physical_name, .is_down = down});
}

static const World *get_world(void) {
    return session_get_world(play->session);
}

static int measure_green_excess(void) {
    int sum = 0;
    for (int x = 0; x < play->presenter.window_frame.width; x++) {
        uint32_t color = ng_image_row(&play->presenter.window_frame,
                                      play->presenter.window_frame.height * 2 / 3)[x];
        sum += (int)(color >> 8 & 0xff) - (int)(color & 0xff);
    }
    return sum / play->presenter.window_frame.width;
}

static const struct {
    const char *arguments, *keys;
} mode_cases[] = {{"", ""},
                  {"--level dock", ""},
                  {"--level dock", "Esc"},
                  {"--level dock", "F7"},
                  {"--level dock", "Tab"}};

TEST_EACH(the_three_toggles_work_everywhere, G_N_ELEMENTS(mode_cases)) {
    g_autofree char *arguments = g_strconcat(SMALL, mode_cases[_i].arguments, nullptr);
    play = play_driver_open(arguments);
    play_driver_press_keys(mode_cases[_i].keys);
    const Stack *stack = session_get_stack(play->session);
    int enabled[2] = {0};
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < stack_count_passes(stack); i++)
            enabled[round] ^= pass_is_enabled(stack_get_pass(stack, i)) << i % 30;
        play_driver_press_keys("G X");
        play_driver_run_frames(0.05);
    }
    ck_assert_int_eq(__builtin_popcount(enabled[0] ^ enabled[1]), 2);
    play_driver_run_frames(0.1);
    int before = measure_green_excess();
    play_driver_press_keys("N");
    play_driver_run_frames(0.7);
    ck_assert_int_gt(measure_green_excess(), before + 3);
}

TEST(a_gamepad_goes_from_the_title_into_a_level_and_pauses_it) {
    play = play_driver_open(SMALL);
    ck_assert(menu_is_at_title(play->flow.menu));
    play_driver_press_keys("PadA");
    ck_assert(play->flow.mode == GAME_MODE_LEVEL && !menu_is_open(play->flow.menu));
    play_driver_press_keys("PadStart");
    ck_assert(menu_is_open(play->flow.menu));
    play_driver_press_keys("PadB");
    ck_assert(!menu_is_open(play->flow.menu));
}

TEST(a_paused_game_stops_drawing_until_something_happens) {
    play = play_driver_open(SMALL "--level dock -e ''");
    play_driver_press_keys("Esc");
    play_driver_run_frames(1);
    int64_t tick = get_world()->tick;
    ck_assert_int_eq(play_driver_run_frames(5), 0);
    play_driver_press_keys("Down");
    ck_assert_int_eq(play_driver_run_frames(5), 1);
    ck_assert_int_eq(get_world()->tick, tick);
}

TEST(a_hidden_window_neither_draws_nor_plays) {
    play = play_driver_open(SMALL "--level dock -e ''");
    SDL_HideWindow(SDL_GetWindowFromID(1));
    int64_t tick = get_world()->tick;
    ck_assert_int_eq(play_driver_run_frames(5), 0);
    ck_assert_int_eq(get_world()->tick, tick);
    SDL_ShowWindow(SDL_GetWindowFromID(1));
    ck_assert_int_eq(play_driver_run_frames(0.1), 6);
}

TEST(focus_loss_releases_the_keys_and_pauses_the_world) {
    play = play_driver_open(SMALL "--level dock -e ''");
    set_key("W", "W", true);
    play_driver_send_event((InputEvent){.kind = INPUT_FOCUS_LOST});
    Pose start = get_world()->player.pose;
    int64_t tick = get_world()->tick;
    play_driver_run_frames(0.2);
    ck_assert_int_eq(get_world()->tick, tick);
    play_driver_send_event((InputEvent){.kind = INPUT_FOCUS_GAINED});
    play_driver_run_frames(1);
    ck_assert_int_gt(get_world()->tick, tick);
    ck_assert_double_lt(vec_length(vec_sub(get_world()->player.pose.position, start.position)),
                        0.1);
}

TEST(freezing_stops_the_clock_and_a_step_is_one_tick) {
    play = play_driver_open(SMALL "--level dock -e ''");
    play_driver_press_keys("F7");
    int64_t tick = get_world()->tick;
    play_driver_run_frames(0.2);
    play_driver_press_keys("F8 F8");
    play_driver_run_frames(0.2);
    ck_assert_int_eq(get_world()->tick, tick + 2);
}

TEST(comparing_lasts_while_its_key_is_held) {
    open_on_gray("-e 'fx.add(\"invert\")'");
    set_key("B", "B", true);
    ck_assert_uint_eq(read_pixel(319), GRAY);
    set_key("B", "B", false);
    ck_assert_uint_eq(read_pixel(319), INVERTED);
}

TEST(the_split_follows_a_drag) {
    open_on_gray("-e 'fx.add(\"invert\")'");
    play_driver_press_keys("V");
    ck_assert(read_pixel(150) == GRAY && read_pixel(170) == INVERTED);
    play_driver_set_button(160, 90, true);
    play_driver_move_pointer(60, 90);
    play_driver_set_button(60, 90, false);
    play_driver_move_pointer(300, 90);
    ck_assert(read_pixel(55) == GRAY && read_pixel(65) == INVERTED);
}

TEST(screenshots_never_replace_each_other) {
    open_on_gray("-e ''");
    for (int i = 0; i < 3; i++) {
        play_driver_press_keys("F12");
        play_driver_run_frames(TICK_SECONDS);
    }
    ck_assert_str_eq(
        shell_run_checked("for shot in .config/nightglass/screenshots/*; do "
                          "nightglass compare $shot gray.png >/dev/null && echo same; done"),
        "same\nsame\nsame\n");
}

TEST(a_dropped_image_lut_or_script_is_used_and_watched) {
    play = play_driver_open(SMALL "--no-hud -e ''");
    write_solid_image("gray.png", GRAY);
    play_driver_drop_file(scratch_get_path("gray.png"));
    ck_assert_uint_eq(read_pixel(0), GRAY);
    play_driver_drop_file(scratch_write_file("negative.CUBE", "LUT_1D_SIZE 2\n1 1 1\n0 0 0\n"));
    ck_assert_uint_eq(read_pixel(0), INVERTED);
    scratch_write_file("negative.CUBE", "LUT_1D_SIZE 2\n1.0 1 1\n1 1 1\n");
    play_driver_run_frames(0.25);
    ck_assert_uint_eq(read_pixel(0), 0xffffff);
    scratch_write_file("negative.CUBE", "LUT_1D_SIZE 2\n0 0 0\n1 1 1\n");
    play_driver_drop_file(scratch_write_file("more.lua", "fx.add('invert')"));
    play_driver_run_frames(0.25);
    ck_assert_uint_eq(read_pixel(0), INVERTED);
}

TEST(discarding_in_the_panel_reloads_without_the_edits) {
    open_on_gray("-e 'fx.add(\"invert\")'");
    Stack *stack = session_get_stack(play->session);
    stack_edit_remove_pass(stack, stack_get_pass(stack, 0));
    play_driver_run_frames(1.1);
    shell_run_checked("grep -q removed .config/nightglass/state/*");
    play_driver_press_keys("Tab End Up Up Up Up Up Enter Left Enter Tab");
    play_driver_run_frames(1.1);
    ck_assert_uint_eq(read_pixel(0), INVERTED);
    shell_run_checked("! grep -q removed .config/nightglass/state/*");
}

TEST(a_bad_drop_changes_nothing) {
    open_on_gray("-e 'fx.add(\"invert\")'");
    ck_assert_ptr_nonnull(freopen(scratch_get_path("stderr.txt"), "w", stderr));
    play_driver_drop_file(scratch_write_file("broken.png", "no image"));
    play_driver_drop_file(scratch_write_file("broken.lua", "fx.add('sepia') oops("));
    fflush(stderr);
    ck_assert_uint_eq(read_pixel(0), INVERTED);
    shell_run_checked("grep -q broken.png stderr.txt && grep -q broken.lua:1 stderr.txt");
}

TEST(restarting_a_level_whose_file_is_broken_stays_in_it) {
    scratch_write_file("mine.lua", "return { map = '###\\n#@#\\n###' }");
    play = play_driver_open(SMALL "--level mine.lua -e ''");
    ck_assert_ptr_nonnull(freopen(scratch_get_path("stderr.txt"), "w", stderr));
    scratch_write_file("mine.lua", "return {");
    tools_run_command(&play->tools, UI_COMMAND_RESTART);
    ck_assert(play->flow.mode == GAME_MODE_LEVEL && g_str_equal(get_world()->level->name, "mine"));
}

TEST(the_games_keys_do_nothing_under_the_help_overlay) {
    play = play_driver_open(SMALL "--level dock -e ''");
    Vec3 start = get_world()->player.pose.position;
    for (const char *const *keys = (const char *const[]){"F1", "W", "F1", nullptr}; *keys; keys++) {
        play_driver_press_keys(*keys);
        play_driver_run_frames(0.05);
    }
    ck_assert_double_eq(vec_length(vec_sub(get_world()->player.pose.position, start)), 0);
}

/* A lower bound, which no slow machine can fail. */
TEST(the_loop_sleeps_between_frames) {
    write_solid_image("gray.png", GRAY);
    int64_t start_time = g_get_monotonic_time();
    shell_run_checked(
        "SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy nightglass --frames 4 --fps 4 " GRAY_IMAGE);
    ck_assert_int_ge(g_get_monotonic_time() - start_time, 3 * G_USEC_PER_SEC / 4);
}

TEST(with_no_display_play_points_to_capture) {
    shell_assert_error("nightglass play --frames 1", "nightglass capture");
    shell_run_checked(
        "SDL_VIDEODRIVER=offscreen SDL_AUDIODRIVER=dummy nightglass --frames 2 " SMALL);
}

TEST(the_game_plays_on_when_audio_cannot_start) {
    shell_run_checked("SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=absent nightglass --frames 2 " SMALL);
}

TEST(a_stream_plays_until_it_ends) {
    const char *report =
        shell_run_checked("head -c $((5 * 16 * 16 * 4)) /dev/zero | SDL_VIDEODRIVER=dummy "
                          "SDL_AUDIODRIVER=dummy nightglass --input - --size 16x16 --timings");
    ck_assert_ptr_nonnull(strstr(report, "over 5 frames"));
}

TEST(the_half_resolution_setting_halves_the_frame) {
    scratch_write_file(".config/nightglass/profile.ini",
                       "[nightglass]\nversion=1\n[settings]\nhalf_resolution=true\n");
    Play *halved = play_driver_open("--level gallery --size 320x180 --threads 1");
    play_driver_run_frames(0.1);
    ck_assert(halved->session->renderer.width == 160 && halved->session->renderer.height == 90);
}

static const struct {
    const char *arguments, *keys;
    bool is_allowed;
} screensaver_cases[] = {
    {"", "", true},
    {"--level dock", "", false},
    {"--level dock", "Esc", true},
    {"--level dock", "F1", true},
    {"--level dock", "Esc Esc", false},
    {"--input gray.png", "", true},
};

TEST_EACH(the_screensaver_is_inhibited_only_during_play, G_N_ELEMENTS(screensaver_cases)) {
    write_solid_image("gray.png", GRAY);
    g_autofree char *arguments = g_strconcat(
        "--threads 1 -e '' ",
        g_str_has_prefix(screensaver_cases[_i].arguments, "--input") ? "" : "--size 64x36 ",
        screensaver_cases[_i].arguments, nullptr);
    play = play_driver_open(arguments);
    play_driver_press_keys(screensaver_cases[_i].keys);
    play_driver_run_frames(TICK_SECONDS);
    ck_assert_int_eq(SDL_IsScreenSaverEnabled(), screensaver_cases[_i].is_allowed);
}

TEST_EACH(a_window_past_the_size_limit_gets_a_smaller_frame, 2) {
    write_solid_image("gray.png", GRAY);
    play = play_driver_open(_i ? GRAY_IMAGE "-e ''" : "--size 64x8 --level gallery -e ''");
    SDL_SetWindowMinimumSize(SDL_GetWindowFromID(1), 1, 1);
    SDL_SetWindowSize(SDL_GetWindowFromID(1), 16500, 8);
    ck_assert_int_eq(play_driver_run_frames(TICK_SECONDS), 1);
    ck_assert(play->presenter.window_frame.width == 8250 &&
              play->presenter.window_frame.height == 4);
}
