/* Bounded reads, atomic writes and deferred termination. */
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/files.h"
#include "base/signals.h"
#include "base/write_journal.h"
#include "support/shell.h"
#include "support/suite.h"

static void assert_file_contents(const char *path, const char *expected) {
    g_autofree char *text = files_read_text(path, MEBIBYTE, nullptr, nullptr);
    ck_assert_pstr_eq(text, expected);
}

TEST(read_text_strips_the_byte_order_mark) {
    size_t length = 0;
    g_autofree char *text =
        files_read_text(scratch_write_file("a", "\xEF\xBB\xBFone\r\n"), MEBIBYTE, &length, nullptr);
    ck_assert_str_eq(text, "one\r\n");
    ck_assert_uint_eq(length, 5);
}

TEST(size_limit_is_exact_and_applies_to_unbounded_files) {
    g_autofree char *contents = files_read(scratch_write_file("a", "12345"), 5, nullptr, nullptr);
    ck_assert_pstr_eq(contents, "12345");
    ck_assert_ptr_null(files_read(scratch_get_path("a"), 4, nullptr, nullptr));
    g_autoptr(GError) error = nullptr;
    ck_assert_ptr_null(files_read("/dev/zero", MEBIBYTE, nullptr, &error));
    ck_assert(strstr(error->message, "/dev/zero: the file is larger than the limit"));
}

TEST(reading_a_directory_fails) {
    g_autoptr(GError) error = nullptr;
    ck_assert_ptr_null(files_read(scratch_get_path(""), MEBIBYTE, nullptr, &error));
    ck_assert(strstr(error->message, "Is a directory"));
}

TEST(failed_write_preserves_the_old_file_and_deletes_the_temporary) {
    const char *path = scratch_write_file("kept", "old");
    static char large[2 * MEBIBYTE];
    signals_ignore_write_failures();
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){MEBIBYTE, MEBIBYTE});
    g_autoptr(GError) error = nullptr;
    ck_assert(!files_write(path, large, 2 * MEBIBYTE, &error));
    ck_assert(g_str_has_prefix(error->message, path));
    ck_assert(!files_write(scratch_get_path("new"), large, 2 * MEBIBYTE, nullptr));
    assert_file_contents(path, "old");
    ck_assert_str_eq(shell_run_checked("ls -A"), "kept\n");
}

TEST(write_preserves_symlinks_and_permissions) {
    shell_run_checked(
        "echo old > real && chmod 640 real && ln -s real link && ln -s later dangling");
    ck_assert(files_write(scratch_get_path("link"), "new", 3, nullptr));
    ck_assert(files_write(scratch_get_path("dangling"), "made", 4, nullptr));
    assert_file_contents(scratch_get_path("real"), "new");
    assert_file_contents(scratch_get_path("later"), "made");
    ck_assert_str_eq(shell_run_checked("test -L link && test -L dangling && stat -c %%a real"),
                     "640\n");
}

TEST(an_open_stream_is_appended_to_and_not_replaced) {
    int descriptor = open(scratch_write_file("log", "first "), O_WRONLY | O_APPEND | O_CLOEXEC);
    g_autofree char *path = g_strdup_printf("/dev/fd/%d", descriptor);
    ck_assert(files_write(path, "second", 6, nullptr));
    close(descriptor);
    assert_file_contents(scratch_get_path("log"), "first second");
}

TEST(a_full_device_is_an_error) {
    g_autoptr(GError) error = nullptr;
    ck_assert(!files_write("/dev/full", "x", 1, &error));
    ck_assert_str_eq(error->message, "/dev/full: No space left on device");
}

TEST(termination_is_deferred_during_a_write) {
    const char *path = scratch_get_path("late");
    pid_t child = fork();
    if (child == 0) {
        close(STDERR_FILENO);
        signals_install_handlers();
        signals_defer_termination();
        raise(SIGTERM);
        mkdir(path, 0700);
        signals_allow_termination();
        _exit(0);
    }
    int status = 0;
    waitpid(child, &status, 0);
    ck_assert(WIFSIGNALED(status) && WTERMSIG(status) == SIGTERM);
    ck_assert(g_file_test(path, G_FILE_TEST_EXISTS));
}

TEST(write_preserves_permissions_that_the_umask_would_clear) {
    shell_run_checked("echo old > shared && chmod 666 shared");
    umask(077);
    ASSERT_OK(files_write(scratch_get_path("shared"), "new", 3, &error));
    ck_assert_str_eq(shell_run_checked("stat -c %%a shared"), "666\n");
}

TEST(only_the_temporary_file_of_an_interrupted_write_is_deleted) {
    shell_run_checked("touch -d '1 minute ago' a.BACKUP; touch -d '1 minute' a.270106");
    const char *path = scratch_get_path("a");
    if (fork() == 0)
        _exit(!write_journal_begin(path) || !scratch_write_file("a.X1Y2Z3", ""));
    wait(nullptr);
    shell_run_checked("touch a.backup b.X1Y2Z3 && touch -r .nightglass-write-* a.X1Y2Z3");
    ASSERT_OK(files_write(scratch_get_path("c"), "", 0, &error));
    ck_assert_str_eq(shell_run_checked("LC_ALL=C ls -A | xargs"),
                     "a.270106 a.BACKUP a.backup b.X1Y2Z3 c\n");
}

TEST(read_and_write_block_on_a_nonblocking_pipe) {
    static uint8_t sent[4 * MEBIBYTE];
    static uint8_t received[sizeof sent + 1];
    for (size_t i = 0; i < sizeof sent; i++)
        sent[i] = i % 251;
    int descriptors[2];
    ck_assert_int_eq(pipe2(descriptors, O_NONBLOCK), 0);
    ck_assert(!files_is_readable_now(descriptors[0]));
    if (fork() == 0)
        _exit(!files_write_to(descriptors[1], "pipe", sent, sizeof sent, nullptr));
    close(descriptors[1]);
    size_t length;
    ASSERT_OK(files_read_from(descriptors[0], "pipe", received, sizeof received, &length, &error));
    ck_assert_uint_eq(length, sizeof sent);
    ck_assert(memcmp(sent, received, length) == 0);
    ck_assert(files_is_readable_now(descriptors[0]));
}
