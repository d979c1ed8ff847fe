/* Preserves the player's progress when a level is hot-reloaded. */
#pragma once

#include "world/world_state.h"

/* Copies the taken pickups, used devices, completed prompts and group power from `old`. */
void world_copy_progress(World *world, const World *old);
