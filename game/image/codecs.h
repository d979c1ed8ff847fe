/* The decoders behind image_file.h. Each appends the selected frames, and its errors have no path.
 */
#pragma once

#include "image/image_frames.h"

#define IMAGE_TRUNCATED "the file is truncated"

typedef bool ImageDecoder(const uint8_t *data, size_t length, ImageFrames *frames, GError **error);

ImageDecoder image_decode_bmp, image_decode_gif, image_decode_jpeg, image_decode_png,
    image_decode_pnm, image_decode_tga, image_decode_tiff, image_decode_webp;

/* TGA has no signature, so this checks that the header's fields are plausible. */
bool image_is_tga(const uint8_t *data, size_t length);
