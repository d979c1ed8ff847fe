/* Pickups and the exit. */
#pragma once

#include "world/world_state.h"

constexpr double PICKUP_DISTANCE = 1.1;

void goals_tick(World *world);
