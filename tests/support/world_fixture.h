/* A test fixture of small worlds, for testing one rule at a time. */
#pragma once

#include "world/collision_grid.h"
#include "world/state.h"

#define HOLD(name) ((Actions){.held = ACTION_BIT(ACTION_##name)})
#define HOLD_BOTH(first, second)                                                                   \
    ((Actions){.held = ACTION_BIT(ACTION_##first) | ACTION_BIT(ACTION_##second)})
#define IDLE ((Actions){})

/* Loads a level by name or path, or fails the test. */
Level *world_fixture_load_level(const char *name);
/* Creates a level from `map`, with `fields` as the rest of its Lua table. */
Level *world_fixture_create_level(const char *map, const char *fields);
World *world_fixture_create(const char *map, const char *fields);

void world_fixture_run_seconds(World *world, Actions actions, double seconds);
/* Runs one tick with `action` pressed. */
void world_fixture_press_action(World *world, Action action);
/* Ticks until `event` and returns the elapsed seconds, or -1 after timeout_seconds. */
double world_fixture_wait_for_event(World *world, Actions actions, EventKind event,
                                    double timeout_seconds);
bool world_fixture_has_event(const World *world, EventKind event);
/* Turns the player toward `target`, using input actions. */
void world_fixture_look_at(World *world, Vec3 target);
/* Raises the scope and fires. */
void world_fixture_fire_at(World *world, Vec3 target);
/* Returns a random position at which `collider` is free. */
Vec3 world_fixture_pick_free_position(const World *world, Collider collider, uint64_t seed);
