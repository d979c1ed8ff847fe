/* Top-down maps baked once per level: ambient occlusion, moon shadows, wetness and prop heights. */
#pragma once

#include "render/geometry/vector_math.h"
#include "render/shading/texture.h"
#include "world/level.h"

/* The channels of LevelMaps.map. */
enum {
    MAP_WALL_DISTANCE,  /* up to OCCLUSION_RADIUS */
    MAP_CONTACT_SHADOW, /* occlusion at the bases of props */
    MAP_SKY,            /* the visible fraction of the sky */
    MAP_MOON_SHADOW,    /* the height below which the moon is occluded */
    MAP_CEILING,        /* the ceiling's height */
    MAP_WETNESS,
    MAP_TINT /* low-frequency variation that hides texture repetition */
};

/* The range of ambient occlusion, in meters. */
constexpr float OCCLUSION_RADIUS = 0.8F;
/* The unit of 8-bit heights, in meters. */
constexpr float HEIGHT_STEP = 0.05F;
constexpr V3 MOON_DIRECTION = {0.82F, -0.38F, 0.428F};

constexpr int PROP_TEXELS_PER_METER = 8;

/* The shape of a prop in the height map, which casts its shadow. */
typedef enum : uint8_t { FOOTPRINT_NONE, FOOTPRINT_BOX, FOOTPRINT_ROUND } Footprint;

typedef struct {
    const Level *level;
    MipLevel map;           /* texel (0, 0) lies on the level's origin */
    float texels_per_meter; /* of `map` */
    uint8_t *prop_heights;
    int prop_map_width, prop_map_height;
} LevelMaps;

/* Borrows `level`. `footprints` is parallel to its props. */
LevelMaps *level_maps_create(const Level *level, const Footprint *footprints, ng_workers *workers);
/* Accepts nullptr. */
void level_maps_destroy(LevelMaps *maps);

/* The height of the shadow-casting prop at (x, y) in HEIGHT_STEP units, or 0. */
static inline int level_maps_get_prop_height(const LevelMaps *maps, float x, float y) {
    int column = (int)(x * PROP_TEXELS_PER_METER), row = (int)(y * PROP_TEXELS_PER_METER);
    bool is_inside = (unsigned)column < (unsigned)maps->prop_map_width &&
                     (unsigned)row < (unsigned)maps->prop_map_height;
    return is_inside ? maps->prop_heights[row * maps->prop_map_width + column] : 0;
}
