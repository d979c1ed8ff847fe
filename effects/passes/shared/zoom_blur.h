/* Zoom blur: the mean of an image scaled about a center by 1, 1 - step, 1 - 2 * step, ... */
#pragma once

#include "passes/shared/column_map.h"

typedef struct {
    column_taps *columns; /* one column map per sample */
    int samples;
    double center_x, center_y; /* in pixels, with pixel centers at integers */
    double step;
} zoom_blur;

/* Fills `columns` from the other fields. */
void zoom_blur_update_columns(const zoom_blur *zoom, int width)
    NG_PER_ISA(ng_zoom_blur_update_columns);
void zoom_blur_apply(const zoom_blur *zoom, const ng_image *image, int y, uint32_t *out)
    NG_PER_ISA(ng_zoom_blur_apply);
