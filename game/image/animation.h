/* Composites the partial frames of a GIF or an APNG. */
#pragma once

#include "image/bitmap.h"

/* The disposal method of a frame's rectangle. The values are APNG's. */
typedef enum { DISPOSAL_NONE, DISPOSAL_CLEAR, DISPOSAL_RESTORE } Disposal;

typedef struct {
    int left, top;
    bool is_blended; /* composited over the canvas; otherwise the pixels replace it */
    Disposal disposal;
} FrameControl;

/* Sets `result` to the canvas with `patch` drawn on it, and updates the canvas for the next frame.
 * Pixels outside the canvas are clipped. */
bool animation_compose_frame(const Bitmap *canvas, const Bitmap *patch, FrameControl control,
                             Bitmap *result, GError **error);
