/* The transitions of the drone's state machine. */
#pragma once

#include "world/world_state.h"

/* Enters `mode`, resets its timers, and emits the matching event if the mode changed. */
void drone_set_mode(World *world, Drone *drone, DroneMode mode);
void drone_start_search(World *world, Drone *drone, Vec3 position);
