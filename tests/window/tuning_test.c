/* Live tuning in a real window: saving scripts, and the panel. */
#include <signal.h>

#include "support/suite.h"
#include "window/desktop.h"

enum { WIDTH = 640, HEIGHT = 360 };

/* Each of these scripts has the same size, and paints a black image with one color. */
#define PAINT(color) "echo \"fx.add('blend', { mode = 'add', color = '#" color "' })\""

static uint32_t read_corner_pixel(void) {
    return desktop_read_pixel(WIDTH - 1, HEIGHT - 1);
}

static void start_on_black(void) {
    desktop_start(WIDTH, HEIGHT);
    shell_run_checked(
        "head -c %d /dev/zero | nightglass capture --input - --size %dx%d --out black.png",
        WIDTH * HEIGHT * 4, WIDTH, HEIGHT);
    shell_run_checked(PAINT("ff0000") " > look.lua");
    desktop_start_game("--no-hud --input black.png --script look.lua");
    WAIT_UNTIL(read_corner_pixel() == 0xff0000);
}

TEST(a_script_reloads_however_it_is_saved) {
    start_on_black();
    shell_run_checked(PAINT("00ff00") " > look.lua");
    WAIT_UNTIL(read_corner_pixel() == 0x00ff00);
    shell_run_checked(PAINT("0000ff") " > new && mv new look.lua");
    WAIT_UNTIL(read_corner_pixel() == 0x0000ff);
    shell_run_checked(
        "touch -r look.lua then; " PAINT("00ffff") " > look.lua; touch -r then look.lua");
    WAIT_UNTIL(read_corner_pixel() == 0x00ffff);
    shell_run_checked(PAINT("111111") " > look.lua; " PAINT("ff00ff") " > look.lua");
    WAIT_UNTIL(read_corner_pixel() == 0xff00ff);
    shell_run_checked("rm look.lua");
    WAIT_UNTIL(desktop_count_in_log("look.lua") == 1);
    ck_assert_uint_eq(read_corner_pixel(), 0xff00ff);
    shell_run_checked(PAINT("ffff00") " > look.lua");
    WAIT_UNTIL(read_corner_pixel() == 0xffff00);
    ck_assert_int_eq(desktop_stop_game(SIGINT), 0);
}

TEST(a_broken_save_keeps_the_stack_and_shows_its_cause_until_fixed) {
    start_on_black();
    guint32 clean = desktop_hash_screen();
    shell_run_checked("{ " PAINT("00ff00") "; echo \"fx.add('blurr')\"; } > look.lua");
    WAIT_UNTIL(desktop_count_in_log("look.lua:2: ") == 1);
    WAIT_UNTIL(desktop_hash_screen() != clean);
    ck_assert_uint_eq(read_corner_pixel(), 0xff0000);
    shell_run_checked(PAINT("ff0000") " > look.lua");
    WAIT_UNTIL(desktop_hash_screen() == clean);
}

/* Where the panel has the first pass and its first slider, at this size. */
#define FIRST_PASS "100 94"
#define SLIDER_END "200 114"
#define SLIDER_CENTER "150 114"

TEST(a_dragged_slider_is_saved_and_comes_back_after_a_restart) {
    start_on_black();
    desktop_run_command("xdotool key Tab");
    WAIT_UNTIL(desktop_read_pixel(20, 200) != 0xff0000);
    desktop_run_command("xdotool mousemove " FIRST_PASS " click 1 mousemove " SLIDER_END
                        " mousedown 1");
    desktop_run_command("xdotool mousemove " SLIDER_CENTER " mouseup 1 key ctrl+s type 'big GXN'");
    desktop_run_command("xdotool key Return Tab");
    WAIT_UNTIL(read_corner_pixel() < 0xc00000 &&
               desktop_read_pixel(20, 200) == read_corner_pixel());
    guint32 tuned = desktop_hash_stable_screen();
    ck_assert_uint_gt(read_corner_pixel(), 0x400000);
    ck_assert_int_eq(desktop_stop_game(SIGINT), 0);
    WAIT_UNTIL(read_corner_pixel() == 0);
    desktop_start_game("--no-hud --input black.png --preset 'big GXN'");
    WAIT_UNTIL(desktop_hash_screen() == tuned);
}
