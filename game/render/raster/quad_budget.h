/* Bounds the rasterizer's work in one view. */
#pragma once

#include "render/raster/bin_context.h"

/* Empties the bounds of the farthest quads until their count and overdraw are within budget. Half
 * of it is reserved for the first `level_quad_count`, so that props cannot evict walls. */
void quad_budget_apply(const ScreenQuadList *list, const Projection *projection,
                       int level_quad_count);
