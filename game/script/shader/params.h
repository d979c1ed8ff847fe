/* Reads the description of an effect from the table that fx.define takes. */
#pragma once

#include "nightglass.h"

#include <lua.h>

/* Reads the table (or nil) at `index` into the parameters of `effect`, and pushes an anchor table
 * that owns their memory. Returns an array of their default files, with nullptr for none. */
ng_asset *const *params_read(lua_State *lua, int index, ng_effect *effect);
/* Raises an error if `table` has a key that is not in the null-terminated `known`. */
void params_check_fields(lua_State *lua, int table, const char *kind, const char *const *known);
/* Returns the `help` field of `table`, or "". `anchor_table` keeps the string alive. */
const char *params_read_help(lua_State *lua, int table, int anchor_table);
