#include "script/sandbox/weak_tables.h"

#include <glib.h>

static const char mode_key_address = 0;

/* A script can add `__mode` to a metatable at any time, so setmetatable cannot filter it. The
 * collector finds that field by the address of an interned string. Once the string has random
 * bytes, "__mode" in a script interns as another one. */
void weak_tables_reserve(lua_State *lua) {
    for (char *key = (char *)lua_pushliteral(lua, "__mode"); *key; key++)
        *key = (char)g_random_int_range(1, 256);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &mode_key_address);
}

void weak_tables_set_mode(lua_State *lua, const char *mode) {
    lua_createtable(lua, 0, 1);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &mode_key_address);
    lua_pushstring(lua, mode);
    lua_rawset(lua, -3);
    lua_setmetatable(lua, -2);
}
