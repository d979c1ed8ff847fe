/* Builds small worlds and drives them with input actions. */
#include "support/world_fixture.h"

#include "script/level_file.h"
#include "support/shell.h"

#include <check.h>

Level *world_fixture_load_level(const char *name) {
    g_autoptr(GError) error = nullptr;
    Level *level = level_file_load(name, nullptr, &error);
    if (!level)
        ck_abort_msg("%s", error->message);
    return level;
}

Level *world_fixture_create_level(const char *map, const char *fields) {
    g_autofree char *text = g_strdup_printf("return { map = [[\n%s]],\n%s }", map, fields);
    return world_fixture_load_level(scratch_write_file("fixture.lua", text));
}

World *world_fixture_create(const char *map, const char *fields) {
    g_autoptr(Level) level = world_fixture_create_level(map, fields);
    return world_create(level, 1);
}

void world_fixture_run_seconds(World *world, Actions actions, double seconds) {
    world_fixture_wait_for_event(world, actions, EVENT_COUNT, seconds);
}

void world_fixture_press_action(World *world, Action action) {
    world_tick(world, &(Actions){.pressed = ACTION_BIT(action)});
}

bool world_fixture_has_event(const World *world, EventKind event) {
    for (int i = 0; i < world->event_count; i++)
        if (world->events[i].kind == event)
            return true;
    return false;
}

double world_fixture_wait_for_event(World *world, Actions actions, EventKind event,
                                    double timeout_seconds) {
    for (int tick = 1; tick <= timeout_seconds * TICKS_PER_SECOND; tick++) {
        world_tick(world, &actions);
        if (world_fixture_has_event(world, event))
            return tick * TICK_SECONDS;
    }
    return -1;
}

void world_fixture_look_at(World *world, Vec3 target) {
    const Pose *eye = &world->player.pose;
    double units = (INT16_MAX - 1) / NG_PI;
    Actions actions = {.turn = (int16_t)(pose_get_bearing(eye, target) * units),
                       .pitch =
                           (int16_t)((vec_get_pitch(eye->position, target) - eye->pitch) * units)};
    world_tick(world, &actions);
}

void world_fixture_fire_at(World *world, Vec3 target) {
    world_fixture_look_at(world, target);
    world_fixture_run_seconds(world, HOLD(SCOPE), 0.25);
    world_tick(world,
               &(Actions){.held = ACTION_BIT(ACTION_SCOPE), .pressed = ACTION_BIT(ACTION_FIRE)});
}

Vec3 world_fixture_pick_free_position(const World *world, Collider collider, uint64_t seed) {
    const Level *level = world->level;
    for (uint64_t random_index = 0;; random_index += 2) {
        Vec3 position = {ng_random_unit(seed, random_index) * level->column_count * CELL_SIZE,
                         ng_random_unit(seed, random_index + 1) * level->row_count * CELL_SIZE,
                         1.6};
        if (collision_is_free(level, world->doors, collider, position))
            return position;
    }
}
