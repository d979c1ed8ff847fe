/* Subprocess execution and scratch directories for tests. */
#include "support/shell.h"

#include <check.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

#include "base/paths.h"

static char *scratch_directory;

static int remove_entry(const char *path, [[maybe_unused]] const struct stat *status,
                        [[maybe_unused]] int kind, [[maybe_unused]] struct FTW *walk) {
    return remove(path);
}

static void remove_scratch_directory(void) {
    nftw(scratch_directory, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

/* Frees `text` and returns an interned copy, which LeakSanitizer treats as reachable. */
static const char *intern_string(char *text) {
    const char *interned = g_intern_string(text);
    g_free(text);
    return interned;
}

const char *scratch_get_path(const char *name) {
    if (!scratch_directory) {
        scratch_directory = g_dir_make_tmp("nightglass-test-XXXXXX", nullptr);
        ck_assert_ptr_nonnull(scratch_directory);
        atexit(remove_scratch_directory);
    }
    return intern_string(g_build_filename(scratch_directory, name, nullptr));
}

const char *scratch_write_file(const char *name, const char *text) {
    const char *path = scratch_get_path(name);
    g_mkdir_with_parents(intern_string(g_path_get_dirname(path)), 0777);
    ck_assert(g_file_set_contents(path, text, -1, nullptr));
    return path;
}

char **shell_create_environment(void) {
    const char *build_directory = intern_string(
        g_path_get_dirname(intern_string(g_file_read_link("/proc/self/exe", nullptr))));
    char **variables = g_get_environ();
    const char *path = intern_string(g_strconcat(build_directory, ":", g_getenv("PATH"), nullptr));
    variables = g_environ_setenv(variables, "PATH", path, true);
    variables = g_environ_setenv(variables, "ROOT", intern_string(paths_get_shipped("")), true);
    variables = g_environ_setenv(variables, "HOME", scratch_get_path(""), true);
    const char *unset[] = {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "DISPLAY", "WAYLAND_DISPLAY"};
    for (size_t i = 0; i < G_N_ELEMENTS(unset); i++)
        variables = g_environ_unsetenv(variables, unset[i]);
    return variables;
}

static ShellResult run_command(const char *command) {
    const char *arguments[] = {"bash", "-o", "pipefail", "-c", command, nullptr};
    g_auto(GStrv) variables = shell_create_environment();
    char *out = nullptr, *err = nullptr;
    int status = 0;
    ck_assert(g_spawn_sync(scratch_get_path(""), (char **)arguments, variables, G_SPAWN_SEARCH_PATH,
                           nullptr, nullptr, &out, &err, &status, nullptr));
    int code = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    return (ShellResult){code, intern_string(out), intern_string(err)};
}

ShellResult shell_run(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *command = intern_string(g_strdup_vprintf(format, arguments));
    va_end(arguments);
    return run_command(command);
}

const char *shell_run_checked(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *command = intern_string(g_strdup_vprintf(format, arguments));
    va_end(arguments);
    ShellResult result = run_command(command);
    ck_assert_msg(result.status == 0, "status %d from: %.800s\n%.1500s%.800s", result.status,
                  command, result.err, result.out);
    return result.out;
}

void shell_assert_error(const char *command, const char *message) {
    ShellResult result = run_command(command);
    ck_assert_msg(result.status == 2 && strstr(result.err, message),
                  "expected status 2 and \"%s\" from: %.800s\ngot status %d and: %.1500s", message,
                  command, result.status, result.err);
}
