/* A decoded image with 8 or 16 bits per sample. */
#pragma once

#include "base/error.h"
#include "nightglass.h"

/* Alpha is straight. */
typedef struct {
    uint16_t b, g, r, a;
} Pixel16;

/* Samples are in the order B, G, R, A: a pixel is a Pixel16, or at 8 bits an ng_image's. */
typedef struct {
    void *pixels;
    int width, height;
    ptrdiff_t stride; /* in pixels */
    int bit_depth;
} Bitmap;

/* The ratio of a 16-bit sample to the equal 8-bit one. */
constexpr int SAMPLE_8_TO_16 = 257;

/* Allocates transparent black pixels, for any size that a file may declare. */
bool bitmap_create(Bitmap *bitmap, int64_t width, int64_t height, int bit_depth, GError **error);
bool bitmap_copy(Bitmap *copy, const Bitmap *source, GError **error);
void bitmap_destroy(Bitmap *bitmap);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Bitmap, bitmap_destroy)

/* Rounds or widens every sample. */
bool bitmap_set_bit_depth(Bitmap *bitmap, int bit_depth, GError **error);
size_t bitmap_get_byte_count(const Bitmap *bitmap);

/* These two alias the pixels. An ng_image has 8 bits per sample. */
static inline Bitmap bitmap_from_image(const ng_image *image) {
    return (Bitmap){image->pixels, image->width, image->height, image->stride, 8};
}

static inline ng_image bitmap_as_image(const Bitmap *bitmap) {
    return (ng_image){bitmap->pixels, bitmap->width, bitmap->height, bitmap->stride};
}

static inline void *bitmap_get_address(const Bitmap *bitmap, int x, int y) {
    return (uint8_t *)bitmap->pixels + (y * bitmap->stride + x) * (bitmap->bit_depth / 2);
}

static inline Pixel16 pixel16_from_8(int r, int g, int b, int a) {
    return (Pixel16){b * SAMPLE_8_TO_16, g * SAMPLE_8_TO_16, r * SAMPLE_8_TO_16,
                     a * SAMPLE_8_TO_16};
}

/* Scales a value in 0..maximum to 0..65535. */
static inline uint16_t sample_scale_to_16(uint32_t value, uint32_t maximum) {
    return ((uint64_t)value * UINT16_MAX + maximum / 2) / maximum;
}

static inline uint32_t sample_round_to_8(uint32_t sample) {
    return (sample + SAMPLE_8_TO_16 / 2) / SAMPLE_8_TO_16;
}

static inline Pixel16 bitmap_get_pixel(const Bitmap *bitmap, int x, int y) {
    const void *address = bitmap_get_address(bitmap, x, y);
    if (bitmap->bit_depth == 16)
        return *(const Pixel16 *)address;
    const uint8_t *bgra = address;
    return pixel16_from_8(bgra[2], bgra[1], bgra[0], bgra[3]);
}

static inline void bitmap_set_pixel(const Bitmap *bitmap, int x, int y, Pixel16 pixel) {
    void *address = bitmap_get_address(bitmap, x, y);
    if (bitmap->bit_depth == 16)
        *(Pixel16 *)address = pixel;
    else
        *(uint32_t *)address = sample_round_to_8(pixel.a) << 24 | sample_round_to_8(pixel.r) << 16 |
                               sample_round_to_8(pixel.g) << 8 | sample_round_to_8(pixel.b);
}

/* Makes the bitmap opaque if every alpha sample is 0, which means that the byte is padding. */
void bitmap_fill_unused_alpha(const Bitmap *bitmap);
