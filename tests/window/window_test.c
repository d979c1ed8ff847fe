/* Playing in a real window. */
#include <signal.h>

#include "image/image_file.h"
#include "support/images.h"
#include "support/suite.h"
#include "window/desktop.h"

#define SMALL "--size 320x180 "

static guint32 write_scene(void) {
    ng_image photo = test_image_create_photo(320, 180);
    ck_assert(image_save(scratch_get_path("scene.png"), &photo, IMAGE_OPAQUE, nullptr));
    return desktop_hash_file("scene.png");
}

static void assert_key_toggles(const char *key, guint32 before) {
    desktop_run_command("xdotool key %s", key);
    WAIT_UNTIL(desktop_hash_screen() != before);
    desktop_run_command("xdotool key %s", key);
    WAIT_UNTIL(desktop_hash_screen() == before);
}

TEST(g_x_and_n_change_an_image_and_change_it_back) {
    desktop_start(320, 180);
    guint32 scene = write_scene();
    desktop_start_game("--no-hud --input scene.png");
    WAIT_UNTIL(desktop_hash_screen() == scene);
    assert_key_toggles("g", scene);
    assert_key_toggles("x", scene);
    assert_key_toggles("n", scene);
    ck_assert_int_eq(desktop_stop_game(SIGINT), 0);
}

TEST(g_x_and_n_change_the_frozen_game_and_change_it_back) {
    desktop_start(320, 180);
    desktop_start_game(SMALL "--no-hud --level gallery");
    desktop_run_command("xdotool key F7");
    guint32 frozen = desktop_hash_stable_screen();
    assert_key_toggles("g", frozen);
    assert_key_toggles("x", frozen);
    assert_key_toggles("n", frozen);
}

#define PRINT_STATE                                                                                \
    "-e 'local last game.on(\"tick\", function() "                                                 \
    "local now = (\"at %.17g %.17g %.17g %s\"):format(game.x, game.y, game.heading, game.torch) "  \
    "if now ~= last then print(now) end last = now end)' "

/* Whether Ctrl+C or a closed terminal ends it. */
TEST_EACH(a_recorded_run_replays_in_capture_to_the_same_state, 2) {
    desktop_start(320, 180);
    desktop_start_game(SMALL PRINT_STATE "--level dock --record run.ngr");
    desktop_run_command("xdotool keydown w");
    WAIT_UNTIL(desktop_count_in_log("at ") > 10);
    desktop_run_command("xdotool mousemove_relative 9 0 mousemove_relative 40 5 key f");
    WAIT_UNTIL(desktop_count_in_log("true") > 10);
    desktop_run_command("xdotool keyup w");
    ck_assert_int_eq(desktop_stop_game(_i ? SIGHUP : SIGINT), 0);
    shell_run_checked("%s",
                      "nightglass capture --replay run.ngr --size 16x16 --out - " PRINT_STATE
                      "2>replayed.txt >/dev/null && diff <(grep ^at stderr.txt) replayed.txt");
    ck_assert_str_ne(shell_run_checked("cut -d' ' -f4 replayed.txt | sort -u | wc -l"), "1\n");
}

TEST(a_resized_window_shows_what_capture_draws_at_that_size) {
    desktop_start(480, 300);
    scratch_write_file("still.lua", "fx.add('blend', { color = '#204060', mode = 'darken' }) "
                                    "fx.add('blend', { color = '#204060', mode = 'lighten' }) "
                                    "fx.add('vignette')");
    shell_run_checked(
        "nightglass capture --no-hud --script still.lua --size 480x300 --out large.png");
    guint32 large = desktop_hash_file("large.png");
    desktop_start_game(SMALL "--no-hud --script still.lua --level dock");
    desktop_run_command("xdotool getwindowfocus windowmove 0 0 getwindowfocus windowsize 480 300");
    WAIT_UNTIL(desktop_hash_screen() == large);
}

/* The X keycodes of the keys that a US keyboard labels G and W. */
#define KEYCODE_G "42"
#define KEYCODE_W "25"

TEST(keys_work_on_layouts_that_change_in_mid_run) {
    desktop_start(320, 180);
    desktop_start_game(SMALL PRINT_STATE
                       "--level gallery -e 'key.bind(\"G\", function() print(\"G!\") end) "
                       "key.bind(\"M\", function() print(\"M!\") end)'");
    desktop_run_command("xdotool key Shift_L; setxkbmap ru; xdotool key " KEYCODE_G);
    WAIT_UNTIL(desktop_count_in_log("G!") == 1);
    desktop_run_command("setxkbmap fr; xdotool key m keydown " KEYCODE_W);
    WAIT_UNTIL(desktop_count_in_log("M!") == 1);
    WAIT_UNTIL(desktop_count_in_log("at ") > 10);
}

TEST(a_held_hotkey_toggles_once) {
    desktop_start(320, 180);
    desktop_start_game(SMALL "--level gallery -e 'key.bind(\"G\", function() print(\"G!\") end) "
                             "game.on(\"tick\", function() print(\"tick\") end)'");
    desktop_run_command("xdotool keydown g");
    WAIT_UNTIL(desktop_count_in_log("G!") > 0);
    /* X starts to repeat a key after two thirds of a second. */
    int ticks = desktop_count_in_log("tick");
    WAIT_UNTIL(desktop_count_in_log("tick") > ticks + 55);
    ck_assert_int_eq(desktop_count_in_log("G!"), 1);
}

TEST(the_default_way_of_presenting_loads_no_software_opengl) {
    desktop_start(320, 180);
    desktop_start_game(SMALL);
    WAIT_UNTIL(desktop_hash_screen() != 0);
    if (!g_file_test("/dev/dri", G_FILE_TEST_EXISTS))
        shell_run_checked("! grep -E 'swrast|libLLVM' /proc/%d/maps", desktop_get_game_pid());
    ck_assert_int_eq(desktop_stop_game(SIGTERM), 0);
}
