/* Reads positions, regions, headings and poses. */
#include "script/level/placement.h"

#include "script/level/symbol_map.h"

constexpr double MAX_SHIFT = 64.0;
constexpr double MAX_Z = 32.0;

static const char *const side_names[] = {"north", "east", "south", "west", nullptr};
static const int step_x[] = {0, 1, 0, -1}, step_y[] = {-1, 0, 1, 0};
constexpr int SIDE_COUNT = 4;

static double get_side_heading(int side) {
    return (side - 1) * NG_PI / 2;
}

static bool is_in_bounds(const Level *level, Vec3 position) {
    return position.x >= 0 && position.y >= 0 && position.x < level->column_count * CELL_SIZE &&
           position.y < level->row_count * CELL_SIZE;
}

Vec3 field_parse_position(FieldReader *fields, const char *name) {
    LevelReader *reader = fields->reader;
    lua_State *lua = reader->lua;
    if (lua_type(lua, -1) == LUA_TSTRING) {
        const char *text = lua_tostring(lua, -1);
        if (g_utf8_validate(text, -1, nullptr) && g_utf8_strlen(text, -1) == 1)
            return symbol_map_find_position(reader, g_utf8_get_char(text));
    }
    if (!lua_istable(lua, -1) || lua_rawgeti(lua, -1, 1) != LUA_TNUMBER ||
        lua_rawgeti(lua, -2, 2) != LUA_TNUMBER)
        field_fail_invalid(fields, name, "{column, row} or one symbol of the map");
    double column = lua_tonumber(lua, -2), row = lua_tonumber(lua, -1);
    lua_pop(lua, 2);
    Vec3 position = {(column - 0.5) * CELL_SIZE, (row - 0.5) * CELL_SIZE, 0};
    if (!is_in_bounds(reader->level, position))
        sandbox_raise_error(
            lua, "%s: row %g, column %g is off the map, which has %d rows and %d columns", name,
            row, column, reader->level->row_count, reader->level->column_count);
    return position;
}

Vec3 field_read_position(FieldReader *fields, const char *name, const Vec3 *fallback) {
    if (!field_push(fields, name)) {
        if (!fallback)
            sandbox_raise_error(fields->reader->lua,
                                "missing position: expected %s = {column, row}", name);
        return *fallback;
    }
    Vec3 position = field_parse_position(fields, name);
    lua_pop(fields->reader->lua, 1);
    return position;
}

double field_read_heading(FieldReader *fields, const char *name, double fallback) {
    lua_State *lua = fields->reader->lua;
    if (!field_push(fields, name))
        return fallback;
    bool is_string = lua_type(lua, -1) == LUA_TSTRING;
    lua_pop(lua, 1);
    return is_string ? get_side_heading(field_read_enum(fields, name, side_names, 0))
                     : angle_wrap((field_read_number(fields, name, 0, -720, 720) - 90) * DEGREES);
}

Region field_read_region(FieldReader *fields) {
    Vec3 from = field_read_position(fields, "from", fields->cell_center);
    Vec3 to = field_read_position(fields, "to", &from);
    double half = CELL_SIZE / 2;
    return (Region){{fmin(from.x, to.x) - half, fmin(from.y, to.y) - half, 0},
                    {fmax(from.x, to.x) + half, fmax(from.y, to.y) + half, 0}};
}

Vec3 find_farthest_open_position(const Level *level, Vec3 position) {
    Vec3 farthest = position;
    for (int side = 0; side < SIDE_COUNT; side++) {
        Vec3 step = {step_x[side] * CELL_SIZE, step_y[side] * CELL_SIZE, 0}, end = position;
        while (level_get_cell_at(level, vec_add(end, step))->kind == CELL_OPEN)
            end = vec_add(end, step);
        if (vec_distance_xy(position, end) > vec_distance_xy(position, farthest))
            farthest = end;
    }
    return farthest;
}

static int find_wall_side(const Level *level, Vec3 position) {
    for (int side = 0; side < SIDE_COUNT; side++)
        if (level_is_wall(level, cell_from_coordinate(position.x) + step_x[side],
                          cell_from_coordinate(position.y) + step_y[side]))
            return side;
    return -1;
}

/* Moves `pose` to `gap` meters from one side of its cell, facing away from that side. */
static void snap_to_wall(Pose *pose, int side, double gap) {
    Vec3 center = cell_get_center(cell_from_coordinate(pose->position.x),
                                  cell_from_coordinate(pose->position.y));
    if (step_x[side])
        pose->position.x = center.x + step_x[side] * (CELL_SIZE / 2 - gap);
    else
        pose->position.y = center.y + step_y[side] * (CELL_SIZE / 2 - gap);
    pose->heading = get_side_heading((side + 2) % SIDE_COUNT);
}

Pose field_read_pose(FieldReader *fields, PoseDefaults defaults) {
    const Level *level = fields->reader->level;
    Pose pose = {.position = field_read_position(fields, "at", fields->cell_center)};
    const Cell *cell = level_get_cell_at(level, pose.position);
    bool snaps_to_wall = defaults.snaps_to_wall && !field_exists(fields, "facing");
    int side = field_read_enum(fields, "on", side_names,
                               snaps_to_wall ? find_wall_side(level, pose.position) : -1);
    if (side >= 0)
        snap_to_wall(&pose, side, defaults.wall_gap);
    else if (defaults.faces_open_space)
        pose.heading =
            vec_get_heading(pose.position, find_farthest_open_position(level, pose.position));

    double shift[2] = {0, 0};
    field_read_numbers(fields, "shift", shift, 2, -MAX_SHIFT, MAX_SHIFT);
    double z =
        defaults.hangs_from_ceiling && side < 0 ? cell->height - defaults.wall_gap : defaults.z;
    pose.position = (Vec3){pose.position.x + shift[0], pose.position.y + shift[1],
                           field_read_number(fields, "z", z, -1, MAX_Z)};
    if (!is_in_bounds(level, pose.position))
        sandbox_raise_error(fields->reader->lua, "shift moves the position off the map");
    pose.heading = field_read_heading(fields, "facing", pose.heading);
    pose.pitch = field_read_number(fields, "pitch", defaults.pitch, -90, 90) * DEGREES;
    return pose;
}
