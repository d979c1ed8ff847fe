/* The level loader's context and errors. Any function in script/level may raise a Lua error. */
#pragma once

#include "script/sandbox/errors.h"
#include "world/level.h"

constexpr int READER_NAME_BYTES = 64;

/* What is being read. An error's line is the one with `name` and `value`, or else map row `row`. */
typedef struct {
    int column, row; /* -1 outside the map */
    char table_path[2 * READER_NAME_BYTES];
    char name[READER_NAME_BYTES], value[READER_NAME_BYTES];
} ErrorLocation;

typedef struct {
    lua_State *lua;
    Level *level;
    struct SymbolMap *symbol_map;
    ErrorLocation location;
    int thing_count, scanned_entry_count; /* checked against their limits in reader.c */
} LevelReader;

void reader_count_thing(LevelReader *reader);
void reader_count_scanned_entry(LevelReader *reader);
/* Pushes item `index` of the list on top of the stack. Returns false at the end of the list. */
bool reader_push_item(LevelReader *reader, int index);
/* Whether the value on top of the stack is a single thing, such as { "core" }. */
bool reader_is_thing(lua_State *lua);

/* Sets the tokens that locate an error's source line. A null `value` clears them. */
void reader_set_error_field(LevelReader *reader, const char *name, const char *value);
[[noreturn]] void reader_fail_unknown(LevelReader *reader, const char *kind, Suggestion *names);
[[noreturn]] void reader_fail_at(LevelReader *reader, int column, int row, const char *cause);
