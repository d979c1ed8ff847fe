/* The fields and methods of a pass in Lua. */
#pragma once

#include "effect_stack/pass.h"
#include "script/fx/values.h"

void pass_api_open(lua_State *lua);
/* Assigns the fields of the table at index `table`, except its first `skip_count` list items. */
void pass_read_fields(lua_State *lua, Pass *pass, int table, int skip_count, ValueRange range);
/* Pushes a new pass of the effect whose name is at `index`, with default values. */
Pass *pass_push_default(lua_State *lua, int index);
/* Pushes a new pass from the table {"effect", field = value, ...} at index `entry`. */
Pass *pass_push_from_entry(lua_State *lua, int entry);
