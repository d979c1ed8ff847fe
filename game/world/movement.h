/* Player orientation and movement. */
#pragma once

#include "world/world_state.h"

void player_update_orientation(World *world, const Actions *actions);
void player_update_position(World *world, const Actions *actions);
