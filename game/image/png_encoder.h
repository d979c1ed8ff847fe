/* The PNG encoder, for images of one size. It reuses its buffers. */
#pragma once

#include <glib.h>

#include "nightglass.h"

typedef enum {
    IMAGE_OPAQUE = 0,
    IMAGE_ALPHA = 1 << 0,            /* stores the alpha channel */
    IMAGE_HIGH_COMPRESSION = 1 << 1, /* slower; for files under version control */
} ImageFlags;

typedef struct PngEncoder PngEncoder;

PngEncoder *png_encoder_create(int width, int height, ImageFlags flags);
void png_encoder_destroy(PngEncoder *encoder);
/* The file's bytes, valid until the next call. */
const uint8_t *png_encoder_encode_image(PngEncoder *encoder, const ng_image *image, size_t *length);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PngEncoder, png_encoder_destroy)
