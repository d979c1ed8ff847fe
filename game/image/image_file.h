/* Image file I/O: decodes PNG, JPEG and other formats, and encodes PNG. Thread-safe. */
#pragma once

#include "base/error.h"
#include "image/image_frames.h"
#include "image/png_encoder.h"

/* The size of the largest image, uncompressed, at 16 bits per channel. */
constexpr size_t IMAGE_MAX_FILE_BYTES = (size_t)512 << 20;

/* Returns the first frame in 8-bit sRGB, oriented, with straight alpha. Free with ng_image_destroy.
 * On failure `image` is zeroed and the error reads "path: cause". */
bool image_load(const char *path, ng_image *image, GError **error);
/* The same for a file's bytes; the error has no path. */
bool image_decode(const void *data, size_t length, ng_image *image, GError **error);
/* The same for a data image, such as a LUT or a mask: its color profile is ignored. */
bool image_decode_data(const void *data, size_t length, ng_image *image, GError **error);

/* Returns the selected frames with their stored samples. Clear `frames` after a failure too. */
bool image_load_frames(const char *path, FrameSelection selection, ImageFrames *frames,
                       GError **error);
bool image_decode_frames(const void *data, size_t length, FrameSelection selection,
                         ImageFrames *frames, GError **error);

/* Writes a PNG file atomically. */
bool image_save(const char *path, const ng_image *image, ImageFlags flags, GError **error);
/* The bytes of a PNG file. */
GBytes *image_encode(const ng_image *image, ImageFlags flags);

/* ng_image_create with a GError, for any size that a file may declare. */
bool image_allocate(ng_image *image, int64_t width, int64_t height, GError **error);
/* Replaces the image with a blank one, unless it already has this size. */
bool image_resize(ng_image *image, int width, int height, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ng_image, ng_image_destroy)

bool image_has_non_png_extension(const char *path);
