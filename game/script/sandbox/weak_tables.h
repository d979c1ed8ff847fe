/* Reserves weak tables for C code. A chain of weak keys makes one collection take quadratic time,
 * and no hook can interrupt the collector. */
#pragma once

#include <lua.h>

/* From now on, `__mode` in a script is an ordinary field. Call it first on a new state. */
void weak_tables_reserve(lua_State *lua);
/* Makes the table on top of the stack weak. `mode` is "v" or "kv". */
void weak_tables_set_mode(lua_State *lua, const char *mode);
