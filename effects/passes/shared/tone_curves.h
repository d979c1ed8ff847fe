/* Tone curves: a 256-entry lookup table for each channel. */
#pragma once

#include "passes/shared/effect.h"

/* The red, green and blue entries are already shifted to their bit positions in a pixel. */
typedef struct {
    uint32_t levels[3][256];
} tone_curves;

/* `value` is clamped to 0..1. */
INLINE void tone_curves_set(tone_curves *tables, int channel, int level, double value) {
    uint32_t rounded = (uint32_t)ng_round(255 * ng_clamp_double(value, 0, 1));
    tables->levels[channel][level] = OPAQUE | rounded << (16 - 8 * channel);
}

/* `out` may alias `in`. A vector gather would also perform three scalar loads per pixel. */
INLINE void tone_curves_apply(const tone_curves *tables, const uint32_t *in, uint32_t *out,
                              int width) {
    for (int x = 0; x < width; x++) {
        uint32_t pixel = in[x];
        out[x] = tables->levels[0][pixel >> 16 & 255] | tables->levels[1][pixel >> 8 & 255] |
                 tables->levels[2][pixel & 255];
    }
}
