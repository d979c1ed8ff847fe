/* SIMD vector math for light samples, and the sampling of level maps and shadow maps. */
#pragma once

#include "render/raster/tile_lanes.h"
#include "render/shading/light_samples.h"
#include "simd/texture_sampler.h"

/* Three-channel loops must be unrolled for their arrays to stay in registers. */
#define EACH_COLOR(c) _Pragma("GCC unroll 3") for (int(c) = 0; (c) < 3; (c)++)

typedef struct {
    vf x, y, z;
} vf3;

INLINE float rgb_get_channel(Rgb color, int channel) {
    return channel == 0 ? color.r : channel == 1 ? color.g : color.b;
}

INLINE vf3 vf3_splat(V3 a) {
    return (vf3){vf_splat(a.x), vf_splat(a.y), vf_splat(a.z)};
}

#define vf3_load(values, i)                                                                        \
    ((vf3){vf_load((values)[0] + (i)), vf_load((values)[1] + (i)), vf_load((values)[2] + (i))})

INLINE void vf3_store(SampleArray values[3], int i, vf3 a) {
    vf_store(values[0] + i, a.x);
    vf_store(values[1] + i, a.y);
    vf_store(values[2] + i, a.z);
}

INLINE vf3 vf3_sub(vf3 a, vf3 b) {
    return (vf3){a.x - b.x, a.y - b.y, a.z - b.z};
}

INLINE vf3 vf3_scale(vf3 a, vf factor) {
    return (vf3){a.x * factor, a.y * factor, a.z * factor};
}

INLINE vf3 vf3_madd(vf3 from, vf3 step, vf scale) {
    return (vf3){from.x + step.x * scale, from.y + step.y * scale, from.z + step.z * scale};
}

INLINE vf vf3_dot(vf3 a, vf3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

INLINE vf vf_saturate(vf x) {
    return vf_clamp(x, 0, 1);
}

INLINE vf vf_max_zero(vf x) {
    return vf_max(x, vf_splat(0));
}

/* Differences between any two packed values must fit in 16 bits. */
INLINE void store_channel(LightSamples *samples, int channel, int i, vf value, float low,
                          float high) {
    vu bits = (vu)vi_round(vf_clamp(value, low, high));
    vu_store(samples->channels[channel] + i, (bits & 0xFFFF) | bits << 16);
}

/* The inverse of v3_from_diamond_angle. */
INLINE vf vf_to_diamond_angle(vf x, vf y) {
    vf south = y / (vf_abs(x) + vf_abs(y) + 1e-9F) * 0.25F;
    return vf_select(x >= 0, 0.25F + south, 0.75F - south);
}

/* Samples every channel of `mip` bilinearly, for two vectors. Inputs and outputs are in [0, 1]. */
INLINE void mip_sample(const MipLevel *mip, const vf u[2], const vf v[2],
                       vf channels[2][TEXEL_CHANNELS]) {
    vi x[2], y[2];
    for (int half = 0; half < 2; half++) {
        x[half] = vi_truncate(vf_clamp(u[half] * 65536, 0, 65535));
        y[half] = vi_truncate(vf_clamp(v[half] * 65536, 0, 65535));
    }
    texture_taps taps;
    vs texel[TEXEL_CHANNELS];
    texture_taps_set(&taps, vus_pack_truncated(x[0], x[1]), vus_pack_truncated(y[0], y[1]),
                     mip->width, mip->height);
    texture_taps_fetch(&taps, mip->texels, mip->width, texel);
#pragma GCC unroll 16
    for (int i = 0; i < 2 * TEXEL_CHANNELS; i++)
        channels[i % 2][i / 2] =
            vf_from(vs_widen(texel[i / 2] - TEXEL_ZERO, i % 2)) * (1.0F / Q7_WHITE);
}

/* The visibility of `light`, from 0 to 1, at `offset` from it. */
INLINE vf light_sample_shadow(const SceneLight *light, vf3 offset) {
    constexpr float PENUMBRA = 0.45F; /* the penumbra's height in meters */
    vf ring = vf_sqrt(offset.x * offset.x + offset.y * offset.y) * (SHADOW_RINGS / light->radius);
    ring = vf_clamp(ring, 0, SHADOW_RINGS - 0.01F);
    vi angle = vi_truncate(vf_clamp(vf_to_diamond_angle(offset.x, offset.y), 0, 1) *
                           (SHADOW_ANGLES * 256));
    vi inner = vi_truncate(ring), fraction = angle & 255;
    int32_t index[LANES];
    vi_store(index, vs_dot((vs)inner, vs_pairs(SHADOW_STRIDE, 0)) + (angle >> 8));
    RELOAD_FROM_MEMORY(index);
    vus near = (vus)vu_gather(light->shadow->texels[0], sizeof(ShadowTexel), index);
    vus far = (vus)vu_gather(light->shadow->texels[1], sizeof(ShadowTexel), index);
    vs weights = (vs)((256 - fraction) | fraction << 16);
    vf ring_fraction = ring - vf_from(inner);
    vf height = vf_lerp(vf_from(vs_dot((vs)(near & 255), weights)),
                        vf_from(vs_dot((vs)(far & 255), weights)), ring_fraction);
    vf visibility = vf_lerp(vf_from(vs_dot((vs)(near >> 8), weights)),
                            vf_from(vs_dot((vs)(far >> 8), weights)), ring_fraction);
    vf above = offset.z + (light->position.z + 0.8F * PENUMBRA) - height * (HEIGHT_STEP / 256);
    return vf_saturate(above * (1 / PENUMBRA)) * visibility * (1.0F / (255 * 256));
}

/* A spotlight's attenuation at an angle with this `cosine` from its direction. */
INLINE vf light_evaluate_cone(const SceneLight *light, vf cosine) {
    vf t = vf_saturate((cosine - light->cos_outer) * light->cone_scale);
    return LIGHT_CONE(t);
}
