/* Lane-wise SIMD arithmetic beyond C's operators, bit-identical on every instruction set. */
#pragma once

#include "simd/intrinsics.h"
#include "simd/scalar_math.h"

/* A mask is the result of a comparison: all ones or all zeros in each lane. */
INLINE vi vi_select(vi mask, vi if_true, vi if_false) {
    return (mask & if_true) | (~mask & if_false);
}

INLINE vf vf_select(vi mask, vf if_true, vf if_false) {
    return (vf)vi_select(mask, (vi)if_true, (vi)if_false);
}

/* Bit i of the result is set if lane i of `mask` is. */
INLINE uint32_t vi_movemask(vi mask) {
#if defined(__x86_64__)
    return BY_WIDTH(_mm_movemask_ps((vf)mask), _mm256_movemask_ps((vf)mask),
                    _mm512_movepi32_mask((x86_int)mask));
#else
    return (mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8);
#endif
}

/* Whether any lane of a mask is set. */
INLINE bool vi_any(vi mask) {
#if defined(__x86_64__)
    return vi_movemask(mask) != 0;
#else
    return (((vq)mask)[0] | ((vq)mask)[1]) != 0;
#endif
}

/* ---- Floats ---- */

/* If either operand is NaN, min and max return `b`. */
INLINE vf vf_min(vf a, vf b) {
    NATIVE(vf, X86(min_ps)(a, b), vf_select(a < b, a, b), a[i] < b[i] ? a[i] : b[i]);
}

INLINE vf vf_max(vf a, vf b) {
    NATIVE(vf, X86(max_ps)(a, b), vf_select(a > b, a, b), a[i] > b[i] ? a[i] : b[i]);
}

/* NaN becomes `low`. */
INLINE vf vf_clamp(vf x, float low, float high) {
    return vf_min(vf_max(x, vf_splat(low)), vf_splat(high));
}

INLINE vf vf_abs(vf x) {
    return (vf)((vi)x & INT32_MAX);
}

INLINE vf vf_sqrt(vf x) {
    NATIVE(vf, X86(sqrt_ps)(x), vsqrtq_f32(x), sqrtf(x[i]));
}

INLINE vf vf_from(vi x) {
    return __builtin_convertvector(x, vf);
}

/* Results for NaN and for values outside int32_t differ between CPUs, so clamp those first. */
INLINE vi vi_truncate(vf x) {
    NATIVE(vi, X86(cvttps_epi32)(x), vcvtq_s32_f32(x), (int32_t)x[i]);
}

INLINE vi vi_round(vf x) {
    NATIVE(vi, X86(cvtps_epi32)(x), vcvtnq_s32_f32(x), (int32_t)rintf(x[i]));
}

/* Floats of magnitude 2^23 or more are already integers. */
#define SSE2_TRUNC(x)                                                                              \
    vf_select(vf_abs(x) < 0x1p23F, (vf)((vi)vf_from(vi_truncate(x)) | ((vi)(x) & INT32_MIN)), x)

INLINE vf vf_trunc(vf x) {
    NATIVE(vf,
           BY_WIDTH(SSE2_TRUNC(x), _mm256_round_ps(x, _MM_FROUND_TO_ZERO | _MM_FROUND_NO_EXC),
                    _mm512_roundscale_ps(x, _MM_FROUND_TO_ZERO | _MM_FROUND_NO_EXC)),
           vrndq_f32(x), truncf(x[i]));
}

INLINE vf vf_floor(vf x) {
    NATIVE(vf, SSE2_OR(vf_trunc(x) - (vf)((vf_trunc(x) > x) & (vi)vf_splat(1)), X86(floor_ps)(x)),
           vrndmq_f32(x), floorf(x[i]));
}

/* ---- 32-bit integers ---- */

INLINE vi vi_min(vi a, vi b) {
    NATIVE(vi, SSE2_OR(vi_select(a < b, a, b), X86_INT(min_epi32, a, b)), vminq_s32(a, b),
           ng_min(a[i], b[i]));
}

INLINE vi vi_max(vi a, vi b) {
    NATIVE(vi, SSE2_OR(vi_select(a > b, a, b), X86_INT(max_epi32, a, b)), vmaxq_s32(a, b),
           ng_max(a[i], b[i]));
}

/* In each lane, the sum of the products of its two 16-bit halves. */
INLINE vi vs_dot(vs a, vs b) {
    NATIVE(vi, X86_INT(madd_epi16, a, b),
           vpaddq_s32(vmull_s16(vget_low_s16(a), vget_low_s16(b)), vmull_high_s16(a, b)),
           a[2 * i] * b[2 * i] + a[2 * i + 1] * b[2 * i + 1]);
}

/* ---- 16-bit integers ---- */

INLINE vs vs_min(vs a, vs b) {
    NATIVE(vs, X86_INT(min_epi16, a, b), vminq_s16(a, b), ng_min(a[i], b[i]));
}

INLINE vs vs_max(vs a, vs b) {
    NATIVE(vs, X86_INT(max_epi16, a, b), vmaxq_s16(a, b), ng_max(a[i], b[i]));
}

INLINE vs vs_add_saturated(vs a, vs b) {
    NATIVE(vs, X86_INT(adds_epi16, a, b), vqaddq_s16(a, b),
           ng_clamp(a[i] + b[i], INT16_MIN, INT16_MAX));
}

/* a * b / 65536, rounded down. */
INLINE vus vus_multiply_high(vus a, vus b) {
    NATIVE(vus, X86_INT(mulhi_epu16, a, b),
           vuzp2q_u16((vus)vmull_u16(vget_low_u16(a), vget_low_u16(b)), (vus)vmull_high_u16(a, b)),
           (uint32_t)a[i] * b[i] >> 16);
}

#define SSE2_SCALE(a, b)                                                                           \
    (((vus)X86_INT(mulhi_epi16, a, b) << 1) + ((((vus)(a) * (vus)(b) >> 14) + 1) >> 1))

/* A Q15 multiply: a * b / 32768, rounded. At most one operand may be -32768. */
INLINE vs vs_scale(vs a, vs b) {
    NATIVE(vs, SSE2_OR(SSE2_SCALE(a, b), X86_INT(mulhrs_epi16, a, b)), vqrdmulhq_s16(a, b),
           (a[i] * b[i] + 0x4000) >> 15);
}

/* Interpolates from `a` to `b` by a Q15 weight. b - a must fit in 16 bits. */
INLINE vs vs_lerp(vs a, vs b, vs weight) {
    return a + vs_scale(b - a, weight);
}

/* ---- Bytes ---- */

INLINE vb vb_min(vb a, vb b) {
    NATIVE(vb, X86_INT(min_epu8, a, b), vminq_u8(a, b), ng_min(a[i], b[i]));
}

INLINE vb vb_max(vb a, vb b) {
    NATIVE(vb, X86_INT(max_epu8, a, b), vmaxq_u8(a, b), ng_max(a[i], b[i]));
}

INLINE vb vb_add_saturated(vb a, vb b) {
    NATIVE(vb, X86_INT(adds_epu8, a, b), vqaddq_u8(a, b), ng_min(a[i] + b[i], 255));
}

INLINE vb vb_subtract_saturated(vb a, vb b) {
    NATIVE(vb, X86_INT(subs_epu8, a, b), vqsubq_u8(a, b), ng_max(a[i] - b[i], 0));
}

/* (a + b) / 2, rounded up. */
INLINE vb vb_average(vb a, vb b) {
    NATIVE(vb, X86_INT(avg_epu8, a, b), vrhaddq_u8(a, b), (a[i] + b[i] + 1) >> 1);
}

/* In each 16-bit lane, the dot product of two unsigned bytes and two signed weights. It must
 * fit. */
INLINE vs vb_dot(vb bytes, vs weights) {
#if LANES > 4
    return (vs)X86_INT(maddubs_epi16, bytes, weights);
#else
    vs low_weights = (vs)((vus)weights << 8) >> 8;
    return (vs)((vus)bytes & 255) * low_weights + (vs)((vus)bytes >> 8) * (weights >> 8);
#endif
}

/* Broadcasts two signed weights to every 16-bit lane, for vb_dot. */
INLINE vs vb_weights(int first, int second) {
    return (vs)vus_splat((uint8_t)first | (uint8_t)second << 8);
}
