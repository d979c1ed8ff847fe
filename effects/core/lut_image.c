/* Layout detection and addressing for 3D LUTs stored as strip, atlas, Hald or tiled images. */
#include "core/lut_image.h"

#include <stdlib.h>

#include "core/error.h"
#include "simd/scalar_math.h"

typedef enum { SHAPE_NONE, SHAPE_SQUARE, SHAPE_HORIZONTAL, SHAPE_VERTICAL, SHAPE_ATLAS } shape_kind;

typedef struct {
    shape_kind kind;
    int size;
} lut_shape;

/* The atlas test is last, because some squares and vertical strips also pass it. */
static lut_shape classify_shape(const ng_image *image) {
    int width = image->width, height = image->height;
    if (height >= 2 && width == height * height)
        return (lut_shape){SHAPE_HORIZONTAL, height};
    if (width >= 2 && height == width * width)
        return (lut_shape){SHAPE_VERTICAL, width};
    for (int level = 2; level * level <= NG_MAX_LUT_SIDE; level++) {
        if (width == level * level * level && height == width)
            return (lut_shape){SHAPE_SQUARE, level * level};
    }
    int size = (int)sqrt(width);
    if (size >= 2 && width == size * size && height % size == 0)
        return (lut_shape){SHAPE_ATLAS, size};
    return (lut_shape){SHAPE_NONE, 0};
}

int ng_lut_image_get_size(const ng_image *image) {
    return classify_shape(image).size;
}

uint32_t ng_lut_image_get_point(const ng_lut_image *lut, int r, int g, int b) {
    int size = lut->size, width = lut->image->width;
    if (lut->is_hald) {
        int index = (b * size + g) * size + r;
        return ng_image_row(lut->image, index / width)[index % width];
    }
    int tile_columns = width / size;
    int tile = lut->flip_blue ? size - 1 - b : b;
    int row = lut->flip_green ? size - 1 - g : g;
    return ng_image_row(lut->image,
                        tile / tile_columns * size + row)[tile % tile_columns * size + r];
}

static int get_color_distance(uint32_t a, uint32_t b) {
    int sum = 0;
    for (int shift = 0; shift < 24; shift += 8)
        sum += abs((int)(a >> shift & 255) - (int)(b >> shift & 255));
    return sum;
}

/* Red increases along rows in every layout, so only green and blue distinguish layouts. */
static int64_t measure_roughness(const ng_lut_image *lut) {
    int size = lut->size;
    int64_t sum = 0;
    for (int r = 0; r < size; r += (size + 3) / 4) {
        for (int i = 0; i < (size - 1) * (size - 1); i++) {
            int g = i % (size - 1), b = i / (size - 1);
            uint32_t point = ng_lut_image_get_point(lut, r, g, b);
            sum += get_color_distance(point, ng_lut_image_get_point(lut, r, g + 1, b)) +
                   get_color_distance(point, ng_lut_image_get_point(lut, r, g, b + 1));
        }
    }
    return sum;
}

/* Photos of 1024x768 or 1600x1200 have the shape of an atlas. In a LUT, a tile's last column is
 * much further from the next tile's first column than its own first column is. */
static bool has_tile_seams(const ng_lut_image *lut) {
    int64_t seam_distance = 0, tile_distance = 0;
    for (int b = 1; b < lut->size; b++) {
        for (int g = 0; g < lut->size; g++) {
            uint32_t point = ng_lut_image_get_point(lut, 0, g, b);
            seam_distance +=
                get_color_distance(point, ng_lut_image_get_point(lut, lut->size - 1, g, b - 1));
            tile_distance += get_color_distance(point, ng_lut_image_get_point(lut, 0, g, b - 1));
        }
    }
    return 2 * seam_distance > 3 * tile_distance;
}

static bool fits_layout(const ng_image *image, ng_lut_layout layout) {
    lut_shape shape = classify_shape(image);
    if (shape.kind == SHAPE_NONE)
        return false;
    if (layout == NG_LUT_AUTO)
        return shape.kind != SHAPE_ATLAS ||
               has_tile_seams(&(ng_lut_image){.image = image, .size = shape.size});
    return (shape.kind == SHAPE_SQUARE) == (layout == NG_LUT_HALD || layout == NG_LUT_TILES);
}

bool ng_lut_image_check(const ng_image *image, ng_lut_layout layout, ng_error *error) {
#define STRIP_SHAPE "a strip is N tiles of NxN in a row or a column, and an atlas stacks such rows"
    static const char *const expected_shapes[] = {
        [NG_LUT_AUTO] = (STRIP_SHAPE "; a Hald or tiled image is a square with a side of L*L*L"),
        [NG_LUT_STRIP] = STRIP_SHAPE,
        [NG_LUT_HALD] = "a Hald image is a square with a side of L*L*L",
        [NG_LUT_TILES] = "a tiled image is a square with a side of L*L*L",
        [NG_LUT_STRIP_UP] = STRIP_SHAPE,
    };
    return fits_layout(image, layout) ||
           ng_set_error(error,
                        "a %dx%d image is not a LUT: %s, within the limit of %d points a side",
                        image->width, image->height, expected_shapes[layout], NG_MAX_LUT_SIDE);
}

/* Whether an output channel (0 is red) decreases, on average, along its own input axis. */
static bool is_channel_decreasing(const ng_lut_image *lut, int channel) {
    int size = lut->size, shift = 16 - 8 * channel, sum = 0;
    for (int i = 0; i < size * size; i++) {
        int rgb[3] = {};
        rgb[(channel + 1) % 3] = i % size;
        rgb[(channel + 2) % 3] = i / size;
        sum -= (int)(ng_lut_image_get_point(lut, rgb[0], rgb[1], rgb[2]) >> shift & 255);
        rgb[channel] = size - 1;
        sum += (int)(ng_lut_image_get_point(lut, rgb[0], rgb[1], rgb[2]) >> shift & 255);
    }
    return sum < 0;
}

ng_lut_image ng_lut_image_open(const ng_image *image, ng_lut_layout layout) {
    lut_shape shape = classify_shape(image);
    ng_lut_image lut = {.image = image, .size = shape.size};
    if (shape.kind == SHAPE_SQUARE) {
        ng_lut_image hald = {.image = image, .size = shape.size, .is_hald = true};
        bool is_hald = layout == NG_LUT_AUTO ? measure_roughness(&hald) <= measure_roughness(&lut)
                                             : layout == NG_LUT_HALD;
        return is_hald ? hald : lut;
    }
    bool red_decreases = is_channel_decreasing(&lut, 0);
    bool green_decreases = is_channel_decreasing(&lut, 1);
    bool blue_decreases = is_channel_decreasing(&lut, 2);
    bool is_negative = red_decreases && blue_decreases;
    lut.flip_green =
        layout == NG_LUT_AUTO ? green_decreases && !is_negative : layout == NG_LUT_STRIP_UP;
    /* Flipping a whole vertical strip reverses its tiles too. */
    lut.flip_blue =
        lut.flip_green && shape.kind == SHAPE_VERTICAL && blue_decreases != red_decreases;
    return lut;
}
