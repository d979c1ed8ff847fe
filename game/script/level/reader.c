/* The level loader's limits, list traversal and error reporting. */
#include "script/level/reader.h"
#include "script/sandbox/errors.h"

/* One table may be read for every cell or thing, so its size alone does not bound the time. */
constexpr int MAX_SCANNED_ENTRIES = 4000000;

void reader_count_thing(LevelReader *reader) {
    if (++reader->thing_count > LEVEL_MAX_THINGS)
        sandbox_raise_error(reader->lua, "a level can have at most %d things", LEVEL_MAX_THINGS);
}

void reader_count_scanned_entry(LevelReader *reader) {
    if (++reader->scanned_entry_count > MAX_SCANNED_ENTRIES)
        sandbox_raise_error(
            reader->lua,
            "a level's tables can have at most %d entries, counting each use of a table",
            MAX_SCANNED_ENTRIES);
}

bool reader_push_item(LevelReader *reader, int index) {
    lua_State *lua = reader->lua;
    if (lua_rawgeti(lua, -1, index) != LUA_TNIL)
        return true;
    for (; lua_next(lua, -2); lua_pop(lua, 1)) {
        reader_count_scanned_entry(reader);
        if (lua_isinteger(lua, -2) && lua_tointeger(lua, -2) > index)
            sandbox_raise_error(lua, "item %d of the list is nil, but later items exist", index);
    }
    return false;
}

bool reader_is_thing(lua_State *lua) {
    if (!lua_istable(lua, -1))
        return false;
    bool has_name = lua_rawgeti(lua, -1, 1) == LUA_TSTRING;
    lua_pop(lua, 1);
    return has_name;
}

void reader_set_error_field(LevelReader *reader, const char *name, const char *value) {
    g_strlcpy(reader->location.name, value ? name : "", sizeof reader->location.name);
    g_strlcpy(reader->location.value, value ? value : "", sizeof reader->location.value);
}

void reader_fail_unknown(LevelReader *reader, const char *kind, Suggestion *names) {
    reader_set_error_field(reader, names->unknown_name, "");
    sandbox_raise_unknown_name(reader->lua, kind, names);
}

void reader_fail_at(LevelReader *reader, int column, int row, const char *cause) {
    reader->location.column = column;
    reader->location.row = row;
    reader->location.table_path[0] = '\0';
    sandbox_raise_error(reader->lua, "%s", cause);
}
