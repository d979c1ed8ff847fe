/* Queries of steam, smoke and coolant volumes. */
#pragma once

#include "world/world_state.h"

/* Returns the coverage of `position` by powered volumes of `kind`, 0 to 1. */
double volumes_get_coverage(const World *world, VolumeKind kind, Vec3 position);
/* Returns the fraction of light that steam and smoke transmit along the segment. */
double volumes_get_transmittance(const World *world, Vec3 from, Vec3 to);
