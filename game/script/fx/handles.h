/* Handles: the Lua userdata that refer to a pass or to its scale factors. */
#pragma once

#include "effect_stack/pass.h"

#include <lua.h>

/* Metatable names. */
#define PASS_KIND "pass"
#define SCALE_KIND "pass.scale"

void handles_open(lua_State *lua);
/* Pushes the unique handle of `pass`. */
void handle_push(lua_State *lua, Pass *pass);
/* Pushes the handle of a new pass outside the stack: a copy of `prototype`, or if that is nullptr,
 * a pass of `effect` with default values. */
Pass *handle_push_new(lua_State *lua, const ng_effect *effect, const Pass *prototype);
/* Pushes pass.scale for the handle at index `handle`. */
void handle_push_scale(lua_State *lua, int handle);
/* Raises an error unless the value at `index` is a handle of this `kind`. */
Pass *handle_check(lua_State *lua, int index, const char *kind);
/* Returns nullptr if the value at `index` is not a pass. */
Pass *handle_test(lua_State *lua, int index);
