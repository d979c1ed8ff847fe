/* A light's shadow map: a top-down polar map of occlusion by walls, doors and props. */
#pragma once

#include "render/shading/level_maps.h"

constexpr int SHADOW_ANGLES = 256;
constexpr int SHADOW_RINGS = 48;
constexpr int SHADOW_STRIDE = SHADOW_ANGLES + 2;
constexpr int SHADOW_MAX_SPAN = 35; /* cells across the largest light, with a margin */

typedef struct {
    uint8_t height;     /* props shadow everything below it; in HEIGHT_STEP units */
    uint8_t visibility; /* 0 behind a wall, 255 if unoccluded */
} ShadowTexel;

typedef struct {
    int cell;
    float bounce;   /* the fraction of the light that arrives indirectly */
    bool is_direct; /* part of the cell may be lit directly */
} LitCell;

/* Rings extend to the light's radius. Angles are diamond angles, which need no trigonometry. */
typedef struct {
    ShadowTexel texels[SHADOW_RINGS + 1][SHADOW_STRIDE];
    LitCell cells[SHADOW_MAX_SPAN * SHADOW_MAX_SPAN];
    int cell_count;
} ShadowMap;

/* `door_fractions` is each door's open fraction. */
void shadow_map_render(ShadowMap *map, const LevelMaps *maps, const float *door_fractions,
                       V3 position, float radius);
