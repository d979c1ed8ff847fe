/* The layout of a tile in 16-bit SIMD lanes: a vector holds VECTOR_ROWS rows of pixels. */
#pragma once

#include "render/raster/bin_context.h"
#include "simd/pixels.h"
#include "simd/vector_math.h"

constexpr int VECTOR_ROWS = LANES / 4;
constexpr int TILE_VECTORS = TILE_SIZE / VECTOR_ROWS;

#define EACH_VECTOR(v) _Pragma("GCC unroll 4") for (int(v) = 0; (v) < TILE_VECTORS; (v)++)

INLINE vs get_lane_columns(void) {
    return vs_pack(vi_iota() & 3, (vi_iota() & 3) + 4);
}

INLINE vs get_lane_rows(int v) {
    return vs_pack(vi_iota() >> 2, vi_iota() >> 2) + (int16_t)(v * VECTOR_ROWS);
}

INLINE vf vf_plane_evaluate(PlaneEquation plane, vf x, vf y) {
    return plane.dadx * x + plane.dady * y + plane.a0;
}
