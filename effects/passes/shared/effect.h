/* The macros that define a built-in effect, and the helpers common to kernels. */
#pragma once

#include "core/asset.h"
#include "core/kernel.h"
#include "simd/sampler.h"
#include "simd/vector_math.h"

/* Entries of a parameter table. */
#define RANGED(kind, label, low, high, text, ...)                                                  \
    {.name = (label),                                                                              \
     .type = (kind),                                                                               \
     .initial = {__VA_ARGS__},                                                                     \
     .min = (low),                                                                                 \
     .max = (high),                                                                                \
     .help = (text)}
#define NUMBER(label, value, low, high, text) RANGED(NG_NUMBER, label, low, high, text, value)
#define INTEGER(label, value, low, high, text) RANGED(NG_INTEGER, label, low, high, text, value)
#define BOOLEAN(label, value, text) RANGED(NG_BOOLEAN, label, 0, 1, text, value)
#define COLOR(label, r, g, b, text) RANGED(NG_COLOR, label, 0, 1, text, r, g, b)
#define POINT(label, x, y, text) RANGED(NG_VEC2, label, 0, 1, text, x, y)
/* The first name is the default. */
#define CHOICE(label, names, text)                                                                 \
    {.name = (label), .type = NG_CHOICE, .choices = (names), .help = (text)}
#define IMAGE(label, built_in, text)                                                               \
    {.name = (label), .type = NG_FILE, .choices = (built_in), .help = (text)}

#define DECLARE_EFFECT(name) extern const ng_effect ng_##name NG_PER_ISA(ng_##name)

/* Defines an effect from the file's process_row. Further arguments initialize its ng_kernel. */
#define EFFECT(name, help, params, ...)                                                            \
    DECLARE_EFFECT(name);                                                                          \
    const ng_effect ng_##name = {#name, help, params, NG_COUNT(params),                            \
                                 &(const ng_kernel){.process_row = process_row, __VA_ARGS__}}

/* The image of a file parameter, or null for a built-in choice. */
INLINE const ng_image *get_param_image(const ng_job *job, int param) {
    const ng_asset *asset = job->values[param].asset;
    return asset ? &asset->image : nullptr;
}

/* The normalized u coordinates of the centers of pixels x, x + 1, ... */
INLINE vf get_u(int x, int width) {
    return (vf_sequence(x) + 0.5F) * (1.0F / (float)width);
}

INLINE float get_v(int y, int height) {
    return ((float)y + 0.5F) / (float)height;
}

/* Row y of the input, with clamp-to-edge addressing. */
INLINE const uint32_t *get_input_row(const ng_job *job, int y) {
    return ng_image_row(&job->input, ng_clamp(y, 0, job->height - 1));
}

/* Rounds a block size to whole pixels. Any size above 1 becomes at least 2. */
INLINE int get_block_side(double pixels) {
    return pixels <= 1 ? 1 : ng_max(ng_round(pixels), 2);
}

/* 32 random bits for each `x`, independent for each `key`. */
INLINE vu hash_with_key(vi x, uint32_t key) {
    return vu_hash((vu)x * 0x9E3779B1U ^ key);
}

/* The number of periods completed by `time` at `rate` Hz. The offset prevents rounding from
 * repeating a period when frames fall exactly on the boundaries. */
INLINE int64_t count_periods(double time, double rate) {
    return (int64_t)floor(time * rate + 0.00137);
}

/* A seed for ng_random that changes at `rate` Hz. */
INLINE uint64_t get_time_seed(const ng_job *job, double rate) {
    return ng_random(job->seed, count_periods(job->time, rate));
}
