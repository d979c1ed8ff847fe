/* No script keeps the window from quitting, or loses the recording. */
#include <signal.h>

#include "support/suite.h"
#include "window/desktop.h"

/* Each hook is far below the time limit, and together they are far above it. */
static const char slow_hooks[] = "key.bind('K', function() print('armed') armed = true end)\n"
                                 "for _ = 1, 1000 do game.on('tick', function()\n"
                                 "  for _ = 1, armed and 3e7 or 0 do end end) end";
static const char slow_pattern[] = "key.bind('K', function() print('armed')\n"
                                   "  string.find(('a'):rep(5000), ('a-'):rep(30) .. 'b') end)";

/* One frame would take many minutes. */
static const char slow_shader[] =
    "fx.define('slow', { shader = function(uv)\n"
    "  for _ = 1, 1000 do uv = sl.scene(uv.yx).rg end return sl.vec3(uv, 0) end })\n"
    "key.bind('K', function() print('armed') for _ = 1, 256 do fx.add('slow') end end)";

TEST_EACH(a_quit_interrupts_a_script_and_saves_the_recording, 3) {
    const char *scripts[] = {slow_hooks, slow_pattern, slow_shader};
    bool uses_signal = _i == 1;
    scratch_write_file("slow.lua", scripts[_i]);
    desktop_start(640, 360);
    desktop_start_game("--level dock --size 640x360 --script slow.lua --record run.ngr");
    desktop_run_command("xdotool key k");
    WAIT_UNTIL(desktop_count_in_log("armed") > 0);
    if (!uses_signal)
        desktop_run_command("xdotool key ctrl+q");
    ck_assert_int_eq(desktop_stop_game(uses_signal ? SIGTERM : 0), 0);
    shell_run_checked("test -s run.ngr");
}
