/* SIMD exponentials, logarithms and trigonometry, bit-identical on every instruction set. CPUs
 * differ in the sign and payload of a NaN, so no result depends on either. */
#pragma once

#include <float.h>

#include "simd/vector_math.h"

constexpr int MANTISSA_BITS = 23;
constexpr int EXPONENT_BIAS = 127;

INLINE vf vf_fract(vf x) {
    return x - vf_floor(x);
}

INLINE vf vf_negate_where(vi mask, vf x) {
    return (vf)((vi)x ^ (mask & INT32_MIN));
}

/* cos(2 pi turns), within 1e-6 and at most 1. A third faster than vf_sin_turns. */
INLINE vf vf_fast_cos_turns(vf turns) {
    vf x = vf_abs(vf_fract(turns) - 0.5F) - 0.25F, q = x * x;
    return x * (6.28316404F + q * (-41.3371424F + q * (81.3407689F + q * -70.9934333F)));
}

/* The relative error is below 2e-7. Returns 0 from -126.5 down, and infinity from 127.5 up. */
INLINE vf vf_exp2(vf x) {
    /* Adding this puts the biased integer part in the low mantissa bits. */
    const float rounder = 0x1.8p23F + EXPONENT_BIAS;
    x = vf_min(vf_splat(EXPONENT_BIAS + 1), vf_max(vf_splat(-EXPONENT_BIAS), x));
    vf shifted = x + rounder, f = x - (shifted - rounder), q = f * f;
    vf mantissa = (1 + f * 0.693146978F) + q * ((0.240222421F + f * 0.0555073377F) +
                                                q * (0.00967151315F + f * 0.00132647198F));
    return mantissa * (vf)((vu)shifted << MANTISSA_BITS);
}

/* Within 2e-7. Infinity gives 128. */
INLINE vf vf_log2(vf x) {
    vi exponent = (vi)((vu)x - (vu)vf_splat((float)M_SQRT1_2)) >> MANTISSA_BITS;
    vf mantissa = (vf)((vu)x - ((vu)exponent << MANTISSA_BITS));
    vf ratio = (mantissa - 1) / (mantissa + 1), q = ratio * ratio;
    vf integer_part = vf_from(exponent) + (vf)(~(x >= 0) | ((x == 0) & (vi)vf_splat(-INFINITY)));
    return integer_part + ratio * (2.88539129F + q * (0.961470748F + q * 0.598975972F));
}

/* A negative base returns NaN, unless the exponent is an integer. */
INLINE vf vf_pow(vf base, vf exponent) {
    vf magnitude = vf_exp2(exponent * vf_log2(vf_abs(base)));
    vf odd = vf_fract(exponent * 0.5F);
    vf negative_result =
        vf_select(odd == 0, magnitude, vf_select(odd == 0.5F, -magnitude, vf_splat(NAN)));
    return vf_select(exponent == 0, vf_splat(1), vf_select(base < 0, negative_result, magnitude));
}

INLINE vf vf_tanh(vf x) {
    return 1 - 2 / (vf_exp2(x * (float)(2 * M_LOG2E)) + 1);
}

/* Within 1e-6. A zero counts as positive, and the angle of (0, 0) is 0. */
INLINE vf vf_atan2(vf y, vf x) {
    vf abs_y = vf_abs(y), abs_x = vf_abs(x);
    vf t = vf_min(abs_y, abs_x) / vf_max(vf_splat(FLT_MIN), vf_max(abs_x, abs_y));
    vf q = t * t, q2 = q * q;
    vf angle = t * ((0.999996111F - q * 0.333173665F) +
                    q2 * ((0.19807803F - q * 0.132332981F) +
                          q2 * ((0.079622928F - q * 0.0336036174F) + q2 * 0.00681160572F)));
    angle = vf_select(abs_y > abs_x, (float)M_PI_2 - angle, angle);
    return vf_negate_where(y < 0, vf_select(x < 0, (float)M_PI - angle, angle));
}

/* The rounding errors of a + b (Knuth's TwoSum) and a * b. */
INLINE vf vf_sum_error(vf a, vf b) {
    vf sum = a + b, from_b = sum - a;
    return (a - (sum - from_b)) + (b - from_b);
}

INLINE vf vf_product_error(vf a, vf b) {
    typedef double doubles __attribute__((vector_size(8 * LANES)));
    doubles exact = __builtin_convertvector(a, doubles) * __builtin_convertvector(b, doubles);
    return __builtin_convertvector(exact - __builtin_convertvector(a * b, doubles), vf);
}
