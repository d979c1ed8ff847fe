/* Makes the loops of Lua's table library interruptible. Where a loop may be long, the original
 * function gets a proxy table whose metamethods are C functions, so each element runs the hook. */
#include "script/sandbox/libraries.h"

#include <lualib.h>

constexpr lua_Unsigned MAX_UNCHECKED_ELEMENTS = 1 << 16;

static int index_target(lua_State *lua) {
    lua_gettable(lua, lua_upvalueindex(1));
    return 1;
}

static int assign_target(lua_State *lua) {
    lua_settable(lua, lua_upvalueindex(1));
    return 0;
}

static int get_target_length(lua_State *lua) {
    lua_len(lua, lua_upvalueindex(1));
    return 1;
}

static void replace_with_proxy(lua_State *lua, int index) {
    static const luaL_Reg metamethods[] = {
        {"__index", index_target}, {"__newindex", assign_target}, {"__len", get_target_length}, {}};
    luaL_checktype(lua, index, LUA_TTABLE);
    lua_newtable(lua);
    luaL_newlibtable(lua, metamethods);
    lua_pushvalue(lua, index);
    luaL_setfuncs(lua, metamethods, 1);
    lua_setmetatable(lua, -2);
    lua_replace(lua, index);
}

/* A metatable can report any length, and make one access traverse a long __index chain. */
static bool has_metatable(lua_State *lua, int index) {
    if (!lua_getmetatable(lua, index))
        return false;
    lua_pop(lua, 1);
    return true;
}

/* In this call frame, so that argument errors name the function as the script did. */
static int run_original(lua_State *lua) {
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

/* For functions that visit at most the elements of the list in argument 1. */
static int run_on_list(lua_State *lua) {
    if (has_metatable(lua, 1) || lua_rawlen(lua, 1) > MAX_UNCHECKED_ELEMENTS)
        replace_with_proxy(lua, 1);
    return run_original(lua);
}

static int table_insert(lua_State *lua) {
    bool appends = lua_gettop(lua) == 2;
    return appends ? run_original(lua) : run_on_list(lua);
}

static int table_remove(lua_State *lua) {
    bool removes_last = lua_isnoneornil(lua, 2);
    return removes_last ? run_original(lua) : run_on_list(lua);
}

static int table_move(lua_State *lua) {
    enum { SOURCE = 1, FIRST, LAST, TARGET_INDEX, TARGET };
    lua_Integer first = luaL_checkinteger(lua, FIRST);
    lua_Integer last = luaL_checkinteger(lua, LAST);
    luaL_checkinteger(lua, TARGET_INDEX);
    lua_settop(lua, TARGET);
    if (lua_rawequal(lua, SOURCE, TARGET)) {
        lua_pushnil(lua);
        lua_replace(lua, TARGET);
    }
    lua_pushvalue(lua, lua_isnil(lua, TARGET) ? SOURCE : TARGET);
    int result = lua_gettop(lua);
    bool is_long =
        last > first && (lua_Unsigned)last - (lua_Unsigned)first > MAX_UNCHECKED_ELEMENTS;
    if (is_long || has_metatable(lua, SOURCE) || has_metatable(lua, result))
        replace_with_proxy(lua, SOURCE);
    run_original(lua);
    lua_settop(lua, result);
    return 1;
}

void table_library_open(lua_State *lua) {
    static const luaL_Reg functions[] = {{"concat", run_on_list},  {"unpack", run_on_list},
                                         {"insert", table_insert}, {"remove", table_remove},
                                         {"move", table_move},     {}};
    library_replace_functions(lua, LUA_TABLIBNAME, functions);
}
