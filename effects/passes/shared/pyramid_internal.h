/* Row storage for the blur pyramid. Texel i of a level is filtered from texels 2i - 3 to 2i of the
 * next finer level, where frame pixel x counts as texel x + FRAME_SHIFT. */
#pragma once

#include "passes/shared/pyramid.h"

/* Each row has PADDING texels on both sides, which repeat its end texels. */
constexpr int TEXELS_PER_VECTOR = LANES / 2;
constexpr int PADDING = 16;
constexpr int FRAME_SHIFT = 2;

typedef struct {
    pyramid *blur;
    int level;
} level_task;

/* A worker's scratch rows. Level 1 is by far the largest, so where possible it is streamed through
 * the ring buffer `recent` and never stored in full. */
typedef struct {
    uint64_t *first, *second;
    uint64_t *recent[4];
    uint32_t *buffers[4];
} pyramid_scratch;

static inline pyramid_scratch get_scratch_rows(const pyramid *blur, void *scratch) {
    ptrdiff_t stride = blur->levels[1].stride;
    uint64_t *rows = (uint64_t *)scratch + PADDING;
    pyramid_scratch result = {rows, rows + stride, {}, {}};
    for (int i = 0; i < 4; i++) {
        result.recent[i] = rows + (2 + i) * stride;
        result.buffers[i] = (uint32_t *)(rows + (6 + i) * stride);
    }
    return result;
}

static inline uint64_t *get_level_row(const pyramid_level *level, uint64_t *texels, int y) {
    return texels + ng_clamp(y, 0, level->height - 1) * level->stride + PADDING;
}

/* Allocates and fills the tables for PYRAMID_BORDER_ERODE. The levels must have their sizes. */
bool pyramid_allocate_border(pyramid *blur, ng_job *job) NG_PER_ISA(ng_pyramid_allocate_border);

static inline void pad_row(uint64_t *row, int width, uint64_t left, uint64_t right) {
    for (int i = 0; i < PADDING; i += TEXELS_PER_VECTOR) {
        vq_store(row - PADDING + i, vq_splat(left));
        vq_store(row + width + i, vq_splat(right));
    }
}

static inline void pad_row_clamped(uint64_t *row, int width) {
    pad_row(row, width, row[0], row[width - 1]);
}
