/* Synthetic test images and image statistics. The images are valid until the test ends. */
#pragma once

#include "nightglass.h"

enum { RED, GREEN, BLUE };

ng_image test_image_create_solid(int width, int height, uint32_t pixel);
/* A photograph-like image with gradients, shadows, highlights, edges and low noise. Its content is
 * resolution-independent. */
ng_image test_image_create_photo(int width, int height);
/* Uniform random bytes, including alpha. */
ng_image test_image_create_noise(int width, int height, uint64_t seed);
ng_image test_image_copy(const ng_image *image);
void test_image_fill_rect(const ng_image *image, int left, int top, int width, int height,
                          uint32_t pixel);

/* A sample from 0 to 255. `x` and `y` are clamped to the edges. */
int test_image_get_sample(const ng_image *image, int x, int y, int channel);
/* The mean of one channel over a rectangle, and of the RGB channels over the image. */
double test_image_get_rect_mean(const ng_image *image, int left, int top, int width, int height,
                                int channel);
double test_image_get_mean(const ng_image *image);
/* Both use the RGB channels only. */
int test_image_get_max_error(const ng_image *a, const ng_image *b);
double test_image_get_rms_error(const ng_image *a, const ng_image *b);
/* Compares all four channels. */
bool test_image_is_equal(const ng_image *a, const ng_image *b);
