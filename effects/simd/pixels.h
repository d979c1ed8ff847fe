/* SIMD pixel formats and their conversions: packed (vu), 16-bit (vwide) and float (vrgb). */
#pragma once

#include "simd/arithmetic.h"
#include "simd/shuffle.h"

constexpr uint32_t OPAQUE = 0xFF000000;

/* `low` holds B, G, R, A of the first two pixels of each 128-bit block; `high` of the other two. */
typedef struct {
    vs low, high;
} vwide;

typedef struct {
    vf r, g, b;
} vrgb;

/* Q7 channels are fixed-point with seven fractional bits, so white is 32640. */
constexpr int Q7_BITS = 7;
constexpr int Q7_ONE = 1 << Q7_BITS;
constexpr int Q7_WHITE = 255 * Q7_ONE;

INLINE void pixels_store(uint32_t *to, vu pixels) {
    vu_store(to, pixels | OPAQUE);
}

/* Prefetches about one row ahead, for loops that outrun the hardware prefetcher. */
INLINE void pixels_prefetch_ahead(const uint32_t *pixels) {
    __builtin_prefetch(pixels + 2048, 0, 2);
}

/* Copies `count` pixels, rounded up to whole vectors, and sets their alpha to 255. */
INLINE void pixels_copy(uint32_t *to, const uint32_t *from, int count) {
    for (int x = 0; x < count; x += LANES)
        pixels_store(to + x, vu_load(from + x));
}

/* ---- 16 bits per channel ---- */

INLINE vwide wide_unpack(vu pixels) {
    return (vwide){(vs)vb_zip_low((vb)pixels, (vb){}), (vs)vb_zip_high((vb)pixels, (vb){})};
}

/* Saturates each channel to 0..255. */
INLINE vu wide_pack(vwide wide) {
    return (vu)vb_pack(wide.low, wide.high);
}

INLINE vwide wide_add(vwide a, vwide b) {
    return (vwide){a.low + b.low, a.high + b.high};
}

INLINE vwide wide_subtract(vwide a, vwide b) {
    return (vwide){a.low - b.low, a.high - b.high};
}

/* a * b / 32768, rounded. */
INLINE vwide wide_scale(vwide a, vwide b) {
    return (vwide){vs_scale(a.low, b.low), vs_scale(a.high, b.high)};
}

/* a * b / 255, rounded, for channels from 0 to 255. */
INLINE vwide wide_multiply(vwide a, vwide b) {
    return (vwide){(vs)vus_multiply_high((vus)a.low * (vus)b.low + 128, vus_splat(257)),
                   (vs)vus_multiply_high((vus)a.high * (vus)b.high + 128, vus_splat(257))};
}

/* a * weight_a + b * weight_b, for weights that fit in a signed byte. */
INLINE vwide wide_sum(vu a, vu b, int weight_a, int weight_b) {
    vs weights = vb_weights(weight_a, weight_b);
    return (vwide){vb_dot(vb_zip_low((vb)a, (vb)b), weights),
                   vb_dot(vb_zip_high((vb)a, (vb)b), weights)};
}

INLINE vwide wide_lerp(vwide a, vwide b, vwide weight) {
    return wide_add(a, wide_scale(wide_subtract(b, a), weight));
}

INLINE vwide wide_splat(int value) {
    return (vwide){vs_splat((int16_t)value), vs_splat((int16_t)value)};
}

/* Broadcasts one color to every pixel. */
INLINE vwide wide_color(int r, int g, int b) {
    vs pixel = (vs)vu_zip_low((vu)vs_pairs(b, g), (vu)vs_pairs(r, 0));
    return (vwide){pixel, pixel};
}

/* Broadcasts the low 16 bits of each lane to the four channels of its pixel. */
INLINE vwide wide_broadcast(vi lanes) {
#if LANES > 4
    vb low = (vb)vu_blocks(0x01000100, 0x01000100, 0x05040504, 0x05040504);
    return (vwide){(vs)vb_shuffle((vb)lanes, low), (vs)vb_shuffle((vb)lanes, low + 8)};
#else
    vu doubled = ((vu)lanes & 0xFFFF) | (vu)lanes << 16;
    return (vwide){(vs)vu_zip_low(doubled, doubled), (vs)vu_zip_high(doubled, doubled)};
#endif
}

/* Combines planar channels, each from 0 to 65535. */
INLINE vwide wide_join(vi r, vi g, vi b) {
    vu blue_green = (vu)b | (vu)g << 16;
    return (vwide){(vs)vu_zip_low(blue_green, (vu)r), (vs)vu_zip_high(blue_green, (vu)r)};
}

/* Interleaves the even and the odd pixels. */
INLINE vwide wide_interleave(vs even, vs odd) {
    return (vwide){(vs)vq_zip_low((vq)even, (vq)odd), (vs)vq_zip_high((vq)even, (vq)odd)};
}

/* Loads LANES consecutive pixels of 64 bits each. */
INLINE vwide wide_load(const uint64_t *from) {
    vq first = vq_load(from), second = vq_load(from + LANES / 2);
    return wide_interleave((vs)vq_even(first, second), (vs)vq_odd(first, second));
}

/* Extracts each pixel's blue and green, or red and alpha, into its own 32-bit lane. */
INLINE vs wide_blue_green(vwide wide) {
    return (vs)vu_unzip_even((vu)wide.low, (vu)wide.high);
}

INLINE vs wide_red_alpha(vwide wide) {
    return (vs)vu_unzip_odd((vu)wide.low, (vu)wide.high);
}

INLINE vwide q7_unpack(vu pixels) {
    vwide wide = wide_unpack(pixels);
    return (vwide){wide.low << Q7_BITS, wide.high << Q7_BITS};
}

INLINE vu q7_pack(vwide q7) {
    return wide_pack(wide_scale(q7, wide_splat(32768 / Q7_ONE)));
}

/* Converts 0..1 to a Q15 weight for wide_scale and wide_lerp. */
INLINE int weight_from_unit(double unit) {
    return ng_clamp((int)(unit * 32768 + 0.5), 0, INT16_MAX);
}

/* Broadcasts a color parameter, with white mapped to `scale`. */
INLINE vwide wide_tint(const double rgb[3], double scale) {
    return wide_color(ng_round(rgb[0] * scale), ng_round(rgb[1] * scale), ng_round(rgb[2] * scale));
}

/* Converts each lane, clamped to 0..1, to the Q15 weight of its pixel. */
INLINE vwide wide_weights(vf unit) {
    return wide_broadcast(vi_round(vf_clamp(unit * 32768, 0, INT16_MAX)));
}

/* ---- Packed ---- */

INLINE vu pixels_scale(vu pixels, vwide weight) {
    return wide_pack(wide_scale(wide_unpack(pixels), weight));
}

INLINE vu pixels_lerp(vu a, vu b, vwide weight) {
    return wide_pack(wide_lerp(wide_unpack(a), wide_unpack(b), weight));
}

/* The dot product of each pixel with weights that fit in a signed byte. */
INLINE vi pixels_dot(vu pixels, int r, int g, int b) {
    vs weights = (vs)vu_splat((uint8_t)b | (uint8_t)g << 8 | (uint32_t)(uint8_t)r << 16);
    return vs_dot(vb_dot((vb)pixels, weights), vs_splat(1));
}

/* Luma coefficients in percent. pixels_luma is exact, from 0 to LUMA_WHITE. */
constexpr int LUMA_RED = 30;
constexpr int LUMA_GREEN = 59;
constexpr int LUMA_BLUE = 11;
constexpr int LUMA_WHITE = 25500;

INLINE vi pixels_luma(vu pixels) {
    return pixels_dot(pixels, LUMA_RED, LUMA_GREEN, LUMA_BLUE);
}

/* Luma rounded to 0..255. */
INLINE vi pixels_gray(vu pixels) {
    return (vi)vus_multiply_high((vus)(pixels_luma(pixels) + 50), vus_splat(41944)) >> 6;
}

/* ---- Floats, from 0 to 255 ---- */

INLINE vrgb rgb_unpack(vu pixels) {
    vi bits = (vi)pixels;
    return (vrgb){vf_from(bits >> 16 & 255), vf_from(bits >> 8 & 255), vf_from(bits & 255)};
}

/* Converts without rescaling. The channels must not be negative. */
INLINE vrgb rgb_from_wide(vwide wide) {
    vi blue_green = (vi)wide_blue_green(wide), red_alpha = (vi)wide_red_alpha(wide);
    return (vrgb){vf_from(red_alpha & 0xFFFF), vf_from(blue_green >> 16),
                  vf_from(blue_green & 0xFFFF)};
}

/* Packs planar channels into opaque pixels, with saturation. */
INLINE vu pixels_join(vi r, vi g, vi b) {
    vs blue_red = vs_pack(b, r), green_alpha = vs_pack(g, vi_splat(255));
#if LANES > 4
    vb transpose = (vb)vu_blocks(0x0C040800, 0x0D050901, 0x0E060A02, 0x0F070B03);
    return (vu)vb_shuffle(vb_pack(blue_red, green_alpha), transpose);
#else
    vu blue_green = (vu)vus_zip_low((vus)blue_red, (vus)green_alpha);
    vu red_alpha = (vu)vus_zip_high((vus)blue_red, (vus)green_alpha);
    return (vu)vb_pack((vs)vu_zip_low(blue_green, red_alpha),
                       (vs)vu_zip_high(blue_green, red_alpha));
#endif
}

/* Rounds and saturates. The channels must fit in 32 bits and not be NaN. */
INLINE vu rgb_pack(vrgb color) {
    return pixels_join(vi_round(color.r), vi_round(color.g), vi_round(color.b));
}

INLINE vrgb rgb_gray(vf level) {
    return (vrgb){level, level, level};
}

INLINE vrgb rgb_add(vrgb a, vrgb b) {
    return (vrgb){a.r + b.r, a.g + b.g, a.b + b.b};
}

INLINE vrgb rgb_multiply(vrgb a, vrgb b) {
    return (vrgb){a.r * b.r, a.g * b.g, a.b * b.b};
}

INLINE vrgb rgb_scale(vrgb color, vf factor) {
    return rgb_multiply(color, rgb_gray(factor));
}
