/* One frame's lights and fog volumes, with their shadow maps and bounce light. */
#pragma once

#include "render/geometry/visible_cells.h"
#include "render/shading/scene_light.h"

constexpr int MAX_FOG_VOLUMES = 256;
constexpr int LIGHT_MASK_BITS = 64;
constexpr int MAX_LIGHT_MASKS = MAX_LIGHTS / LIGHT_MASK_BITS;
/* The maximum radiance in Lighting.bounce. */
constexpr float BOUNCE_RANGE = 2.0F;

/* An axis-aligned box of steam or smoke. */
typedef struct {
    V3 low, high;
    Rgb color; /* premultiplied by the local light */
    float density;
    float rise_speed; /* meters per second */
} FogVolume;

typedef struct {
    GArray *lights;      /* of SceneLight */
    GArray *fog_volumes; /* of FogVolume */
    /* Per visible cell, a bit for each light that may affect it. Light i is in mask i / 64. */
    uint64_t *cell_masks[MAX_LIGHT_MASKS];
    int mask_count;
    MipLevel bounce; /* square roots of RGB, at the corners of visible cells */

    const LevelMaps *maps;
    const VisibleCellSet *visible;
    const float *door_fractions;
    V3 eye;
    Rgb *cell_bounce;
    struct ShadowCache *shadows;
} Lighting;

/* Borrows `maps`. */
Lighting *lighting_create(const LevelMaps *maps);
/* Accepts nullptr. */
void lighting_destroy(Lighting *lighting);

/* Call these in order, with lighting_add_light once per light. */
void lighting_begin_frame(Lighting *lighting, const VisibleCellSet *visible,
                          const float *door_fractions, V3 eye);
void lighting_add_light(Lighting *lighting, Light light, float beam, float bounce);
void lighting_end_frame(Lighting *lighting);
/* Collects the visible volumes whose group is `powered`. Call it after lighting_end_frame. */
void lighting_collect_fog(Lighting *lighting, const bool powered[LEVEL_MAX_GROUPS]);
