#include "script/sandbox/iteration_order.h"

#include <glib.h>

#include "script/sandbox/limits.h"
#include "script/sandbox/weak_tables.h"

/* A weak registry table from each table that `next` is traversing to its sorted keys. */
static const char KEY_CACHE[] = "nightglass.key_cache";

/* Whether the value at `first` sorts strictly before the one at `second`. */
typedef bool Comparator(lua_State *lua, int first, int second);

static int get_type_rank(int type) {
    return type == LUA_TNUMBER ? 0 : type == LUA_TSTRING ? 1 : type == LUA_TBOOLEAN ? 2 : 3;
}

/* Numbers, then strings by their bytes, then false and true, then the rest by address. */
static bool is_key_before(lua_State *lua, int first, int second) {
    sandbox_check_timeout(lua);
    int type = lua_type(lua, first);
    int other_type = lua_type(lua, second);
    if (get_type_rank(type) != get_type_rank(other_type))
        return get_type_rank(type) < get_type_rank(other_type);
    if (type == LUA_TNUMBER)
        return lua_compare(lua, first, second, LUA_OPLT);
    if (type == LUA_TBOOLEAN)
        return lua_toboolean(lua, first) < lua_toboolean(lua, second);
    if (type != LUA_TSTRING)
        return (uintptr_t)lua_topointer(lua, first) < (uintptr_t)lua_topointer(lua, second);
    size_t length = 0;
    size_t other_length = 0;
    const char *text = lua_tolstring(lua, first, &length);
    const char *other = lua_tolstring(lua, second, &other_length);
    int difference = memcmp(text, other, MIN(length, other_length));
    return difference ? difference < 0 : length < other_length;
}

/* The order of table.sort, whose second argument is an optional comparator. */
static bool is_element_before(lua_State *lua, int first, int second) {
    sandbox_check_timeout(lua);
    if (lua_isnil(lua, 2))
        return lua_compare(lua, first, second, LUA_OPLT);
    lua_pushvalue(lua, 2);
    lua_pushvalue(lua, first);
    lua_pushvalue(lua, second);
    lua_call(lua, 2, 1);
    bool is_less = lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return is_less;
}

static bool is_before(lua_State *lua, Comparator *comparator, int list, int item, int other_list,
                      int other) {
    lua_geti(lua, list, item);
    lua_geti(lua, other_list, other);
    int top = lua_gettop(lua);
    bool is_less = comparator(lua, top - 1, top);
    lua_pop(lua, 2);
    return is_less;
}

/* A stable merge sort of list[begin..end), with the table at `scratch` as working storage. */
static void sort_range(lua_State *lua, Comparator *comparator, int list, int scratch, int begin,
                       int end) {
    if (end - begin < 2)
        return;
    int midpoint = begin + (end - begin) / 2;
    sort_range(lua, comparator, list, scratch, begin, midpoint);
    sort_range(lua, comparator, list, scratch, midpoint, end);
    if (!is_before(lua, comparator, list, midpoint, list, midpoint - 1))
        return;
    int left_count = midpoint - begin;
    for (int i = 0; i < left_count; i++) {
        sandbox_check_timeout(lua);
        lua_geti(lua, list, begin + i);
        lua_rawseti(lua, scratch, i + 1);
    }
    for (int left = 1, right = midpoint, out = begin; left <= left_count; out++) {
        sandbox_check_timeout(lua);
        if (right < end && is_before(lua, comparator, list, right, scratch, left))
            lua_geti(lua, list, right++);
        else
            lua_rawgeti(lua, scratch, left++);
        lua_seti(lua, list, out);
    }
}

static void sort_list(lua_State *lua, Comparator *comparator, int list, int count) {
    lua_createtable(lua, count / 2, 0);
    sort_range(lua, comparator, list, lua_gettop(lua), 1, count + 1);
    lua_pop(lua, 1);
}

static int table_sort(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);
    if (!lua_isnil(lua, 2))
        luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_Integer count = luaL_len(lua, 1);
    luaL_argcheck(lua, count < INT_MAX, 1, "array too big");
    sort_list(lua, is_element_before, 1, (int)MAX(count, 0));
    return 0;
}

/* Pushes a list of the table's keys in order, and returns their count. */
static int push_keys(lua_State *lua, int table) {
    table = lua_absindex(lua, table);
    luaL_checkstack(lua, 6, nullptr);
    lua_newtable(lua);
    int keys = lua_gettop(lua);
    int count = 0;
    for (lua_pushnil(lua); lua_next(lua, table);) {
        lua_copy(lua, -2, -1);
        lua_rawseti(lua, keys, ++count);
    }
    sort_list(lua, is_key_before, keys, count);
    return count;
}

TableIterator table_iterator_begin(lua_State *lua, int table, int skipped_key_count) {
    table = lua_absindex(lua, table);
    luaL_checkstack(lua, LUA_MINSTACK, nullptr);
    int count = push_keys(lua, table);
    return (TableIterator){
        .table = table, .keys = lua_gettop(lua), .position = skipped_key_count, .count = count};
}

bool table_iterator_next(lua_State *lua, TableIterator *iterator) {
    lua_settop(lua, iterator->keys);
    if (iterator->position >= iterator->count) {
        lua_pop(lua, 1);
        return false;
    }
    lua_rawgeti(lua, iterator->keys, ++iterator->position);
    lua_pushvalue(lua, -1);
    lua_rawget(lua, iterator->table);
    return true;
}

/* Pushes the first key from keys[position] on that the table still has, and its value. Returns its
 * position, or 0 with nothing pushed. */
static lua_Integer push_entry_from(lua_State *lua, int table, int keys, lua_Integer position) {
    for (; lua_rawgeti(lua, keys, position) != LUA_TNIL; position++) {
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, table) != LUA_TNIL)
            return position;
        lua_pop(lua, 2);
    }
    lua_pop(lua, 1);
    return 0;
}

/* The position in the list at `keys` of the first key after the one at `key`. */
static lua_Integer find_upper_bound(lua_State *lua, int keys, int key) {
    lua_Integer low = 1;
    lua_Integer high = (lua_Integer)lua_rawlen(lua, keys) + 1;
    while (low < high) {
        lua_Integer midpoint = low + (high - low) / 2;
        lua_rawgeti(lua, keys, midpoint);
        if (is_key_before(lua, key, -1))
            high = midpoint;
        else
            low = midpoint + 1;
        lua_pop(lua, 1);
    }
    return low;
}

/* Needs no list of keys, since `next(t) == nil` is the idiom for an empty table. */
static int push_first_entry(lua_State *lua) {
    enum { TABLE = 1, MIN_KEY };
    lua_settop(lua, MIN_KEY);
    for (lua_pushnil(lua); lua_next(lua, TABLE); lua_pop(lua, 1))
        if (lua_isnil(lua, MIN_KEY) || is_key_before(lua, -2, MIN_KEY))
            lua_copy(lua, -2, MIN_KEY);
    if (lua_isnil(lua, MIN_KEY))
        return 1;
    lua_pushvalue(lua, MIN_KEY);
    lua_rawget(lua, TABLE);
    return 2;
}

static int base_next(lua_State *lua) {
    enum { TABLE = 1, KEY, CACHE, KEYS };
    luaL_checktype(lua, TABLE, LUA_TTABLE);
    lua_settop(lua, KEY);
    lua_getfield(lua, LUA_REGISTRYINDEX, KEY_CACHE);
    lua_pushvalue(lua, TABLE);
    if (lua_isnil(lua, KEY)) {
        lua_pushnil(lua);
        lua_rawset(lua, CACHE);
        return push_first_entry(lua);
    }
    if (lua_rawget(lua, CACHE) == LUA_TNIL) {
        lua_pop(lua, 1);
        push_keys(lua, TABLE);
        lua_pushvalue(lua, TABLE);
        lua_pushvalue(lua, KEYS);
        lua_rawset(lua, CACHE);
    }
    if (push_entry_from(lua, TABLE, KEYS, find_upper_bound(lua, KEYS, KEY)))
        return 2;
    lua_pushnil(lua);
    return 1;
}

static int iterate_pairs(lua_State *lua) {
    enum { TABLE = 1, KEYS, POSITION };
    lua_Integer found = push_entry_from(lua, lua_upvalueindex(TABLE), lua_upvalueindex(KEYS),
                                        lua_tointeger(lua, lua_upvalueindex(POSITION)));
    if (!found)
        return 0;
    lua_pushinteger(lua, found + 1);
    lua_replace(lua, lua_upvalueindex(POSITION));
    return 2;
}

static int base_pairs(lua_State *lua) {
    luaL_checkany(lua, 1);
    if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(lua, 1);
        lua_call(lua, 1, 3);
        return 3;
    }
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_pushvalue(lua, 1);
    push_keys(lua, 1);
    lua_pushinteger(lua, 1);
    lua_pushcclosure(lua, iterate_pairs, 3);
    lua_pushvalue(lua, 1);
    lua_pushnil(lua);
    return 3;
}

void iteration_order_install(lua_State *lua) {
    luaL_newmetatable(lua, KEY_CACHE);
    weak_tables_set_mode(lua, "kv");
    lua_register(lua, "next", base_next);
    lua_register(lua, "pairs", base_pairs);
    lua_getglobal(lua, "table");
    lua_pushcfunction(lua, table_sort);
    lua_setfield(lua, -2, "sort");
    lua_pop(lua, 2);
}
