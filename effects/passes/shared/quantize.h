/* Quantization of channels to evenly spaced levels. */
#pragma once

#include "passes/shared/effect.h"

/* `threshold`, from 0 to 254, is added before rounding down; 127 rounds to the nearest level. */
INLINE vs vs_quantize(vs channels, int levels, vs threshold) {
    vus scaled = (vus)channels * (uint16_t)(levels - 1) + (vus)threshold;
    vus level = vus_multiply_high(scaled, vus_splat(0x8081)) >> 7; /* scaled / 255, exactly */
    return (vs)((level * (uint16_t)((255 * 256 + (levels - 1) / 2) / (levels - 1)) + 128) >> 8);
}

INLINE vwide wide_quantize(vwide channels, int levels, vwide threshold) {
    return (vwide){vs_quantize(channels.low, levels, threshold.low),
                   vs_quantize(channels.high, levels, threshold.high)};
}
