/* Automatic doors: proximity triggers, locks and the sliding animation. */
#include "world/doors.h"

#include "world/event_queue.h"
#include "world/prompts.h"

constexpr double TRIGGER_DISTANCE = 2.7;
constexpr double DOORWAY_DISTANCE = 1.5; /* a locked door stays open while anyone is this close */
constexpr double OPEN_SECONDS = 0.4;
constexpr double CLOSE_SECONDS = 0.8;

static void trigger_doors(World *world, Vec3 position) {
    for (int row = cell_from_coordinate(position.y) - 1;
         row <= cell_from_coordinate(position.y) + 1; row++)
        for (int column = cell_from_coordinate(position.x) - 1;
             column <= cell_from_coordinate(position.x) + 1; column++) {
            const Cell *cell = level_get_cell(world->level, column, row);
            if (cell->kind != CELL_DOOR)
                continue;
            DoorState *door = &world->doors[cell->door];
            double distance = vec_distance_xy(position, cell_get_center(column, row));
            door->is_triggered |= door->is_locked
                                      ? door->open_fraction > 0 && distance < DOORWAY_DISTANCE
                                      : distance < TRIGGER_DISTANCE;
        }
}

static const char *get_unlock_hint(const Level *level, int lock_group) {
    static const char *const hints[] = {[DEVICE_SWITCH] = "Locked. A switch somewhere opens it.",
                                        [DEVICE_TERMINAL] =
                                            "Locked. A terminal somewhere opens it.",
                                        [DEVICE_JAMMER] = "Locked for as long as the jammer runs."};
    for (int i = 0; lock_group != GROUP_MAINS && i < level->devices.count; i++)
        if (level->devices.items[i].group == lock_group)
            return hints[level->devices.items[i].kind];
    return "Sealed.";
}

static void update_lock(World *world, const Door *door, DoorState *state, Vec3 position) {
    bool is_locked = door_is_locked(door, world->powered);
    if (state->is_locked && !is_locked)
        world_emit_event(world, EVENT_UNLOCK, position, 1);
    state->is_locked = is_locked;

    bool is_blocking =
        is_locked && vec_distance_xy(world->player.pose.position, position) < TRIGGER_DISTANCE;
    if (is_blocking && !state->is_lock_reported) {
        world_emit_event(world, EVENT_DOOR_LOCKED, position, 1);
        prompts_show_hint(world, get_unlock_hint(world->level, door->lock_group));
    }
    state->is_lock_reported = is_blocking;
}

void doors_tick(World *world) {
    const Level *level = world->level;
    trigger_doors(world, world->player.pose.position);
    for (int i = 0; i < level->patrols.count; i++)
        trigger_doors(world, world->drones[i].pose.position);

    for (int i = 0; i < level->doors.count; i++) {
        const Door *door = &level->doors.items[i];
        DoorState *state = &world->doors[i];
        Vec3 position = vec_with_z(cell_get_center(door->column, door->row), 1);
        update_lock(world, door, state, position);
        if (state->is_triggered != state->is_opening)
            world_emit_event(world, state->is_triggered ? EVENT_DOOR_OPEN : EVENT_DOOR_CLOSE,
                             position, 1);
        state->is_opening = state->is_triggered;
        state->is_triggered = false;
        state->previous_open_fraction = state->open_fraction;
        state->open_fraction =
            move_toward(state->open_fraction, state->is_opening,
                        TICK_SECONDS / (state->is_opening ? OPEN_SECONDS : CLOSE_SECONDS));
    }
}
