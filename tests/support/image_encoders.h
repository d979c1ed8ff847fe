/* Writes image files with metadata that the program's own encoder never adds. */
#pragma once

#include <glib.h>
#include <tiffio.h>

#include "nightglass.h"

typedef struct {
    GBytes *icc_profile; /* or null */
    int orientation;     /* or 0 */
    bool is_cmyk;        /* JPEG and TIFF only: a pixel's bytes in memory are C, M, Y and K */
} ImageMetadata;

typedef enum { FORMAT_PNG, FORMAT_WEBP, FORMAT_TIFF, FORMAT_JPEG, FORMAT_COUNT } TestFormat;

/* Writes a file in the scratch directory and returns its path. A JPEG has no alpha, and is exact
 * only where each 8x8 block is flat. The other formats are lossless. */
const char *write_test_image(const char *name, TestFormat format, const ng_image *image,
                             ImageMetadata metadata);
/* Sets the tags that every page needs, for interleaved samples. */
void set_tiff_layout(TIFF *tiff, int width, int height, int photometric, int sample_count,
                     int bit_depth);
