/* A light as the shaders use it. */
#pragma once

#include "render/geometry/grid_traversal.h"
#include "render/shading/shadow_map.h"

/* Per-frame budgets. A light needs a shadow map to test whether it affects a visible cell. */
constexpr int MAX_LIGHTS = 512;
constexpr int MAX_SHADOW_MAPS = 2 * MAX_LIGHTS;

typedef struct {
    V3 position, direction;
    Rgb color; /* premultiplied by intensity */
    float radius;
    float cos_outer, cone_scale; /* a point light's cos_outer is below -1 */
    float beam;                  /* volumetric scattering strength */
    float bounce;                /* indirect light strength */
    const ShadowMap *shadow;
} SceneLight;

static inline SceneLight *get_scene_light(const GArray *lights, guint index) {
    return &g_array_index(lights, SceneLight, index);
}

static inline bool light_is_spot(const SceneLight *light) {
    return light->cos_outer >= -1;
}
