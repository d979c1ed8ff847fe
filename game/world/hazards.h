/* Environmental hazards and player damage. */
#pragma once

#include "world/world_state.h"

void hazards_tick(World *world);
/* Subtracts `damage` from the health and knocks the player away from `from`. */
void player_apply_damage(World *world, double damage, Vec3 from);
