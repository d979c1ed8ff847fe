/* SIMD interpolation, sine and hashing, bit-identical on every instruction set. */
#pragma once

#include "simd/arithmetic.h"

/* x, x + 1, x + 2, ... */
INLINE vf vf_sequence(int x) {
    return vf_from(vi_iota() + x);
}

INLINE vf vf_lerp(vf a, vf b, vf t) {
    return a + (b - a) * t;
}

/* The Hermite curve 3t^2 - 2t^3, with `t` clamped to 0..1. */
INLINE vf vf_smoothstep(vf t) {
    t = vf_clamp(t, 0, 1);
    return t * t * (3 - 2 * t);
}

/* sin(2 pi turns), within 3e-7. */
INLINE vf vf_sin_turns(vf turns) {
    vf reduced = turns - vf_floor(turns + 0.5F);
    vf magnitude = vf_abs(reduced);
    vf x = (vf)((vi)vf_min(magnitude, 0.5F - magnitude) ^ ((vi)reduced & INT32_MIN));
    vf q = x * x;
    return x * (6.28318516F +
                q * (-41.3416550F + q * (81.6010041F + q * (-76.5497823F + q * 39.5367061F))));
}

/* A 32-bit integer hash of each lane. */
INLINE vu vu_hash(vu x) {
    x = (x ^ x >> 16) * 0x7FEB352DU;
    x = (x ^ x >> 15) * 0x846CA68BU;
    return x ^ x >> 16;
}
