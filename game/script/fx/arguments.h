/* Validation of Lua arguments. These raise Lua errors, in which `what` names the value. */
#pragma once

#include "script/sandbox/errors.h"

[[noreturn]] void raise_type_error(lua_State *lua, int index, const char *what,
                                   const char *expected);
/* Rejects NaN. */
double read_number(lua_State *lua, int index, const char *what);
/* Rejects a zero byte. */
const char *read_string(lua_State *lua, int index, const char *what);
/* A string of 1 to MAX_NAME_BYTES bytes. */
const char *read_name(lua_State *lua, int index, const char *what);
/* A finite, non-negative duration, or `default_seconds` for nil. */
double read_seconds(lua_State *lua, int index, double default_seconds);
/* Returns the index of `name` in the null-terminated `names`. `kind` names it in the error. */
int check_option(lua_State *lua, const char *name, const char *kind, const char *const *names);
bool is_string_equal(lua_State *lua, int index, const char *text);
