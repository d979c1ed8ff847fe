/* The user's work survives a lost display, a fatal error and SIGKILL. */
#include <lauxlib.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/paths.h"
#include "script/script.h"
#include "support/play_driver.h"
#include "support/session_fixture.h"
#include "window/desktop.h"
#include "world/replay.h"

#define PROFILE_PATH ".config/nightglass/profile.ini"
#define SHORT_LEVEL "return { map = '####\\n#@X#\\n####' }"

static Profile *load_profile(const char *path) {
    g_autofree char *notice = nullptr;
    Profile *profile = profile_load(path, &notice);
    ck_assert_pstr_eq(notice, nullptr);
    return profile;
}

TEST(a_win_is_saved_before_its_menu_opens) {
    const char *level = scratch_write_file("short.lua", SHORT_LEVEL);
    Play *play = play_driver_open("--size 64x36 --threads 1 --level short.lua -e ''");
    play_driver_send_event(
        (InputEvent){.kind = INPUT_KEY, .name = "W", .physical_name = "W", .is_down = true});
    const World *world = session_get_world(play->session);
    for (int tick = 0; tick < 300 && world->outcome == OUTCOME_PLAYING; tick++)
        play_driver_run_frames(TICK_SECONDS);
    ck_assert(world->outcome == OUTCOME_WON && !menu_is_open(play->flow.menu));
    g_autoptr(Profile) profile = load_profile(scratch_get_path(PROFILE_PATH));
    ck_assert_int_eq(profile_get_record(profile, level).best_ticks, world->ticks_played);
    play_driver_run_frames(2);
    ck_assert(menu_is_open(play->flow.menu));
}

TEST(a_lost_display_saves_the_recording) {
    desktop_start(320, 180);
    desktop_start_game("--size 320x180 --level gallery --record run.ngr "
                       "-e 'game.on(\"tick\", function() print(\"tick\") end)'");
    WAIT_UNTIL(desktop_count_in_log("tick") > 10);
    desktop_stop_server();
    ck_assert_int_eq(desktop_stop_game(0), EXIT_STATUS_BAD_INPUT);
    g_autoptr(Replay) replay = replay_load(scratch_get_path("run.ngr"), nullptr);
    ck_assert_ptr_nonnull(replay);
    ck_assert_int_ge(replay_get_tick_count(replay), 10);
}

enum { KILL_COUNT = 200, PRESET_COUNT = 3, MAX_KILL_DELAY_MICROSECONDS = 6000 };

/* Shared with the killed process. Saves are numbered from 1, and each stores its number. */
typedef struct {
    atomic_bool is_ready;
    atomic_int started, profile_saved, preset_saved[PRESET_COUNT];
} SaveProgress;

static double get_volume(int save_number) {
    return save_number % 1000 / 1000.0;
}

/* Each win is faster than the one before. */
static int get_best_ticks(int save_number) {
    return 1000000 - save_number;
}

[[noreturn]] static void save_until_killed(SaveProgress *progress, const char *profile_path) {
    Session *session = fixture_open_with_code("fx.add('blur')");
    Profile *profile = load_profile(profile_path);
    for (;; progress->is_ready = true) {
        int number = ++progress->started;
        profile_get_settings(profile)->volume = get_volume(number);
        profile_record_win(profile, "dock", get_best_ticks(number), false);
        if (!profile_save(profile, nullptr))
            _exit(1);
        progress->profile_saved = number;
        g_autofree char *name = g_strdup_printf("look%d", number % PRESET_COUNT);
        if (!session_save_preset(session, name, true, nullptr))
            _exit(1);
        progress->preset_saved[number % PRESET_COUNT] = number;
    }
}

static bool is_complete_preset(const char *path) {
    g_autofree char *text = nullptr;
    lua_State *lua = luaL_newstate();
    bool is_complete = g_file_get_contents(path, &text, nullptr, nullptr) &&
                       strstr(text, "sigma") && luaL_loadstring(lua, text) == LUA_OK;
    lua_close(lua);
    return is_complete;
}

/* The save in progress may or may not have completed. */
static void assert_saves_survived(const SaveProgress *progress, const char *profile_path) {
    g_autoptr(Profile) profile = load_profile(profile_path);
    int number = get_best_ticks(0) - profile_get_record(profile, "dock").best_ticks;
    ck_assert(number == progress->profile_saved || number == progress->started);
    ck_assert_double_eq(profile_get_settings(profile)->volume, get_volume(number));
    for (int i = 0; i < PRESET_COUNT; i++) {
        g_autofree char *name = g_strdup_printf("look%d", i);
        g_autofree char *path = saved_preset_get_path(name);
        ck_assert(!progress->preset_saved[i] || is_complete_preset(path));
    }
}

TEST(sigkill_at_random_moments_loses_no_saved_work) {
    SaveProgress *progress =
        mmap(nullptr, sizeof *progress, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    g_setenv("XDG_CONFIG_HOME", scratch_get_path(".config"), true);
    g_autofree char *profile_path = paths_get_user_config(PROFILE_FILE);
    g_autoptr(GRand) random = g_rand_new_with_seed(12);
    for (int i = 0; i < KILL_COUNT; i++) {
        progress->is_ready = false;
        pid_t child = fork();
        if (child == 0)
            save_until_killed(progress, profile_path);
        int status = 0;
        while (!progress->is_ready && waitpid(child, &status, WNOHANG) == 0)
            g_usleep(500);
        ck_assert(progress->is_ready);
        g_usleep(g_rand_int_range(random, 0, MAX_KILL_DELAY_MICROSECONDS));
        kill(child, SIGKILL);
        waitpid(child, &status, 0);
        ck_assert(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
        assert_saves_survived(progress, profile_path);
    }
    for (int i = 0; i < PRESET_COUNT; i++)
        shell_run_checked("nightglass capture --input photo.png --preset look%d --out look.png", i);
    /* One more save in each directory cleans up after the last kill. */
    g_autoptr(Profile) profile = load_profile(profile_path);
    profile_record_win(profile, "labs", 1, false);
    ASSERT_OK(profile_save(profile, &error) &&
              session_save_preset(fixture_open_with_code(""), "look0", true, &error));
    ck_assert_str_eq(shell_run_checked("find .config -type f -printf '%%f\\n' | sort | xargs"),
                     "look0.lua look1.lua look2.lua profile.ini\n");
}
