/* Level validation: collision limits, spawn clearance and reachability of the objectives. */
#include "script/level/validation.h"

#include "world/collision_grid.h"
#include "world/goals.h"
#include "world/navigation_field.h"

[[noreturn]] static void fail_at_position(LevelReader *reader, Vec3 position, const char *cause) {
    reader_fail_at(reader, cell_from_coordinate(position.x), cell_from_coordinate(position.y),
                   cause);
}

/* Returns a message for the first unreachable objective and sets `position`, or returns nullptr. */
static const char *find_unreachable(const Level *level, Vec3 *position) {
    g_autoptr(NavigationField) field = navigation_field_create(level);
    navigation_field_fill_from_start(field);
    for (int i = 0; i < level->pickups.count; i++) {
        *position = level->pickups.items[i].position;
        if (level->pickups.items[i].kind == PICKUP_CORE &&
            !navigation_field_is_reachable(field, *position, PICKUP_DISTANCE))
            return "this core cannot be reached from the start";
    }
    *position = level->exit.position;
    if (level->has_exit && !navigation_field_is_reachable(field, *position, PICKUP_DISTANCE))
        return "the exit cannot be reached from the start";
    return nullptr;
}

/* Returns the name of a lock group that has no device, which suggests a typo, or nullptr. */
static const char *find_lock_without_device(const Level *level) {
    bool has_device[LEVEL_MAX_GROUPS] = {};
    for (int i = 0; i < level->devices.count; i++)
        has_device[level->devices.items[i].group] = true;
    for (int group = GROUP_FIRST_NAMED; group < level->groups.count; group++)
        if (level->is_lock[group] && !has_device[group])
            return level->groups.items[group];
    return nullptr;
}

static void check_prop_density(LevelReader *reader) {
    const Level *level = reader->level;
    const int *offsets = level->collision_grid.cell_offsets;
    for (int cell = 0; cell < level->column_count * level->row_count; cell++)
        if (offsets[cell + 1] - offsets[cell] > COLLISION_MAX_CELL_BOXES)
            reader_fail_at(reader, cell % level->column_count, cell / level->column_count,
                           lua_pushfstring(reader->lua,
                                           "at most %d solid props can overlap one cell, not %d; "
                                           "give some of them solid = false",
                                           COLLISION_MAX_CELL_BOXES,
                                           offsets[cell + 1] - offsets[cell]));
}

static bool is_obstructed(const Level *level, Collider collider, Vec3 position) {
    return level_get_cell_at(level, position)->kind != CELL_OPEN ||
           !collision_is_free(level, nullptr, collider, position);
}

void validate_level(LevelReader *reader) {
    Level *level = reader->level;
    if (!collision_grid_build(level))
        sandbox_raise_error(reader->lua, "solid props can cover at most %d cells in all",
                            COLLISION_MAX_BOXES);
    check_prop_density(reader);
    if (!level->has_start)
        sandbox_raise_error(reader->lua, "the map has no start; mark it with '@'");
    if (!level->has_exit && level_count_cores(level) > 0)
        sandbox_raise_error(reader->lua, "the map has cores but no exit; mark it with 'X'");
    if (is_obstructed(level, PLAYER_COLLIDER, level->start.position))
        fail_at_position(reader, level->start.position, "the start position is obstructed");

    for (int i = 0; i < level->waypoints.count; i++) {
        Vec3 position = level->waypoints.items[i].position;
        if (is_obstructed(level, DRONE_COLLIDER, position))
            fail_at_position(reader, position, "a drone's route has an obstructed waypoint");
    }
    for (int i = 0; i < level->cameras.count; i++)
        if (level_get_cell_at(level, level->cameras.items[i].pose.position)->kind == CELL_WALL)
            fail_at_position(reader, level->cameras.items[i].pose.position,
                             "this camera is inside a wall");
    Vec3 position;
    const char *cause = find_unreachable(level, &position);
    const char *lock = cause ? find_lock_without_device(level) : nullptr;
    if (lock)
        cause =
            lua_pushfstring(reader->lua, "%s, and no device switches the lock '%s'", cause, lock);
    if (cause)
        fail_at_position(reader, position, cause);
}
