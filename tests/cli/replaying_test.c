/* End-to-end tests of replay recording and playback. */
#include "script/level_file.h"
#include "support/shell.h"
#include "support/suite.h"
#include "world/replay.h"
#include "world/world.h"

#define CAPTURE "nightglass capture --replay run.ngr --size 97x55 "

constexpr int TICK_COUNT = 45;
constexpr int NO_TICK = -1;

/* Writes run.ngr: movement in the dock level, with the torch, the goggles and the X hotkey. The
 * checksum of `corrupt_tick` is incorrect. */
static void write_replay(int corrupt_tick) {
    Level *level = level_file_load("dock", nullptr, nullptr);
    g_autoptr(World) world = world_create(level, 5);
    g_autoptr(Replay) replay = replay_create("dock", 5);
    level_unref(level);
    for (int tick = 0; tick < TICK_COUNT; tick++) {
        Actions actions = {.held = ACTION_BIT(ACTION_FORWARD), .turn = 150, .pitch = tick - 20};
        if (tick == 5 || tick == 20)
            actions.pressed = ACTION_BIT(tick == 5 ? ACTION_TORCH : ACTION_GOGGLES);
        if (tick == 30 || tick == 31)
            replay_add_key(replay, "X", tick == 30);
        world_tick(world, &actions);
        replay_add_tick(replay, &actions, world_get_checksum(world) + (tick + 1 == corrupt_tick));
    }
    ck_assert(replay_save(replay, scratch_get_path("run.ngr"), nullptr));
}

TEST(every_instruction_set_and_thread_count_gives_the_same_frames) {
    write_replay(NO_TICK);
    const char *expected = shell_run_checked(CAPTURE "--fps 24 --out - | cksum");
    for (ng_simd simd = NG_SIMD_BASELINE; simd < NG_SIMD_COUNT; simd++)
        for (int thread_count = 1; thread_count <= 7 && ng_simd_supported(simd); thread_count += 3)
            ck_assert_str_eq(shell_run_checked(CAPTURE
                                               "--fps 24 --simd %s --threads %d --out - | cksum",
                                               ng_simd_name(simd), thread_count),
                             expected);
}

TEST(frame_count_defaults_to_the_replay_duration) {
    write_replay(NO_TICK);
    const char *count_frames = "--out - | wc -c | awk '{ print $1 / (97 * 55 * 4) }'";
    ck_assert_str_eq(shell_run_checked(CAPTURE "%s", count_frames), "45\n");
    ck_assert_str_eq(shell_run_checked(CAPTURE "--fps 30 --skip 3 %s", count_frames), "20\n");
    ck_assert_str_eq(shell_run_checked(CAPTURE "--frames 50 %s", count_frames), "50\n");
    shell_run_checked(CAPTURE "--out last.png && " CAPTURE
                              "--skip 44 --out selected.png && cmp last.png selected.png");
    shell_assert_error(CAPTURE "--skip 45 --out a.png", "skips all of the replay's 45 frames");
}

TEST(a_scenario_can_play_a_replay_with_its_hotkeys) {
    write_replay(NO_TICK);
    scratch_write_file("a_test.lua",
                       "test.start { replay = 'run.ngr', size = '32x18', eval = '' }\n"
                       "local pass = fx.add('invert') key.bind('X', pass)\n"
                       "test.finish_replay()\n"
                       "assert(game.goggles and not pass.enabled and game.elapsed == 0.75)");
    shell_run_checked("nightglass test");
}

TEST(desynchronized_or_truncated_replay_is_reported) {
    write_replay(17);
    shell_assert_error(CAPTURE "--out a.png", "run.ngr: replay desynchronized at tick 17");
    write_replay(TICK_COUNT);
    shell_assert_error(CAPTURE "--out a.png", "desynchronized at tick 45");
    shell_assert_error("truncate -s -9 run.ngr && " CAPTURE "--out a.png", "truncated");
    shell_run_checked("test ! -e a.png");
}

TEST(recording_overwrites_only_replay_files) {
    scratch_write_file("look.lua", "-- original");
    shell_assert_error("SDL_VIDEODRIVER=dummy nightglass --frames 1 --record look.lua",
                       "look.lua: is not a replay");
    ck_assert_str_eq(shell_run_checked("cat look.lua"), "-- original");
    shell_run_checked(
        "for _ in 1 2; do SDL_VIDEODRIVER=dummy nightglass --size 64x36 --frames 2 --record "
        "run.ngr || exit; done");
}

TEST(missing_replay_level_error_suggests_the_level_option) {
    g_autoptr(Replay) replay = replay_create("levels/gone.lua", 1);
    ck_assert(replay_save(replay, scratch_get_path("run.ngr"), nullptr));
    shell_assert_error(CAPTURE "--out a.png",
                       "run.ngr: its level, levels/gone.lua, is not there; --level");
}
