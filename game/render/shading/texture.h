/* Textures and their mip levels. An 8-byte texel holds color, emission, normal, gloss and height.
 */
#pragma once

#include "nightglass.h"

/* One mip level. It has an extra column and row, for bilinear filtering. */
typedef struct {
    uint64_t *texels;
    int width, height;
} MipLevel;

/* Texel bytes are signed. XOR with TEXEL_BIAS converts from and to unsigned bytes. */
constexpr uint64_t TEXEL_BIAS = 0x8080808080808080;

static inline uint64_t *mip_get_row(const MipLevel *mip, int y) {
    return mip->texels + (ptrdiff_t)y * (mip->width + 1);
}

static inline uint64_t texel_from_bytes(const uint8_t bytes[8]) {
    uint64_t texel;
    __builtin_memcpy(&texel, bytes, sizeof texel);
    return texel ^ TEXEL_BIAS;
}

/* Free its texels with g_free. */
MipLevel mip_allocate(int width, int height);

enum {
    TEXEL_RED,
    TEXEL_GREEN,
    TEXEL_BLUE,
    TEXEL_EMISSION,
    TEXEL_NORMAL_U, /* the normal in tangent space */
    TEXEL_NORMAL_V,
    TEXEL_GLOSS,
    TEXEL_HEIGHT
};

constexpr int TEXTURE_MAX_SIDE = 1024;
constexpr int MIP_COUNT = 11;

/* levels[i][j] is halved i times in x and j times in y, or is the nearest stored level. This
 * anisotropic mipmap (a ripmap) keeps floors and walls sharp at grazing angles. */
typedef struct Texture {
    MipLevel levels[MIP_COUNT][MIP_COUNT];
    void *memory;
    float aspect; /* width over height */
    bool is_emissive;
} Texture;

/* In texels; both are powers of two. */
typedef struct {
    int width, height;
} TextureSize;

/* The size at which an image is stored if memory allows. */
TextureSize texture_get_full_size(int image_width, int image_height);
/* The bytes of a texture of this size, with all its levels. */
size_t texture_get_byte_count(TextureSize size);

/* Resamples both images to `size`. `surface` holds height, gloss and emission in red, green and
 * blue. It may be nullptr, and any size. */
Texture *texture_create(const ng_image *color, const ng_image *surface, TextureSize size);
/* Accepts nullptr. */
void texture_destroy(Texture *texture);
