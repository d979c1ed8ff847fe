/* Column sums with 32 bits per channel, for box filters. */
#pragma once

#include "passes/shared/effect.h"

typedef uint32_t pixel_sum __attribute__((vector_size(16)));

constexpr int SUMS_PER_VECTOR = LANES / 4;

/* Loads SUMS_PER_VECTOR pixels, widened to 32 bits per channel. */
INLINE vu load_pixel_sums(const uint32_t *pixels) {
    return (vu)vi_load_bytes((const uint8_t *)pixels);
}

/* Sets each column's sum to that of input rows [begin, end), clamped to the frame. */
INLINE void sum_columns(pixel_sum *sums, const ng_job *job, int begin, int end) {
    constexpr int BATCH_ROWS = 4;
    const int width = job->width;
    for (int y = begin; y < end; y += BATCH_ROWS) {
        const uint32_t *rows[BATCH_ROWS];
        for (int i = 0; i < BATCH_ROWS; i++)
            rows[i] = get_input_row(job, y + i);
        for (int x = 0; x < width; x += SUMS_PER_VECTOR) {
            vu sum = y > begin ? vu_load(sums + x) : (vu){};
#pragma GCC unroll 4
            for (int i = 0; i < BATCH_ROWS; i++)
                sum += y + i < end ? load_pixel_sums(rows[i] + x) : (vu){};
            vu_store(sums + x, sum);
        }
    }
}

/* LANES opaque pixels from (sums - base) * scale. `base` may be null. */
INLINE vu pixels_from_sums(const pixel_sum *sums, const pixel_sum *base, float scale) {
    vi means[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        vu sum = vu_load(sums + i * SUMS_PER_VECTOR) -
                 (base ? vu_load(base + i * SUMS_PER_VECTOR) : (vu){});
        means[i] = vi_round(vf_from((vi)sum) * scale);
    }
    vu packed = (vu)vb_pack(vs_pack(means[0], means[1]), vs_pack(means[2], means[3]));
    if (SUMS_PER_VECTOR > 1)
        packed = vu_permute(packed, vi_iota() % SUMS_PER_VECTOR * 4 + vi_iota() / SUMS_PER_VECTOR);
    return packed | OPAQUE;
}
