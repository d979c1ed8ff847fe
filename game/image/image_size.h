/* The dimensions of an image file, for budgeting before it is loaded. */
#pragma once

#include "base/error.h"

/* A PNG file's size comes from its header, before any orientation tag is applied. Any other file
 * is decoded. Errors are those of image_load. */
[[nodiscard]] bool image_read_size(const char *path, int *width, int *height, GError **error);
