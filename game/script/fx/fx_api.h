/* The `fx` table. define_open, in script/shader, adds fx.define to it. */
#pragma once

#include "script/fx/context.h"

/* Attaches `context` and sets the global `fx`. Call it inside a protected call. */
void fx_api_open(lua_State *lua, FxContext *context);
