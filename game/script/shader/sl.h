/* The `sl` table. These require the ShaderRecorder as upvalue 1. */
#pragma once

#include <lua.h>

void sl_open(lua_State *lua);
/* Applies `function` to all values on the stack, and pushes the result. */
int sl_call(lua_State *lua, const char *function);
/* A lua_CFunction: sl_call with the function that upvalue 2 names. */
int sl_call_upvalue(lua_State *lua);
