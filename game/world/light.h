/* Light attenuation, used by the rules and the renderer so that the player's visibility matches
 * the image. Values are linear; 1 renders a white surface as white at exposure 1. */
#pragma once

#include "world/geometry.h"

typedef struct {
    float r, g, b;
} Rgb;

/* The range of a shadow map. */
constexpr float LIGHT_MAX_RADIUS = 30.0F;

/* A light at one instant. */
typedef struct {
    Vec3 position;
    Vec3 direction; /* of unit length */
    Rgb color;
    float intensity; /* 0 when off */
    float radius;    /* the attenuation reaches 0 here */
    /* Cosines of a spotlight's inner and outer cone angles; -1 and -2 for a point light. */
    float cos_inner, cos_outer;
} Light;

/* Macros, so that they accept floats and float vectors. `q` is distance^2 / radius^2, and `t` is
 * (cosine - cos_outer) / (cos_inner - cos_outer). The caller clamps both to 0..1. */
#define LIGHT_FALLOFF(q) ((1.0f - (q)) * (1.0f - (q)) / (1.0f + 6.0f * (q)))
#define LIGHT_CONE(t) ((t) * (t) * (3.0f - 2.0f * (t)))

/* The irradiance at `point`, before color, shadows and the surface's cosine term. */
static inline float light_get_irradiance(const Light *light, Vec3 point) {
    Vec3 ray = vec_sub(point, light->position);
    float distance_squared = (float)vec_dot(ray, ray);
    float q = distance_squared / (light->radius * light->radius);
    if (q >= 1)
        return 0;
    float cosine = (float)vec_dot(ray, light->direction) / sqrtf(distance_squared + 1e-6f);
    float t = (cosine - light->cos_outer) / (light->cos_inner - light->cos_outer);
    t = t < 0 ? 0 : t > 1 ? 1 : t;
    return light->intensity * LIGHT_FALLOFF(q) * LIGHT_CONE(t);
}

static inline float rgb_get_luminance(Rgb color) {
    return 0.3f * color.r + 0.55f * color.g + 0.15f * color.b;
}

/* Returns a spotlight with the outer cone angle `half_angle`, or a point light if that is 0. */
static inline Light light_create(Pose pose, Rgb color, double intensity, double radius,
                                 double half_angle) {
    return (Light){.position = pose.position,
                   .direction = vec_from_angles(pose.heading, pose.pitch),
                   .color = color,
                   .intensity = (float)intensity,
                   .radius = (float)radius,
                   .cos_inner = half_angle > 0 ? (float)ng_cos(0.55 * half_angle) : -1,
                   .cos_outer = half_angle > 0 ? (float)ng_cos(half_angle) : -2};
}
