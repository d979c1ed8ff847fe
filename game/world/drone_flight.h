/* Drone locomotion. */
#pragma once

#include "world/world_state.h"

/* Follows a path to drone->goal. Returns true at the goal, or at the nearest reachable point. */
bool drone_fly_to_goal(World *world, Drone *drone, double speed);
void drone_hover(World *world, Drone *drone);
/* Turns toward `heading` at up to `speed` radians per second. */
void drone_turn_toward(Drone *drone, double heading, double speed);
