/* The allowlist of directories that scripts may read. It is independent of Lua. */
#pragma once

#include "base/error.h"

typedef struct ReadPolicy ReadPolicy;

/* Allows the shipped data, the configuration directory and the working directory. */
ReadPolicy *read_policy_create(void);
void read_policy_destroy(ReadPolicy *policy);

/* Allows the tree under `directory`. */
void read_policy_add_directory(ReadPolicy *policy, const char *directory);
/* The same for a directory that the user did not name: the home directory and / are skipped. */
void read_policy_add_implicit_directory(ReadPolicy *policy, const char *directory);

/* Whether `path`, with symbolic links resolved, is in an allowed tree or in the tree under
 * `script_directory` (which may be nullptr), and has no hidden component below that tree's root.
 * Neither the result nor the error depends on whether a denied file exists. */
[[nodiscard]] bool read_policy_check(const ReadPolicy *policy, const char *script_directory,
                                     const char *path, GError **error);
/* Whether `message` contains an error of read_policy_check. Lua propagates errors as text only. */
bool read_policy_is_refusal(const char *message);

/* Whether `path` is under the configuration directory. */
bool read_policy_is_user_file(const char *path);
/* Fails unless `path`, and the file that it links to, end in ".lua". */
[[nodiscard]] bool read_policy_check_script_name(const char *path, GError **error);
