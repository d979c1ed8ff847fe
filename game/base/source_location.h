/* Source locations for errors in Lua tables, which have no line numbers, found by text search. */
#pragma once

#include "base/error.h"

/* Empty if the file cannot be read a second time. Free with g_strfreev. */
char **source_location_read_lines(const char *path);
/* The number, from 1, of the first line with `identifier` outside a comment and `following` after
 * it; 0 if there is none. */
int source_location_find_line(char **lines, const char *identifier, const char *following);
/* Prefixes the error with "path:line: ", or with "path: " if `line` is 0. */
void error_prefix_line(GError **error, const char *path, int line);
/* The same, with the first line of `path` that has `identifier`. Returns false. */
bool error_prefix_identifier_line(GError **error, const char *path, const char *identifier);
