/* Dart targeting and projectiles. */
#pragma once

#include "world/world_state.h"

typedef struct {
    int drone_index, lamp_index; /* at least one is -1 */
    Vec3 aim_point;
} DartTarget;

/* Returns the nearest target along the view direction, with aim assist. */
DartTarget darts_find_target(const World *world);
void darts_fire(World *world);
void darts_tick(World *world);
