/* The potentially visible set (PVS) of map cells, for occlusion culling. */
#pragma once

#include "render/geometry/grid_traversal.h"
#include "render/geometry/projection.h"

typedef struct {
    const Level *level;
    int left, top, right, bottom;                  /* inclusive bounds of the visible cells */
    bool has_sky;                                  /* some visible cell has no ceiling */
    uint8_t flags[LEVEL_MAX_SIDE][LEVEL_MAX_SIDE]; /* nonzero if visible */
} VisibleCellSet;

/* `visible` is zeroed or from an earlier call. `door_fractions` is each door's open fraction. */
void visible_cells_update(VisibleCellSet *visible, const Level *level, const float *door_fractions,
                          const Projection *projection);
/* Whether a visible cell overlaps the box with these half extents around `center`. */
bool visible_cells_overlap_box(const VisibleCellSet *visible, V3 center, float extent_x,
                               float extent_y);
