/* Precomputed white noise: each row reads one strip from a random offset. */
#pragma once

#include "passes/shared/effect.h"

constexpr int STRIP_OFFSET_COUNT = 2048;

INLINE int noise_strip_get_length(const ng_job *job, int side) {
    return ng_pad_width(job->width) + STRIP_OFFSET_COUNT * side;
}

/* Allocates 32 random bits per pixel, constant over each run of `side` pixels. */
INLINE uint32_t *noise_strip_allocate(ng_job *job, int side) {
    int length = noise_strip_get_length(job, side);
    uint32_t *strip = ng_pass_allocate(job, length * sizeof *strip);
    for (int x = 0; strip && x < length; x += LANES)
        vu_store(strip + x,
                 hash_with_key((vi_iota() + x) / side, (uint32_t)ng_random(job->seed, 0)));
    return strip;
}

/* The noise for row y, in square cells of `side` pixels. It changes at 60 Hz. */
INLINE const uint32_t *noise_strip_get_row(const uint32_t *strip, int side, const ng_job *job,
                                           int y) {
    return strip + ng_random(get_time_seed(job, 60), y / side) % STRIP_OFFSET_COUNT * side;
}
