/* Automatic doors and their locks. */
#pragma once

#include "world/world_state.h"

void doors_tick(World *world);

static inline bool door_is_locked(const Door *door, const bool *powered) {
    return door->lock_group >= 0 && powered[door->lock_group];
}
