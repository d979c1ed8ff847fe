/* Measures the light at the player. Both results are 0 to 1. */
#pragma once

#include "world/world_state.h"

double lighting_get_player_visibility(const World *world);
double lighting_get_player_glare(const World *world);
