/* The fragment shader's state for one tile, in 16-bit lanes. Each step is a short loop over the
 * tile, because one long loop would stall on its dependency chain. Colors are square roots of
 * radiance in Q12, so that gamma-encoded texels multiply them directly. Fractions are Q15. */
#pragma once

#include "render/shading/shading_math.h"

constexpr int Q15_ONE = INT16_MAX;

typedef vs TileValues[TILE_VECTORS];

typedef struct {
    TileValues color[3];
    TileValues heat, glow; /* 4096 is full */
    TileValues depth;      /* in units of two depth plane steps */
} TileOutput;

typedef struct {
    const RenderView *view;
    const LightSamples *samples;
    int x, y;         /* of the tile */
    int upper, lower; /* sample indices of its left corners; each right one is the next */
    TileValues texel[TEXEL_CHANNELS]; /* color and gloss in Q15, the rest as fetched */
    TileOutput out;
} TileShader;

/* The bilinear weights of the pixel centers of a vector, in Q15. */
INLINE vs get_x_weights(void) {
    static const int16_t weights[] = {2048, 6144, 10240, 14336, 18432, 22528, 26624, 30720};
    return (vs)vu_blocks(load32(weights), load32(weights + 2), load32(weights + 4),
                         load32(weights + 6));
}

#define EIGHT_OF(weight) weight, weight, weight, weight, weight, weight, weight, weight

INLINE vs get_y_weights(int v) {
    static const int16_t weights[] = {EIGHT_OF(2048),  EIGHT_OF(6144),  EIGHT_OF(10240),
                                      EIGHT_OF(14336), EIGHT_OF(18432), EIGHT_OF(22528),
                                      EIGHT_OF(26624), EIGHT_OF(30720)};
    const int16_t *table = weights;
    /* An optimization barrier: otherwise the compiler rebuilds each vector at every use. */
    __asm__("" : "+r"(table));
    return vs_load(table + v * VECTOR_ROWS * TILE_SIZE);
}

/* One channel, interpolated bilinearly over the tile. */
typedef struct {
    vs top, delta;
} TileInterpolant;

INLINE TileInterpolant interpolant_create(const TileShader *shader, int channel) {
    const uint32_t *upper = shader->samples->channels[channel] + shader->upper;
    const uint32_t *lower = shader->samples->channels[channel] + shader->lower;
    vs top = vs_lerp((vs)vu_splat(upper[0]), (vs)vu_splat(upper[1]), get_x_weights());
    return (TileInterpolant){
        top, vs_lerp((vs)vu_splat(lower[0]), (vs)vu_splat(lower[1]), get_x_weights()) - top};
}

INLINE vs interpolate(TileInterpolant interpolant, int v) {
    return interpolant.top + vs_scale(interpolant.delta, get_y_weights(v));
}

/* Whether a non-negative channel is at least `threshold`, a power of two, at any corner. */
INLINE bool is_channel_above(const TileShader *shader, int channel, uint16_t threshold) {
    const uint32_t *values = shader->samples->channels[channel];
    uint64_t corners = load64(values + shader->upper) | load64(values + shader->lower);
    return (uint16_t)(corners | corners >> 32) >= threshold;
}

/* Fills shader->out, before the tone curve. */
void tile_shader_run(TileShader *shader, const ScreenQuad *quad, const TileFragment *fragment)
    NG_PER_ISA(tile_shader_run);
/* Shades and resolves every fragment of the batch into view->frame. */
void bin_shade_tiles(const BinContext *bin, const LightSamples *samples, const RenderView *view)
    NG_PER_ISA(bin_shade_tiles);
