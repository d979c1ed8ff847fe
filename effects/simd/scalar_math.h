/* Scalar math: min, max, clamp, rounding, wrapping and smoothstep. */
#pragma once

#include <math.h>

#include "nightglass.h"

#define NG_COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

static inline int ng_min(int a, int b) {
    return a < b ? a : b;
}

static inline int ng_max(int a, int b) {
    return a > b ? a : b;
}

static inline int ng_clamp(int x, int low, int high) {
    return ng_min(ng_max(x, low), high);
}

/* NaN becomes `low`. */
static inline double ng_clamp_double(double x, double low, double high) {
    return x > low ? (x < high ? x : high) : low;
}

/* Rounds to the nearest int. Defined for NaN and for any magnitude. */
static inline int ng_round(double x) {
    return (int)floor(ng_clamp_double(x, -2e9, 2e9) + 0.5);
}

static inline double ng_fract(double x) {
    return x - floor(x);
}

/* The Hermite curve 3t^2 - 2t^3, with `t` clamped to 0..1. */
static inline double ng_smoothstep(double t) {
    t = ng_clamp_double(t, 0, 1);
    return t * t * (3 - 2 * t);
}

static inline float ng_smoothstepf(float t) {
    t = t > 0 ? (t < 1 ? t : 1) : 0;
    return t * t * (3 - 2 * t);
}

/* The Euclidean remainder, from 0 to size - 1. */
static inline int ng_wrap(int64_t x, int size) {
    int modulo = (int)(x % size);
    return modulo < 0 ? modulo + size : modulo;
}
