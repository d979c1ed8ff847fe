/* Runs the built program in a shell. Each test has a scratch directory, which is the commands'
 * working directory and HOME, and is removed if the test passes. */
#pragma once

#include <glib.h>

/* The strings are valid until the test ends. */
typedef struct {
    int status;
    const char *out, *err;
} ShellResult;

/* Runs a bash command with pipefail, no display, `nightglass` on PATH and $ROOT at the project. */
ShellResult shell_run(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* Like shell_run, but asserts exit status 0 and returns stdout. */
const char *shell_run_checked(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* Asserts that `command` exits with status 2 and that its stderr contains `message`. */
void shell_assert_error(const char *command, const char *message);
/* shell_run's environment, for tests that spawn processes themselves. Free with g_strfreev. */
char **shell_create_environment(void);

/* The absolute path of `name` in the scratch directory. */
const char *scratch_get_path(const char *name);
/* Writes a file in the scratch directory, creating parent directories, and returns its path. */
const char *scratch_write_file(const char *name, const char *text);
