/* Single-precision vector, basis and color math. */
#pragma once

#include "simd/scalar_math.h"
#include "world/light.h"

#include <string.h>

typedef struct {
    float x, y, z;
} V3;

/* Plain comparisons, which compile to one instruction where fminf and fmaxf are calls. */
static inline float minf(float a, float b) {
    return a < b ? a : b;
}

static inline float maxf(float a, float b) {
    return a > b ? a : b;
}

/* NaN becomes `low`. */
static inline float clampf(float x, float low, float high) {
    return minf(maxf(x, low), high);
}

static inline float saturate(float x) {
    return clampf(x, 0, 1);
}

static inline V3 v3(float x, float y, float z) {
    return (V3){x, y, z};
}

static inline V3 v3_from_vec(Vec3 a) {
    return (V3){(float)a.x, (float)a.y, (float)a.z};
}

static inline V3 v3_add(V3 a, V3 b) {
    return (V3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline V3 v3_sub(V3 a, V3 b) {
    return (V3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline V3 v3_scale(V3 a, float factor) {
    return (V3){a.x * factor, a.y * factor, a.z * factor};
}

/* Multiply-add: from + step * scale. */
static inline V3 v3_madd(V3 from, V3 step, float scale) {
    return v3_add(from, v3_scale(step, scale));
}

static inline float v3_dot(V3 a, V3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline V3 v3_cross(V3 a, V3 b) {
    return (V3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float v3_length(V3 a) {
    return sqrtf(v3_dot(a, a));
}

static inline V3 v3_normalize(V3 a) {
    return v3_scale(a, 1 / sqrtf(v3_dot(a, a) + 1e-20F));
}

static inline V3 v3_min(V3 a, V3 b) {
    return (V3){minf(a.x, b.x), minf(a.y, b.y), minf(a.z, b.z)};
}

static inline V3 v3_max(V3 a, V3 b) {
    return (V3){maxf(a.x, b.x), maxf(a.y, b.y), maxf(a.z, b.z)};
}

static inline V3 v3_flip_z(V3 a) {
    return (V3){a.x, a.y, -a.z};
}

typedef struct {
    V3 forward, right, up;
} Axes;

static inline Axes axes_from_angles(double heading, double pitch) {
    V3 forward = v3_from_vec(vec_from_angles(heading, pitch));
    V3 right = {(float)-ng_sin(heading), (float)ng_cos(heading), 0};
    return (Axes){forward, right, v3_cross(forward, right)};
}

static inline V3 axes_transform(const Axes *axes, V3 local) {
    V3 sum = v3_madd(v3_scale(axes->forward, local.x), axes->right, local.y);
    return v3_madd(sum, axes->up, local.z);
}

static inline Rgb color_scale(Rgb color, float factor) {
    return (Rgb){color.r * factor, color.g * factor, color.b * factor};
}

static inline Rgb color_add(Rgb a, Rgb b) {
    return (Rgb){a.r + b.r, a.g + b.g, a.b + b.b};
}
