/* The player's equipment. */
#pragma once

#include "world/world_state.h"

void gear_tick(World *world, const Actions *actions);
