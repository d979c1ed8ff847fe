/* Loads a level from its Lua file, in a separate sandbox. */
#pragma once

#include "world/level.h"

/* `name` is a shipped level such as "dock", or a path. Unless `files` is nullptr, it receives the
 * path of each file read (free with g_free), even on failure. */
Level *level_file_load(const char *name, GPtrArray *files, GError **error);
/* As level_file_load, with read access to allowed_directories (null-terminated, or nullptr). */
Level *level_file_load_with_access(const char *name, const char *const *allowed_directories,
                                   GPtrArray *files, GError **error);
