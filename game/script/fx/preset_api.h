/* The functions of `fx` that define and use presets. */
#pragma once

#include <lua.h>

/* Adds them to the table on top of the stack. */
void preset_api_open(lua_State *lua);
