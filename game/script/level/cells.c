/* Builds the level's cells from the map's symbols and legend entries. */
#include "script/level/cells.h"

#include "script/level/surfaces.h"
#include "script/level/symbol_map.h"

static void add_door(FieldReader *entry, Cell *cell) {
    LevelReader *reader = entry->reader;
    Door door = {reader->location.column, reader->location.row,
                 field_read_group(entry, "lock", -1)};
    if (door.lock_group == GROUP_ALARM || door.lock_group == GROUP_EXIT)
        sandbox_raise_error(reader->lua,
                            "a lock needs a group of the level's own, or \"mains\" to seal it");
    if (door.lock_group >= 0)
        reader->level->is_lock[door.lock_group] = true;
    reader_count_thing(reader);
    cell->door = (int16_t)reader->level->doors.count;
    LIST_APPEND(reader->level->doors, door);
}

/* Returns whether the entry specifies the cell's surfaces. */
static bool read_cell(LevelReader *reader, Cell *cell) {
    static const char *const kinds[] = {"open", "wall", "door", "window", "fence", nullptr};
    FieldReader entry = fields_open(reader, -1);
    int kind = field_read_enum(&entry, "cell", kinds, -1);
    cell->kind = kind < 0 ? CELL_OPEN : kind;
    if (kind == CELL_WALL)
        cell->wall = MATERIAL_NONE;
    if (kind > CELL_WALL)
        cell->panel = field_read_material(&entry, "panel", reader_intern_material(reader, "door"));
    if (kind == CELL_DOOR)
        add_door(&entry, cell);
    bool has_surfaces = read_surfaces(&entry, cell);
    fields_reject_unknown(&entry);
    return has_surfaces || kind == CELL_OPEN;
}

static int get_support_weight(const Level *level, int column, int row) {
    CellKind kind = level_get_cell(level, column, row)->kind;
    return kind == CELL_WALL ? 3 : kind == CELL_OPEN ? 0 : 2;
}

/* Checks that the cell is enclosed, and aligns its panel with the adjacent walls. */
static void validate_and_orient_cell(LevelReader *reader, int column, int row) {
    Level *level = reader->level;
    Cell *cell = &level->cells[row * level->column_count + column];
    if (symbol_map_is_outside(reader, column - 1, row) ||
        symbol_map_is_outside(reader, column + 1, row) ||
        symbol_map_is_outside(reader, column, row - 1) ||
        symbol_map_is_outside(reader, column, row + 1))
        reader_fail_at(reader, column, row, "the map is open to the outside here; it needs a wall");
    int weight_x =
        get_support_weight(level, column - 1, row) + get_support_weight(level, column + 1, row);
    int weight_y =
        get_support_weight(level, column, row - 1) + get_support_weight(level, column, row + 1);
    cell->panel_along_x = weight_x >= weight_y;
    if (cell->kind == CELL_DOOR && MAX(weight_x, weight_y) < 4)
        reader_fail_at(reader, column, row, "a door needs a wall on each side");
}

void read_cells(FieldReader *file) {
    LevelReader *reader = file->reader;
    Level *level = reader->level;
    lua_State *lua = reader->lua;
    Cell default_cell = {.wall = reader_intern_material(reader, "concrete"),
                         .floor = reader_intern_material(reader, "concrete"),
                         .ceiling = reader_intern_material(reader, "concrete"),
                         .panel = MATERIAL_NONE,
                         .door = -1,
                         .height = 3.2f};
    read_surfaces(file, &default_cell);
    level->height = default_cell.height;
    int count = level->column_count * level->row_count;
    level->cells = g_new(Cell, count);
    bool *has_surfaces = lua_newuserdatauv(lua, count, 0); /* collected even after an error */
    for (int i = 0; i < count; i++) {
        level->cells[i] = default_cell;
        symbol_map_push_legend_entry(reader, i % level->column_count, i / level->column_count);
        has_surfaces[i] = !reader_is_thing(lua) && read_cell(reader, &level->cells[i]);
        lua_pop(lua, 1);
    }
    for (int i = 0; i < count; i++)
        if (level->cells[i].kind != CELL_WALL)
            validate_and_orient_cell(reader, i % level->column_count, i / level->column_count);
    resolve_surfaces(file, has_surfaces);
}
