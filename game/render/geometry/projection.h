/* Perspective projection, its mirror image in the floor, and frustum culling. */
#pragma once

#include "render/geometry/vector_math.h"

/* In meters. The level is drawn up to VIEW_DISTANCE, and the skybox lies beyond it. */
constexpr float VIEW_DISTANCE = 110;
constexpr float SKY_DISTANCE = 1000;

/* Pixel (x, y) has the ray top_left_ray + x * step_x + y * step_y, with 1 along `forward`. */
typedef struct {
    V3 eye, forward;
    V3 top_left_ray, step_x, step_y;
    float focal_length; /* in pixels */
    int width, height;
} Projection;

Projection projection_create(Pose pose, double zoom, int width, int height);
/* `projection` mirrored in the floor, at a resolution of `width` by `height`. */
Projection projection_reflect(const Projection *projection, int width, int height);
/* Whether the sphere may intersect the frustum or its mirror image. */
bool projection_is_sphere_visible(const Projection *projection, V3 center, float radius);

static inline V3 projection_get_ray(const Projection *projection, float x, float y) {
    return v3_madd(v3_madd(projection->top_left_ray, projection->step_x, x), projection->step_y, y);
}
