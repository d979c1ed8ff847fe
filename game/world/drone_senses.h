/* Drone vision and hearing. */
#pragma once

#include "world/world_state.h"

/* Updates sees_player and suspicion, which may change the drone's mode. */
void drone_update_vision(World *world, Drone *drone);
/* Alerts the drones that can hear a noise at `position`. `loudness` is 0 to 1. */
void drones_report_noise(World *world, Vec3 position, double loudness);
