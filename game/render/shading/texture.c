/* Texture creation: resampling, normal map generation and the anisotropic mip levels (a ripmap). */
#include "render/shading/texture.h"

#include "simd/memory.h"
#include "simd/scalar_math.h"

#include <glib.h>

constexpr int MAX_ANISOTROPY_LOG2 = 2;
constexpr int DEFAULT_SURFACE = 0x804000;

/* The range of a surface image's height channel, as a fraction of the image's width. */
constexpr float HEIGHT_SCALE = 0.02F;

MipLevel mip_allocate(int width, int height) {
    return (MipLevel){g_new0(uint64_t, (size_t)(width + 1) * (height + 1)), width, height};
}

static size_t count_texels(const MipLevel *mip) {
    return (size_t)(mip->width + 1) * (mip->height + 1);
}

static void wrap_edges(const MipLevel *mip) {
    for (int y = 0; y < mip->height; y++)
        mip_get_row(mip, y)[mip->width] = mip_get_row(mip, y)[0];
    memcpy(mip_get_row(mip, mip->height), mip->texels, (mip->width + 1) * sizeof(uint64_t));
}

/* The mean of the pixels of `image` under texel (x, y) of `mip`. */
static uint32_t sample_box_filter(const ng_image *image, const MipLevel *mip, int x, int y) {
    int left = x * image->width / mip->width, top = y * image->height / mip->height;
    int right = ng_max((x + 1) * image->width / mip->width, left + 1);
    int bottom = ng_max((y + 1) * image->height / mip->height, top + 1);
    uint64_t r = 0, g = 0, b = 0, count = (uint64_t)(right - left) * (bottom - top);
    for (int row = top; row < bottom; row++)
        for (int column = left; column < right; column++) {
            uint32_t pixel = ng_image_row(image, row)[column];
            r += pixel >> 16 & 255;
            g += pixel >> 8 & 255;
            b += pixel & 255;
        }
    return (uint32_t)(r / count << 16 | g / count << 8 | b / count);
}

/* `image` at the size of `mip`. If it is resampled, `*copy` owns its pixels. */
static ng_image resize_image(const ng_image *image, const MipLevel *mip, uint32_t **copy) {
    if (image && image->width == mip->width && image->height == mip->height)
        return *image;
    *copy = g_new(uint32_t, (size_t)mip->width * mip->height);
    for (int y = 0; y < mip->height; y++)
        for (int x = 0; x < mip->width; x++)
            (*copy)[y * mip->width + x] =
                image ? sample_box_filter(image, mip, x, y) : DEFAULT_SURFACE;
    return (ng_image){*copy, mip->width, mip->height, mip->width};
}

static int get_height(uint32_t surface) {
    return (int)(surface >> 16 & 255);
}

/* Returns whether any texel is emissive. */
static bool fill_base_level(const MipLevel *mip, const ng_image *color, const ng_image *surface) {
    uint8_t normal_table[511];
    for (int delta = -255; delta <= 255; delta++) {
        float slope = (float)delta / 255 * HEIGHT_SCALE * (float)mip->width / 2;
        normal_table[delta + 255] = (uint8_t)(128.5F - 127 * slope / sqrtf(1 + slope * slope));
    }
    const uint8_t *normals = normal_table + 255;
    int width = mip->width, height = mip->height;
    uint32_t emission = 0;
    for (int y = 0; y < height; y++) {
        const uint32_t *above = ng_image_row(surface, (y + height - 1) % height);
        const uint32_t *below = ng_image_row(surface, (y + 1) % height);
        const uint32_t *row = ng_image_row(surface, y), *colors = ng_image_row(color, y);
        uint64_t *texels = mip_get_row(mip, y);
        for (int x = 0; x < width; x++) {
            uint32_t left = row[x ? x - 1 : width - 1], right = row[x + 1 < width ? x + 1 : 0];
            uint64_t low = __builtin_bswap32(colors[x] << 8 | (row[x] & 255));
            uint64_t high = normals[get_height(right) - get_height(left)] |
                            normals[get_height(below[x]) - get_height(above[x])] << 8 |
                            (row[x] << 8 & 0xFFFF0000);
            texels[x] = (low | high << 32) ^ TEXEL_BIAS;
            emission |= row[x] & 255;
        }
    }
    wrap_edges(mip);
    return emission != 0;
}

/* Downsampling rounds down in x and up in y, so that the bias cancels. */
static uint64_t average_texels(uint64_t a, uint64_t b, bool round_up) {
    uint64_t half = (a ^ b) >> 1 & ~TEXEL_BIAS;
    a ^= TEXEL_BIAS;
    b ^= TEXEL_BIAS;
    return (round_up ? (a | b) - half : (a & b) + half) ^ TEXEL_BIAS;
}

static void downsample_x(const MipLevel *to, const MipLevel *from) {
    for (int y = 0; y < to->height; y++) {
        const uint64_t *source = mip_get_row(from, y);
        uint64_t *target = mip_get_row(to, y);
        for (int x = 0, width = to->width; x < width; x++)
            target[x] = average_texels(source[2 * x], source[2 * x + 1], false);
    }
    wrap_edges(to);
}

static void downsample_y(const MipLevel *to, const MipLevel *from) {
    for (int y = 0; y < to->height; y++) {
        const uint64_t *upper = mip_get_row(from, 2 * y), *lower = mip_get_row(from, 2 * y + 1);
        uint64_t *target = mip_get_row(to, y);
        for (int x = 0, width = to->width; x < width; x++)
            target[x] = average_texels(upper[x], lower[x], true);
    }
    wrap_edges(to);
}

static bool is_level_stored(int level_x, int level_y) {
    return ABS(level_x - level_y) <= MAX_ANISOTROPY_LOG2;
}

/* The power of two at which a side is stored. */
static int get_stored_side(int side) {
    return ng_min(1 << g_bit_storage(ng_max(side - 1, 1)), TEXTURE_MAX_SIDE);
}

TextureSize texture_get_full_size(int image_width, int image_height) {
    return (TextureSize){get_stored_side(image_width), get_stored_side(image_height)};
}

static MipLevel get_level_layout(TextureSize size, int level_x, int level_y) {
    return (MipLevel){nullptr, ng_max(size.width >> level_x, 1), ng_max(size.height >> level_y, 1)};
}

size_t texture_get_byte_count(TextureSize size) {
    size_t texel_count = 0;
    for (int i = 0; i < MIP_COUNT; i++)
        for (int j = 0; j < MIP_COUNT; j++) {
            MipLevel level = get_level_layout(size, i, j);
            texel_count += is_level_stored(i, j) ? count_texels(&level) : 0;
        }
    return texel_count * sizeof(uint64_t);
}

static void allocate_levels(Texture *texture, TextureSize size) {
    ng_error error;
    texture->memory = ng_allocate_zeroed(texture_get_byte_count(size), &error);
    if (!texture->memory)
        g_error("%s", error.message);
    uint64_t *next = texture->memory;
    for (int i = 0; i < MIP_COUNT; i++)
        for (int j = 0; j < MIP_COUNT; j++)
            if (is_level_stored(i, j)) {
                texture->levels[i][j] = get_level_layout(size, i, j);
                texture->levels[i][j].texels = next;
                next += count_texels(&texture->levels[i][j]);
            }
}

static void generate_mipmaps(MipLevel levels[MIP_COUNT][MIP_COUNT]) {
    for (int i = 0; i < MIP_COUNT; i++)
        for (int j = i ? 0 : 1; j < MIP_COUNT; j++) {
            if (!is_level_stored(i, j))
                continue;
            if (j > 0 && is_level_stored(i, j - 1))
                downsample_y(&levels[i][j], &levels[i][j - 1]);
            else
                downsample_x(&levels[i][j], &levels[i - 1][j]);
        }
    for (int i = 0; i < MIP_COUNT; i++)
        for (int j = 0; j < MIP_COUNT; j++)
            levels[i][j] =
                levels[ng_max(i, j - MAX_ANISOTROPY_LOG2)][ng_max(j, i - MAX_ANISOTROPY_LOG2)];
}

Texture *texture_create(const ng_image *color, const ng_image *surface, TextureSize size) {
    Texture *texture = g_new0(Texture, 1);
    allocate_levels(texture, size);
    const MipLevel *base = &texture->levels[0][0];
    g_autofree uint32_t *color_copy = nullptr;
    g_autofree uint32_t *surface_copy = nullptr;
    ng_image colors = resize_image(color, base, &color_copy);
    ng_image surfaces = resize_image(surface, base, &surface_copy);
    texture->is_emissive = fill_base_level(base, &colors, &surfaces);
    texture->aspect = (float)color->width / (float)color->height;
    generate_mipmaps(texture->levels);
    return texture;
}

void texture_destroy(Texture *texture) {
    if (texture)
        free(texture->memory);
    g_free(texture);
}
