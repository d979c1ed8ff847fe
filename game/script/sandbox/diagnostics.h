/* Formats an uncaught Lua error as "file:line: cause", with a hint for common mistakes. */
#pragma once

#include <glib.h>
#include <lua.h>

/* `status` is the result of lua_resume. A file name that Lua truncated is looked up in `paths`
 * (char *). Free the result with g_free. */
char *diagnostics_format_error(lua_State *thread, int status, const GPtrArray *paths);
