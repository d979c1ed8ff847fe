/* Raises Lua errors that carry the script's source location. */
#pragma once

#include <lauxlib.h>

#include "base/error.h"
#include "base/suggestion.h"

/* Raises "file:line: cause" at the innermost script frame. */
[[noreturn, gnu::format(printf, 2, 3)]] void sandbox_raise_error(lua_State *lua, const char *format,
                                                                 ...);
/* The same with the message of `error`, which it frees. */
[[noreturn]] void sandbox_raise_gerror(lua_State *lua, GError *error);
/* Raises: unknown KIND 'unknown_name' (did you mean 'best_match'?) */
[[noreturn]] void sandbox_raise_unknown_name(lua_State *lua, const char *kind, Suggestion *names);

/* Finds the innermost script frame on the call stack, and fills in its "Sl" fields. */
bool sandbox_find_script_frame(lua_State *lua, lua_Debug *frame);
const char *sandbox_get_script_name(const lua_Debug *frame);
/* "file:line" of the innermost script frame, or nullptr. Free with g_free. */
char *sandbox_format_location(lua_State *lua);
