/* Effects written in Lua. */
#pragma once

#include <lua.h>

/* Adds fx.define, fx.embed_effect and the global `sl`. Call it after fx_api_open. */
void define_open(lua_State *lua);
