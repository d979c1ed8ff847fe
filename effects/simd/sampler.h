/* A bilinear image sampler with clamp-to-edge addressing. Process a span in short loops:
 * coordinates, then taps, then samples. The CPU overlaps many iterations of a short loop, whereas
 * one long loop stalls on each vector's dependency chain. */
#pragma once

#include "simd/gather.h"
#include "simd/pixels.h"
#include "simd/vector_math.h"

constexpr int SPAN = 128;

/* The number of vectors in the span that begins at `start`, in a row that ends at `end`. */
INLINE int count_span_vectors(int start, int end) {
    return (ng_min(SPAN, end - start) + LANES - 1) / LANES;
}

/* A coord is a position in pixels times COORD_ONE, with pixel centers at integers. */
constexpr int COORD_BITS = 15;
constexpr int COORD_ONE = 1 << COORD_BITS;

typedef struct {
    const uint32_t *top, *bottom;
    int32_t stride;
    float max_x, max_y;
} sampler;

typedef struct {
    int32_t index[LANES];
    vi x_weights, y_weights;
} taps;

/* Just below the last pixel center, so that the second pixel of a tap always exists. */
INLINE float get_max_coord(int size) {
    return (float)ng_max((size - 1) * COORD_ONE - 32, 0);
}

/* The image's stride must be at least two pixels. */
INLINE sampler sampler_create(const ng_image *image) {
    return (sampler){image->pixels, ng_image_row(image, image->height > 1), (int32_t)image->stride,
                     get_max_coord(image->width), get_max_coord(image->height)};
}

/* Converts a coordinate normalized to 0..1 over `size` pixels to a coord. */
INLINE vf coord_from_uv(vf uv, int size) {
    return uv * (float)(size * COORD_ONE) - 0.5F * COORD_ONE;
}

/* The coords of pixels x, x + 1, ... */
INLINE vf coord_sequence(int x) {
    return vf_from((vi_iota() + x) << COORD_BITS);
}

/* Weights for vb_dot, from the right pixel's Q7 weight. They are negated, because a signed byte
 * holds -128 but not 128. */
INLINE vi make_weight_pair(vus right) {
    return (vi)(right * 0xFF01 ^ 0x80);
}

INLINE vi make_x_weights(vi coord) {
    return make_weight_pair((vus)vs_scale((vs)(coord & (COORD_ONE - 1)), vs_splat(Q7_ONE)));
}

/* Accepts any coords, including NaN. */
INLINE void taps_set(taps *to, const sampler *source, vf x, vf y) {
    vi column = vi_truncate(vf_clamp(x, 0, source->max_x));
    vi row = vi_truncate(vf_clamp(y, 0, source->max_y));
    vi_store(to->index, (row >> COORD_BITS) * source->stride + (column >> COORD_BITS));
    to->x_weights = make_x_weights(column);
    to->y_weights = row & (COORD_ONE - 1);
}

/* Filters horizontally. Returns the negated Q7 channels of two pixels per 128-bit block. */
INLINE vs sample_row(const uint32_t *row, const int32_t *index, vs weights) {
    vb pairs = (vb)vu_gather_pairs(row, index);
#if LANES > 4
    vb interleave = (vb)vu_blocks(0x05010400, 0x07030602, 0x0D090C08, 0x0F0B0E0A);
    return vb_dot(vb_shuffle(pairs, interleave), weights);
#else
    vb left = (vb)vu_unzip_even((vu)pairs, (vu)pairs),
       right = (vb)vu_unzip_odd((vu)pairs, (vu)pairs);
    return vb_dot(vb_zip_low(left, right), weights);
#endif
}

/* Filters the upper and lower rows of each tap horizontally. Both rows are read for half the taps
 * at a time, so that their indices fit in registers. */
INLINE void sample_row_pair(const uint32_t *top, const uint32_t *bottom, const int32_t *index,
                            vwide x_weights, vwide *upper, vwide *lower) {
    /* A warp crosses rows, so the hardware prefetcher cannot predict the reads of later rows. */
    __builtin_prefetch(bottom + index[0] + 4 * (bottom - top));
    upper->low = sample_row(top, index, x_weights.low);
    lower->low = sample_row(bottom, index, x_weights.low);
    upper->high = sample_row(top, index + 2, x_weights.high);
    lower->high = sample_row(bottom, index + 2, x_weights.high);
}

INLINE vwide sample_negated(const sampler *source, const int32_t *index, vwide x_weights,
                            vwide y_weights) {
    vwide upper, lower;
    sample_row_pair(source->top, source->bottom, index, x_weights, &upper, &lower);
    return wide_lerp(upper, lower, y_weights);
}

/* The samples' Q7 channels, times -weight / 32768. */
INLINE vwide sample_scaled(const sampler *source, const taps *tap, int weight) {
    vwide negated = sample_negated(source, tap->index, wide_broadcast(tap->x_weights),
                                   wide_broadcast(tap->y_weights));
    return wide_scale(negated, wide_splat(weight));
}

INLINE vwide sample_q7(const sampler *source, const taps *tap) {
    return sample_scaled(source, tap, INT16_MIN);
}

INLINE vu sample_pixels(const sampler *source, const taps *tap) {
    return wide_pack(sample_scaled(source, tap, -32768 / Q7_ONE));
}

/* Pixels x, x + 1, ... of row y, with `image` stretched to `width` by `height`. */
INLINE vu sample_stretched(const ng_image *image, int x, int y, int width, int height) {
    const sampler source = sampler_create(image);
    taps tap;
    taps_set(&tap, &source, coord_from_uv((vf_sequence(x) + 0.5F) / (float)width, image->width),
             coord_from_uv(vf_splat(((float)y + 0.5F) / (float)height), image->height));
    return sample_pixels(&source, &tap);
}

/* The source coords of a span's pixels. */
typedef struct {
    vf x[SPAN / LANES], y[SPAN / LANES];
} span_coords;

/* Fills `count` vectors of opaque pixels. */
INLINE void sample_span(const ng_image *image, const span_coords *coords, int count,
                        uint32_t *out) {
    const sampler source = sampler_create(image);
    taps span[SPAN / LANES];
    for (int i = 0; i < count; i++)
        taps_set(&span[i], &source, coords->x[i], coords->y[i]);
    for (int i = 0; i < count; i++)
        pixels_store(out + i * LANES, sample_pixels(&source, &span[i]));
}
