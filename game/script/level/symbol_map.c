/* Parses the map's text into symbols, and looks them up in the legend. */
#include "script/level/symbol_map.h"

#include <string.h>

#define WHITESPACE " \t\r"
constexpr int OUTSIDE_SYMBOL = ' ';
constexpr ptrdiff_t MAX_MAP_BYTES = 1 << 20;

struct SymbolMap {
    int legend, default_legend; /* Lua stack indices */
    const char *text;           /* starts at the first row */
    gunichar *symbols;          /* one per cell */
    GHashTable *first_cells;    /* symbol to its first element of `symbols` */
};

typedef struct {
    const char *text;
    int length; /* in bytes, excluding trailing whitespace */
} Row;

SymbolMap *symbol_map_create(int default_legend) {
    SymbolMap *map = g_new0(SymbolMap, 1);
    map->default_legend = default_legend;
    map->first_cells = g_hash_table_new(nullptr, nullptr);
    return map;
}

void symbol_map_destroy(SymbolMap *map) {
    g_hash_table_unref(map->first_cells);
    g_free(map->symbols);
    g_free(map);
}

/* `map_start` is the first byte of the map's text. */
static const char *skip_line(LevelReader *reader, const char *map_start, const char *line) {
    line += strcspn(line, "\n");
    if (line - map_start > MAX_MAP_BYTES)
        sandbox_raise_error(reader->lua, "a map can have at most 256x256 cells, in 1 MiB of text");
    return *line ? line + 1 : line;
}

static Row trim_row(const char *line) {
    int length = (int)strcspn(line, "\n");
    while (length > 0 && strchr(WHITESPACE, line[length - 1]))
        length--;
    return (Row){line, length};
}

/* Strips leading and trailing blank lines and the common indent. Returns the row count. */
static int split_rows(LevelReader *reader, Row rows[LEVEL_MAX_SIDE]) {
    SymbolMap *map = reader->symbol_map;
    const char *map_start = map->text;
    while (*map->text && trim_row(map->text).length == 0)
        map->text = skip_line(reader, map_start, map->text);
    int count = 0, indent = INT_MAX, line = 0;
    for (const char *text = map->text; *text; text = skip_line(reader, map_start, text)) {
        line++;
        Row row = trim_row(text);
        if (row.length == 0)
            continue;
        count = line;
        if (count > LEVEL_MAX_SIDE)
            reader_fail_at(reader, 0, count - 1, "a map can have at most 256x256 cells");
        rows[count - 1] = row;
        indent = MIN(indent, (int)strspn(text, WHITESPACE));
    }
    for (int i = 0; i < count; i++)
        rows[i] =
            rows[i].length ? (Row){rows[i].text + indent, rows[i].length - indent} : (Row){"", 0};
    return count;
}

static int count_columns(LevelReader *reader, const Row *rows, int row_count) {
    int max_columns = 0;
    for (int row = 0; row < row_count; row++) {
        const char *end = nullptr;
        bool is_valid = g_utf8_validate_len(rows[row].text, rows[row].length, &end);
        int column_count = (int)g_utf8_pointer_to_offset(rows[row].text, end);
        if (!is_valid)
            reader_fail_at(reader, column_count, row, "this is not UTF-8 text");
        if (column_count > LEVEL_MAX_SIDE)
            reader_fail_at(reader, LEVEL_MAX_SIDE, row, "a map can have at most 256x256 cells");
        max_columns = MAX(max_columns, column_count);
    }
    return max_columns;
}

static void read_symbols(LevelReader *reader) {
    SymbolMap *map = reader->symbol_map;
    Level *level = reader->level;
    Row rows[LEVEL_MAX_SIDE] = {};
    level->row_count = split_rows(reader, rows);
    level->column_count = count_columns(reader, rows, level->row_count);
    if (level->row_count == 0)
        sandbox_raise_error(reader->lua, "the map is empty");
    map->symbols = g_new(gunichar, level->column_count * level->row_count);
    gunichar *symbol = map->symbols;
    for (int row = 0; row < level->row_count; row++) {
        const char *text = rows[row].text, *end = text + rows[row].length;
        for (int column = 0; column < level->column_count; column++) {
            *symbol = text < end ? g_utf8_get_char(text) : OUTSIDE_SYMBOL;
            text = text < end ? g_utf8_next_char(text) : end;
            if (*symbol == '\t')
                reader_fail_at(reader, column, row,
                               "a tab has no fixed width; use spaces in a map");
            if (!g_hash_table_contains(map->first_cells, GUINT_TO_POINTER(*symbol)))
                g_hash_table_insert(map->first_cells, GUINT_TO_POINTER(*symbol), symbol);
            symbol++;
        }
    }
}

void symbol_map_read(FieldReader *file) {
    LevelReader *reader = file->reader;
    SymbolMap *map = reader->symbol_map;
    lua_State *lua = reader->lua;
    if (!field_push(file, "map") || lua_type(lua, -1) != LUA_TSTRING)
        sandbox_raise_error(lua, "a level needs a map: text between [[ and ]]");
    map->text = g_string_chunk_insert(reader->level->strings, lua_tostring(lua, -1));
    read_symbols(reader);
    if (!field_push(file, "legend"))
        lua_newtable(lua);
    if (!lua_istable(lua, -1))
        field_fail_invalid(file, "legend", "a table");
    map->legend = lua_gettop(lua);
}

void symbol_map_push_legend_entry(LevelReader *reader, int column, int row) {
    SymbolMap *map = reader->symbol_map;
    lua_State *lua = reader->lua;
    char symbol[8] = {};
    g_unichar_to_utf8(map->symbols[row * reader->level->column_count + column], symbol);
    reader->location.column = column;
    reader->location.row = row;
    g_stpcpy(g_stpcpy(g_stpcpy(reader->location.table_path, "legend '"), symbol), "'");
    if (lua_getfield(lua, map->legend, symbol) != LUA_TNIL)
        return;
    lua_pop(lua, 1);
    if (lua_getfield(lua, map->default_legend, symbol) == LUA_TNIL)
        reader_fail_at(reader, column, row,
                       lua_pushfstring(lua, "'%s' is not in the legend", symbol));
}

Vec3 symbol_map_find_position(LevelReader *reader, gunichar symbol) {
    SymbolMap *map = reader->symbol_map;
    const gunichar *first = g_hash_table_lookup(map->first_cells, GUINT_TO_POINTER(symbol));
    if (!first)
        sandbox_raise_error(reader->lua, "%s is not on the map",
                            lua_pushfstring(reader->lua, "'%U'", (long)symbol));
    int cell = (int)(first - map->symbols);
    return cell_get_center(cell % reader->level->column_count, cell / reader->level->column_count);
}

bool symbol_map_is_outside(const LevelReader *reader, int column, int row) {
    const Level *level = reader->level;
    return column < 0 || row < 0 || column >= level->column_count || row >= level->row_count ||
           reader->symbol_map->symbols[row * level->column_count + column] == OUTSIDE_SYMBOL;
}

int symbol_map_find_line(const SymbolMap *map, char **lines, int map_row) {
    g_auto(GStrv) rows = g_strsplit(map->text, "\n", LEVEL_MAX_SIDE + 2);
    for (int start = 0; lines[start]; start++) {
        int row = 0;
        while (row <= LEVEL_MAX_SIDE && rows[row] && lines[start + row] &&
               strstr(lines[start + row], rows[row]))
            row++;
        if (row > LEVEL_MAX_SIDE || !rows[row])
            return start + map_row + 1;
    }
    return 0;
}
