/* The metatable of symbols. */
#pragma once

#include <lua.h>

/* Requires the ShaderRecorder as upvalue 1. */
void operators_open(lua_State *lua);
