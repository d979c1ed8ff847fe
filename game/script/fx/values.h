/* Conversion between Lua values and parameter values. These raise Lua errors. */
#pragma once

#include "nightglass.h"

#include <lua.h>

typedef enum { VALUE_REJECT_OUT_OF_RANGE, VALUE_CLAMP } ValueRange;

/* Reads the value at `index`. `owner` names the effect in errors. A file is resolved, decoded and
 * cached; the context's stack owns the asset. */
ng_value value_read(lua_State *lua, int index, const char *owner, const ng_param *param,
                    ValueRange range);
double value_read_exposure(lua_State *lua, int index, ValueRange range);
void value_push(lua_State *lua, const ng_param *param, ng_value value);
