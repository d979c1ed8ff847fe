/* Image comparison for the compare and test commands: error metrics and the diff image. */
#pragma once

#include "base/error.h"
#include "image/bitmap.h"

typedef struct {
    int tolerance;  /* a pixel differs if a channel's error exceeds this, in 8-bit levels */
    int max_pixels; /* maximum number of differing pixels */
} DifferenceThreshold;

typedef struct {
    bool is_same_size, is_within_threshold;
    char summary[192]; /* differing pixel count, maximum error and PSNR; or both sizes */
} Difference;

Difference difference_measure(const ng_image *a, const ng_image *b, DifferenceThreshold threshold);
/* Accepts 8 or 16 bits per sample. The 8-bit sample v equals the 16-bit sample 257 * v. */
Difference difference_measure_bitmaps(const Bitmap *a, const Bitmap *b,
                                      DifferenceThreshold threshold);
/* Allocates `image`, and draws `a` in dim gray with the differing pixels highlighted and outlined.
 * `a` and `b` must have the same size. */
bool difference_draw_image(const Bitmap *a, const Bitmap *b, int tolerance, ng_image *image,
                           GError **error);

/* The maximum absolute error over the four channels, in 16-bit levels. */
static inline int difference_get_pixel_error(Pixel16 a, Pixel16 b) {
    int blue_green = MAX(ABS(a.b - b.b), ABS(a.g - b.g));
    int red_alpha = MAX(ABS(a.r - b.r), ABS(a.a - b.a));
    return MAX(blue_green, red_alpha);
}
