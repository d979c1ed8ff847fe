/* The built-in effects and row kernels of one instruction set. */
#pragma once

#include "simd/isa.h"

typedef struct {
    const ng_effect *const *effects;
    int effect_count;
    /* Both write opaque pixels up to ng_pad_width(width), and `out` may alias an input. */
    void (*copy_row)(uint32_t *out, const uint32_t *in, int width);
    void (*mix_row)(uint32_t *out, const uint32_t *from, const uint32_t *to, double mix, int width);
} ng_catalog;
