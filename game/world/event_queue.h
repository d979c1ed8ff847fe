/* Appends to the current tick's event queue, world->events. */
#pragma once

#include "world/world_state.h"

void world_emit_event(World *world, EventKind kind, Vec3 position, double strength);
/* Emits an event at the player's position, with strength 1. */
void world_emit_player_event(World *world, EventKind kind);
