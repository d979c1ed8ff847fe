/* Deterministic pairs, next and table.sort. Lua's own depend on a randomly seeded hash, and on
 * pivots that it derives from the clock. */
#pragma once

#include <lua.h>

/* Iterates in the order of `pairs`, unlike lua_next, so the first error is always the same one. */
typedef struct {
    int table, keys, position, count;
} TableIterator;

TableIterator table_iterator_begin(lua_State *lua, int table, int skipped_key_count);
/* Pops what the previous step left on the stack, and pushes the next key and its value. */
bool table_iterator_next(lua_State *lua, TableIterator *iterator);

void iteration_order_install(lua_State *lua);
