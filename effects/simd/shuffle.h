/* SIMD shuffles. Zips and packs work within 128-bit blocks, as on x86. A pack inverts a pair of
 * zips at any vector width, so code that uses both is independent of the intermediate order. */
#pragma once

#include "simd/intrinsics.h"
#include "simd/scalar_math.h"

/* TYPE_zip_low(a, b) interleaves the low halves of each block of a and b; _zip_high, the high. */
#define DEFINE_ZIPS(type, bits, per_block)                                                         \
    INLINE type type##_zip_low(type a, type b) {                                                   \
        NATIVE(type, X86_INT(unpacklo_epi##bits, a, b), NEON_ZIP(1, bits, a, b),                   \
               (i % 2 ? b : a)[i / 2]);                                                            \
    }                                                                                              \
    INLINE type type##_zip_high(type a, type b) {                                                  \
        NATIVE(type, X86_INT(unpackhi_epi##bits, a, b), NEON_ZIP(2, bits, a, b),                   \
               (i % 2 ? b : a)[((per_block) + i) / 2]);                                            \
    }
#define NEON_ZIP(half, bits, a, b) vzip##half##q_u##bits(a, b)
DEFINE_ZIPS(vb, 8, 16)
DEFINE_ZIPS(vus, 16, 8)
DEFINE_ZIPS(vu, 32, 4)
DEFINE_ZIPS(vq, 64, 2)

/* In each block, the even lanes of a and then of b. */
INLINE vu vu_unzip_even(vu a, vu b) {
    NATIVE(vu, X86(shuffle_ps)((vf)a, (vf)b, 0x88), vuzp1q_u32(a, b), (i < 2 ? a : b)[i % 2 * 2]);
}

INLINE vu vu_unzip_odd(vu a, vu b) {
    NATIVE(vu, X86(shuffle_ps)((vf)a, (vf)b, 0xDD), vuzp2q_u32(a, b),
           (i < 2 ? a : b)[i % 2 * 2 + 1]);
}

/* In each block, a's values and then b's, saturated to the narrower type. */
INLINE vb vb_pack(vs a, vs b) {
    NATIVE(vb, X86_INT(packus_epi16, a, b), vqmovun_high_s16(vqmovun_s16(a), b),
           ng_clamp((i < 8 ? a : b)[i % 8], 0, 255));
}

INLINE vs vs_pack(vi a, vi b) {
    NATIVE(vs, X86_INT(packs_epi32, a, b), vqmovn_high_s32(vqmovn_s32(a), b),
           ng_clamp((i < 4 ? a : b)[i % 4], INT16_MIN, INT16_MAX));
}

/* Byte i is byte control[i], from 0 to 15, of the same block. Slow on SSE2. */
INLINE vb vb_shuffle(vb bytes, vb control) {
    NATIVE(vb, SSE2_OR(BY_LANE(vb, bytes[control[i]]), X86_INT(shuffle_epi8, bytes, control)),
           vqtbl1q_u8(bytes, control), bytes[control[i]]);
}

/* Lane i is lane index[i], from 0 to LANES - 1, of the whole vector. */
INLINE vu vu_permute(vu lanes, vi index) {
    NATIVE(vu,
           BY_WIDTH(BY_LANE(vu, lanes[index[i]]), X86_INT(permutevar8x32_epi32, lanes, index),
                    X86_INT(permutexvar_epi32, index, lanes)),
           vqtbl1q_u8((vb)lanes, (vb)(index * 0x04040404 + 0x03020100)), lanes[index[i]]);
}

#if LANES == 16
#define EVEN_QUADS 0, 2, 4, 6, 8, 10, 12, 14
#define ODD_QUADS 1, 3, 5, 7, 9, 11, 13, 15
#define FIRST_QUADS 0, 8, 1, 9, 2, 10, 3, 11
#define SECOND_QUADS 4, 12, 5, 13, 6, 14, 7, 15
#elif LANES == 8
#define EVEN_QUADS 0, 2, 4, 6
#define ODD_QUADS 1, 3, 5, 7
#define FIRST_QUADS 0, 4, 1, 5
#define SECOND_QUADS 2, 6, 3, 7
#else
#define EVEN_QUADS 0, 2
#define ODD_QUADS 1, 3
#define FIRST_QUADS 0, 2
#define SECOND_QUADS 1, 3
#endif

/* Deinterleaves or interleaves the 64-bit elements of two whole vectors. */
INLINE vq vq_even(vq a, vq b) {
    return __builtin_shufflevector(a, b, EVEN_QUADS);
}

INLINE vq vq_odd(vq a, vq b) {
    return __builtin_shufflevector(a, b, ODD_QUADS);
}

INLINE vq vq_interleave_low(vq even, vq odd) {
    return __builtin_shufflevector(even, odd, FIRST_QUADS);
}

INLINE vq vq_interleave_high(vq even, vq odd) {
    return __builtin_shufflevector(even, odd, SECOND_QUADS);
}
