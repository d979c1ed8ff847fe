/* The drone AI. */
#pragma once

#include "world/world_state.h"

Drone drone_create(const World *world, const Patrol *patrol);
void drones_tick(World *world);
