/* Separable bilinear sampling: the source x depends only on the column and the source y only on the
 * row, so the horizontal taps are computed at most once per frame. */
#pragma once

#include "passes/shared/effect.h"

typedef struct {
    int32_t index[LANES];
    vi x_weights;
} column_taps;

/* Allocates `map_count` consecutive maps of `width` columns each. */
INLINE column_taps *column_map_allocate(ng_job *job, int width, int map_count) {
    return ng_pass_allocate(job, sizeof(column_taps) * map_count * (ng_pad_width(width) / LANES));
}

INLINE column_taps *column_map_select(column_taps *columns, int width, int map) {
    return columns + (ptrdiff_t)map * (ng_pad_width(width) / LANES);
}

INLINE void column_map_set(column_taps *columns, int x, vf coord, int source_width) {
    vi column = vi_truncate(vf_clamp(coord, 0, get_max_coord(source_width)));
    vi_store(columns[x / LANES].index, column >> COORD_BITS);
    columns[x / LANES].x_weights = make_x_weights(column);
}

/* Maps column x to first + x * step, in source pixels. */
INLINE void column_map_set_linear(column_taps *columns, int width, double first, double step,
                                  int source_width) {
    for (int x = 0; x < width; x += LANES)
        column_map_set(columns, x, coord_sequence(x) * (float)step + (float)(first * COORD_ONE),
                       source_width);
}

typedef struct {
    sampler rows;
    vwide y_weights;
} row_sampler;

/* A sampler for the two rows around `y`, which is in pixels. */
INLINE row_sampler row_sampler_create(const ng_image *image, double y) {
    int coord = (int)ng_clamp_double(y * COORD_ONE, 0, get_max_coord(image->height));
    sampler rows = sampler_create(image);
    rows.top += (coord >> COORD_BITS) * image->stride;
    rows.bottom += (coord >> COORD_BITS) * image->stride;
    return (row_sampler){rows, wide_splat(coord & (COORD_ONE - 1))};
}

/* The Q7 channels of pixels x, x + 1, ..., times -weight / 32768. */
INLINE vwide sample_columns_scaled(const row_sampler *source, const column_taps *columns, int x,
                                   int weight) {
    const column_taps *tap = &columns[(unsigned)x / LANES];
    return wide_scale(sample_negated(&source->rows, tap->index, wide_broadcast(tap->x_weights),
                                     source->y_weights),
                      wide_splat(weight));
}

INLINE vu sample_columns(const row_sampler *source, const column_taps *columns, int x) {
    return wide_pack(sample_columns_scaled(source, columns, x, -32768 / Q7_ONE));
}
