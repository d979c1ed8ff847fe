/* The Orientation tag of EXIF and TIFF. */
#pragma once

#include "image/bitmap.h"

/* The tag's value in EXIF data, with or without its "Exif" header; 0 if it has none. */
int orientation_read_exif(const uint8_t *data, size_t length);
/* Rotates and mirrors the bitmap. An `orientation` outside 2 to 8 changes nothing. */
bool orientation_apply(Bitmap *bitmap, int orientation, GError **error);
