/* Change detection and debouncing in the file watcher. */
#include "base/file_watcher.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "support/shell.h"
#include "support/suite.h"

static FileWatcher *watcher;
static GPtrArray *paths;
static double now;

/* Advances simulated time by `seconds`, polling once per frame. */
static int count_reloads(double seconds) {
    int reload_count = 0;
    for (int frame = 0; frame < seconds * 60; frame++) {
        now += 1.0 / 60;
        reload_count += file_watcher_poll(watcher, paths, now);
    }
    return reload_count;
}

static void watch_file(const char *name) {
    paths = g_ptr_array_new();
    g_ptr_array_add(paths, (char *)scratch_get_path(name));
    watcher = file_watcher_create();
    ck_assert_int_eq(count_reloads(1), 0);
}

static void watch_script(void) {
    scratch_write_file("main.lua", "a = 1");
    watch_file("main.lua");
}

static const char *const save_commands[] = {
    "printf 'a = 2' > main.lua",
    "printf 'a = 2' > new && mv new main.lua",
    "mv main.lua main.lua~ && printf 'a = 2' > main.lua",
    "cp -p main.lua old && printf 'a = 2' > main.lua && touch -r old main.lua",
    "printf 'a = 2' > other && ln -sf other main.lua",
};

TEST_EACH(every_save_method_triggers_one_reload, G_N_ELEMENTS(save_commands)) {
    watch_script();
    shell_run_checked("sleep 0.01; %s", save_commands[_i]);
    ck_assert_int_eq(count_reloads(0.15), 1);
    ck_assert_int_eq(count_reloads(5), 0);
}

/* A write to a dirty mapped page changes no timestamp, which simulates two writes within a second
 * on a coarse file system. */
TEST(write_with_unchanged_timestamps_is_detected) {
    int file = open(scratch_write_file("main.lua", "a = 1"), O_RDWR | O_CLOEXEC);
    volatile char *text = mmap(nullptr, 5, PROT_WRITE, MAP_SHARED, file, 0);
    ck_assert(text != MAP_FAILED);
    text[4] = '2';
    shell_run_checked("touch -d @$(($(date +%%s) + 2)) main.lua; sleep 0.02");
    paths = g_ptr_array_new();
    g_ptr_array_add(paths, (char *)scratch_get_path("main.lua"));
    watcher = file_watcher_create();
    count_reloads(1);
    text[4] = '3';
    ck_assert_int_eq(count_reloads(0.15), 1);
}

TEST_EACH(missing_or_empty_file_delays_the_reload, 2) {
    watch_script();
    shell_run_checked(_i ? "rm main.lua" : ": > main.lua");
    ck_assert_int_eq(count_reloads(0.9), 0);
    scratch_write_file("main.lua", "a = 2");
    ck_assert_int_eq(count_reloads(0.15), 1);
}

TEST_EACH(missing_or_empty_file_reloads_after_the_delay, 2) {
    watch_script();
    shell_run_checked(_i ? "rm main.lua" : ": > main.lua");
    ck_assert_int_eq(count_reloads(10), 1);
}

TEST(growing_file_is_debounced) {
    watch_script();
    for (int length = 10; length < 20; length++) {
        ck_assert_int_eq(truncate(scratch_get_path("main.lua"), length), 0);
        ck_assert_int_eq(count_reloads(0.03), 0);
    }
    ck_assert_int_eq(count_reloads(0.15), 1);
}

TEST(file_created_in_a_new_directory_is_detected) {
    watch_file("config/init.lua");
    scratch_write_file("config/init.lua", "a = 1");
    ck_assert_int_eq(count_reloads(0.15), 1);
}

TEST(write_between_the_read_and_the_first_poll_is_detected) {
    watch_script();
    shell_run_checked("sleep 0.02; echo 'b = 1' > module.lua");
    g_ptr_array_add(paths, (char *)scratch_get_path("module.lua"));
    ck_assert_int_eq(count_reloads(0.15), 1);
}

TEST(unlisted_file_is_ignored) {
    watch_script();
    g_ptr_array_set_size(paths, 0);
    scratch_write_file("main.lua", "a = 22");
    ck_assert_int_eq(count_reloads(1), 0);
}
