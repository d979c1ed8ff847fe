/* 3D LUTs that are stored as images. */
#pragma once

#include "nightglass.h"

/* The image's shape determines whether a strip is horizontal, vertical or the first of an atlas. */
typedef enum {
    NG_LUT_AUTO,
    NG_LUT_STRIP,
    NG_LUT_HALD,
    NG_LUT_TILES,
    NG_LUT_STRIP_UP
} ng_lut_layout;

typedef struct {
    const ng_image *image;
    int size; /* points per axis */
    bool is_hald, flip_green, flip_blue;
} ng_lut_image;

/* The points per axis that the image's shape implies, or 0 if it matches no layout. */
int ng_lut_image_get_size(const ng_image *image);
bool ng_lut_image_check(const ng_image *image, ng_lut_layout layout, ng_error *error);
/* Resolves the layout of an image that passes ng_lut_image_check. */
ng_lut_image ng_lut_image_open(const ng_image *image, ng_lut_layout layout);
uint32_t ng_lut_image_get_point(const ng_lut_image *lut, int r, int g, int b);
