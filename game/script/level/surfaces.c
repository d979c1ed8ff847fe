/* Resolves each cell's wall, floor and ceiling: legend, inheritance and areas. */
#include "script/level/surfaces.h"

#include "script/level/placement.h"

constexpr double MIN_CEILING_HEIGHT = 2.6;
constexpr double MAX_CEILING_HEIGHT = 12.0;
constexpr int MAX_AREAS = 1024;

bool read_surfaces(FieldReader *fields, Cell *cell) {
    static const char *const names[] = {"wall", "floor", "ceiling", "height", "wet"};
    bool has_any = false;
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        has_any |= field_exists(fields, names[i]);
    if (!has_any)
        return false;
    cell->wall = field_read_material(fields, "wall", cell->wall);
    cell->floor = field_read_material(fields, "floor", cell->floor);
    cell->ceiling = field_read_material(fields, "ceiling", cell->ceiling);
    cell->height =
        field_read_number(fields, "height", cell->height, MIN_CEILING_HEIGHT, MAX_CEILING_HEIGHT);
    cell->wet = field_read_number(fields, "wet", cell->wet, 0, 1);
    return true;
}

/* Copies the surfaces that are set in `from`. A door or window never gets a sky or a higher
 * ceiling. */
static void merge_surfaces(Cell *cell, const Cell *from) {
    bool has_lintel = cell->kind == CELL_DOOR || cell->kind == CELL_WINDOW;
    if (from->wall != MATERIAL_NONE)
        cell->wall = from->wall;
    if (from->floor != MATERIAL_NONE)
        cell->floor = from->floor;
    if (from->ceiling != MATERIAL_NONE && !(has_lintel && from->ceiling == MATERIAL_SKY))
        cell->ceiling = from->ceiling;
    if (from->height > 0 && !(has_lintel && from->height > cell->height))
        cell->height = from->height;
    if (from->wet >= 0)
        cell->wet = from->wet;
}

/* Cells without surfaces inherit the nearest open cell's, so a core in a yard is under the sky. */
static void flood_fill_surfaces(Level *level, bool *has_surfaces) {
    int count = level->column_count * level->row_count, queue_length = 0;
    int *queue = g_new(int, count);
    for (int i = 0; i < count; i++)
        if (has_surfaces[i] && level->cells[i].kind == CELL_OPEN)
            queue[queue_length++] = i;
    int neighbor_offsets[] = {-1, 1, -level->column_count, level->column_count};
    for (int head = 0; head < queue_length; head++)
        for (size_t side = 0; side < G_N_ELEMENTS(neighbor_offsets); side++) {
            int next = queue[head] + neighbor_offsets[side];
            Cell *cell = &level->cells[next];
            if (has_surfaces[next] || cell->kind == CELL_WALL)
                continue;
            has_surfaces[next] = true;
            merge_surfaces(cell, &level->cells[queue[head]]);
            if (cell->kind == CELL_OPEN)
                queue[queue_length++] = next;
        }
    g_free(queue);
}

static void apply_area(LevelReader *reader) {
    Level *level = reader->level;
    FieldReader area = fields_open(reader, -1);
    Region region = field_read_region(&area);
    Cell overrides = {
        .wall = MATERIAL_NONE, .floor = MATERIAL_NONE, .ceiling = MATERIAL_NONE, .wet = -1};
    read_surfaces(&area, &overrides);
    fields_reject_unknown(&area);
    double half = CELL_SIZE / 2;
    int last_row = MIN(cell_from_coordinate(region.high.y - half), level->row_count - 1);
    int last_column = MIN(cell_from_coordinate(region.high.x - half), level->column_count - 1);
    for (int row = cell_from_coordinate(region.low.y + half); row <= last_row; row++)
        for (int column = cell_from_coordinate(region.low.x + half); column <= last_column;
             column++)
            if (!level_is_wall(level, column, row))
                merge_surfaces(&level->cells[row * level->column_count + column], &overrides);
}

void resolve_surfaces(FieldReader *file, bool *has_surfaces) {
    LevelReader *reader = file->reader;
    lua_State *lua = reader->lua;
    flood_fill_surfaces(reader->level, has_surfaces);
    reader->location.column = reader->location.row = -1;
    reader->location.table_path[0] = '\0';
    if (!field_push(file, "areas"))
        return;
    if (!lua_istable(lua, -1) || lua_rawlen(lua, -1) > MAX_AREAS)
        field_fail_invalid(file, "areas", "a list of at most 1024 areas");
    g_strlcpy(reader->location.table_path, "areas", sizeof reader->location.table_path);
    for (int i = 1; i <= MAX_AREAS && reader_push_item(reader, i); i++) {
        g_snprintf(reader->location.table_path, sizeof reader->location.table_path, "areas[%d]", i);
        apply_area(reader);
        lua_pop(lua, 1);
        reader->location.table_path[strlen("areas")] = '\0';
    }
    lua_pop(lua, 1);
}
