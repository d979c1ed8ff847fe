/* A bilinear texture sampler for texels of eight signed bytes, 2 * LANES samples at a time. */
#pragma once

#include "simd/arithmetic.h"
#include "simd/gather.h"

constexpr int TEXEL_CHANNELS = 8;
constexpr int TEXEL_ZERO = -128 * 128;

/* Texel indices, and the weights of the upper and lower texel pairs, which sum to 128. */
typedef struct {
    int32_t index[2][LANES];
    vs upper, lower;
} texture_taps;

/* The low 16 bits of each lane, in the order of vs_pack. */
INLINE vus vus_pack_truncated(vi a, vi b) {
    return (vus)vs_pack((vi)((vu)a << 16) >> 16, (vi)((vu)b << 16) >> 16);
}

/* The inverse of vs_pack: its first or second operand, sign-extended. */
INLINE vi vs_widen(vs packed, int half) {
    return (vi)(half ? vus_zip_high : vus_zip_low)((vus)packed, (vus)packed) >> 16;
}

/* `u` and `v` are 0 at the center of the first texel, and wrap at 65536. The texture is stored with
 * one extra column and one extra row. */
INLINE void texture_taps_set(texture_taps *taps, vus u, vus v, int width, int height) {
    vus columns = vus_splat((uint16_t)width), rows = vus_splat((uint16_t)height);
    vus x = vus_multiply_high(u, columns), y = vus_multiply_high(v, rows);
    vi_store(taps->index[0], vs_dot((vs)vus_zip_low(x, y), vs_pairs(1, width + 1)));
    vi_store(taps->index[1], vs_dot((vs)vus_zip_high(x, y), vs_pairs(1, width + 1)));
    vus right = u * columns >> 9, down = v * rows >> 9, corner = right * down >> 7;
    taps->upper = (vs)((128 - right - down + corner) | (right - corner) << 8);
    taps->lower = (vs)((down - corner) | corner << 8);
}

/* In each 128-bit block, the channels of two adjacent texels, weighted by 16-bit lane `sample` of
 * that block of `weights`. */
INLINE vs filter_texel_pair(const uint64_t *texels, const int32_t *index, vs weights, int sample) {
#if LANES == 4
    vb pair = vb_load(texels + index[0]);
    pair = vb_zip_low(pair, (vb)vq_zip_high((vq)pair, (vq)pair));
    return vb_dot((vb)vs_splat(weights[sample]), (vs)pair);
#else
    __m256i low =
        _mm256_loadu2_m128i((const void *)(texels + index[4]), (const void *)(texels + index[0]));
#if LANES == 16
    vb pair = (vb)JOIN_HALVES(low, _mm256_loadu2_m128i((const void *)(texels + index[12]),
                                                       (const void *)(texels + index[8])));
#else
    vb pair = (vb)low;
#endif
    pair = vb_shuffle(pair, (vb)vu_blocks(0x09010800, 0x0B030A02, 0x0D050C04, 0x0F070E06));
    return vb_dot(vb_shuffle((vb)weights, (vb)vus_splat(0x0100 + 0x0202 * sample)), (vs)pair);
#endif
}

/* Each output channel is 128 times its signed byte. */
INLINE void texture_taps_fetch(const texture_taps *taps, const uint64_t *texels, int width,
                               vs channels[TEXEL_CHANNELS]) {
    RELOAD_FROM_MEMORY(taps);
    const uint64_t *below = texels + width + 1;
    vus samples[8];
    vu pairs[8];
    vq quads[8];
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++) {
        const int32_t *index = &taps->index[i / 4][i % 4];
        samples[i] = (vus)(filter_texel_pair(texels, index, taps->upper, i) +
                           filter_texel_pair(below, index, taps->lower, i));
    }
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        pairs[i] = (vu)vus_zip_low(samples[2 * i], samples[2 * i + 1]);
        pairs[4 + i] = (vu)vus_zip_high(samples[2 * i], samples[2 * i + 1]);
    }
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        int to = i / 2 * 4 + i % 2;
        quads[to] = (vq)vu_zip_low(pairs[2 * i], pairs[2 * i + 1]);
        quads[to + 2] = (vq)vu_zip_high(pairs[2 * i], pairs[2 * i + 1]);
    }
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        channels[2 * i] = (vs)vq_zip_low(quads[2 * i], quads[2 * i + 1]);
        channels[2 * i + 1] = (vs)vq_zip_high(quads[2 * i], quads[2 * i + 1]);
    }
}
