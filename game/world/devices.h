/* Switches, terminals and jammers. */
#pragma once

#include "world/world_state.h"

constexpr double USE_DISTANCE = 1.9;

/* Returns the index of the device that ACTION_USE would activate, or -1. */
int devices_find_usable(const World *world);
void devices_tick(World *world, const Actions *actions);
void devices_close_terminal(World *world);
/* Returns the strongest jamming field at the player, 0 to 1. */
double devices_get_jammer_strength(const World *world);

/* A point 0.1 m in front of the device, outside the wall that it is mounted on. */
static inline Vec3 device_get_use_position(const Device *device) {
    return vec_add(device->pose.position, vec_scale(vec_from_angles(device->pose.heading, 0), 0.1));
}

/* Whether using `device` would unlock a door. */
static inline bool device_can_unlock(const Level *level, const Device *device,
                                     const bool *powered) {
    return device->group != GROUP_MAINS && powered[device->group] && level->is_lock[device->group];
}
