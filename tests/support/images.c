/* Generates synthetic test images, and computes means and error metrics. */
#include "support/images.h"

#include <check.h>
#include <glib.h>
#include <math.h>
#include <stdlib.h>

/* References every image, so that LeakSanitizer does not require tests to free them. */
static GSList *allocations;

/* The allocation has no padding, so that a sanitizer detects any read past the last pixel. */
ng_image test_image_create_solid(int width, int height, uint32_t pixel) {
    ng_image image = {g_new(uint32_t, (size_t)width *height), width, height, width};
    allocations = g_slist_prepend(allocations, image.pixels);
    test_image_fill_rect(&image, 0, 0, width, height, pixel);
    return image;
}

ng_image test_image_create_photo(int width, int height) {
    ng_image image = test_image_create_solid(width, height, 0);
    double *waves = g_new0(double, 3 * (size_t)width);
    for (int i = 0; i < 3 * width; i++) {
        int x = i / 3, c = i % 3;
        waves[i] = sin((x + 0.5) / width * (7 + 2 * c) + c);
    }
    for (int y = 0; y < height; y++) {
        double v = (y + 0.5) / height, light = 0.55 - 0.45 * cos(7 * v);
        for (int x = 0; x < width; x++) {
            double u = (x + 0.5) / width, du = (u - 0.6) * 16 / 9, dv = v - 0.3;
            double lamp = du * du + dv * dv < 0.01 ? 150 : 0;
            double wall = u > 0.1 + 0.1 * v && u < 0.3 && v > 0.5 ? 0.4 : 1;
            uint64_t noise = ng_random(7, (uint64_t)y * width + x);
            uint32_t pixel = 0xFF;
            for (int c = 0; c < 3; c++) {
                double level = (135 + 110 * waves[3 * x + c]) * light * wall + lamp;
                pixel = pixel << 8 | (uint32_t)fmin(level + (double)(noise >> 2 * c & 3), 255);
            }
            ng_image_row(&image, y)[x] = pixel;
        }
    }
    g_free(waves);
    return image;
}

ng_image test_image_create_noise(int width, int height, uint64_t seed) {
    ng_image image = test_image_create_solid(width, height, 0);
    for (int i = 0; i < width * height; i++)
        image.pixels[i] = (uint32_t)ng_random(seed, i);
    return image;
}

ng_image test_image_copy(const ng_image *image) {
    ng_image copy = test_image_create_solid(image->width, image->height, 0);
    for (int y = 0; y < image->height; y++)
        memcpy(ng_image_row(&copy, y), ng_image_row(image, y), image->width * sizeof(uint32_t));
    return copy;
}

void test_image_fill_rect(const ng_image *image, int left, int top, int width, int height,
                          uint32_t pixel) {
    for (int y = top; y < top + height; y++) {
        for (int x = left; x < left + width; x++)
            ng_image_row(image, y)[x] = pixel;
    }
}

int test_image_get_sample(const ng_image *image, int x, int y, int channel) {
    const uint32_t *row = ng_image_row(image, CLAMP(y, 0, image->height - 1));
    return (int)(row[CLAMP(x, 0, image->width - 1)] >> (16 - 8 * channel) & 255);
}

double test_image_get_rect_mean(const ng_image *image, int left, int top, int width, int height,
                                int channel) {
    int64_t sum = 0;
    for (int y = top; y < top + height; y++) {
        for (int x = left; x < left + width; x++)
            sum += test_image_get_sample(image, x, y, channel);
    }
    return (double)sum / width / height;
}

double test_image_get_mean(const ng_image *image) {
    double sum = 0;
    for (int c = 0; c < 3; c++)
        sum += test_image_get_rect_mean(image, 0, 0, image->width, image->height, c);
    return sum / 3;
}

static double measure_errors(const ng_image *a, const ng_image *b, int *max_error) {
    ck_assert(a->width == b->width && a->height == b->height);
    int64_t squared_error_sum = 0;
    for (int y = 0; y < a->height; y++) {
        for (int x = 0; x < a->width; x++) {
            for (int c = 0; c < 3; c++) {
                int difference =
                    abs(test_image_get_sample(a, x, y, c) - test_image_get_sample(b, x, y, c));
                *max_error = MAX(*max_error, difference);
                squared_error_sum += difference * difference;
            }
        }
    }
    return sqrt((double)squared_error_sum / 3 / a->width / a->height);
}

int test_image_get_max_error(const ng_image *a, const ng_image *b) {
    int max_error = 0;
    measure_errors(a, b, &max_error);
    return max_error;
}

double test_image_get_rms_error(const ng_image *a, const ng_image *b) {
    return measure_errors(a, b, &(int){0});
}

bool test_image_is_equal(const ng_image *a, const ng_image *b) {
    bool equal = a->width == b->width && a->height == b->height;
    for (int y = 0; equal && y < a->height; y++)
        equal = !memcmp(ng_image_row(a, y), ng_image_row(b, y), a->width * sizeof(uint32_t));
    return equal;
}
