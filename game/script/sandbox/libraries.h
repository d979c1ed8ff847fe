/* The sandbox's versions of Lua's standard libraries. */
#pragma once

#include <lauxlib.h>
#include <stdint.h>

/* Call this first: it loads the original libraries, which the others modify. */
void base_library_open(lua_State *lua);
void string_library_open(lua_State *lua);
void table_library_open(lua_State *lua);
void math_library_open(lua_State *lua, uint64_t seed);
void math_library_set_seed(lua_State *lua, uint64_t seed);

/* Each replacement gets the original function as its upvalue; a null `func` deletes the original.
 * `functions` ends with {}. */
void library_replace_functions(lua_State *lua, const char *library, const luaL_Reg *functions);
