/* Creates a world and advances it in fixed ticks. */
#pragma once

#include "world/world_state.h"

/* Takes a reference to the level. */
World *world_create(const Level *level, uint64_t seed);
/* Accepts nullptr. */
void world_destroy(World *world);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(World, world_destroy)

/* After the outcome, the simulation continues but `actions` is ignored. */
void world_tick(World *world, const Actions *actions);
/* Hashes the state, to detect desynchronization between two runs. */
uint32_t world_get_checksum(const World *world);
/* Hot-reloads `level`. Preserves the player's position (or the nearest free one), equipment and
 * pickups, and resets drones and doors. */
void world_swap_level(World *world, const Level *level);
