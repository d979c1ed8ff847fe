/* Loads from the depth, heat and glow planes, with defaults for a frame that has none. */
#pragma once

#include "passes/shared/effect.h"

/* Returns null if the frame has no planes. */
INLINE const uint32_t *planes_get_row(const ng_job *job, int y) {
    return job->planes.pixels ? ng_image_row(&job->planes, y) : nullptr;
}

/* The depth in meters at pixels x, x + 1, ... */
INLINE vf planes_load_depth(const uint32_t *planes, int x) {
    if (!planes)
        return vf_splat(NG_PLAIN_DEPTH);
    return vf_from((vi)(vu_load(planes + x) >> 16)) * (1.0F / NG_DEPTH_PER_METRE);
}

/* From 0 to 255. Without planes, it is the luma of `pixels`. */
INLINE vi planes_load_heat(const uint32_t *planes, int x, vu pixels) {
    return planes ? vi_load(planes + x) >> 8 & 255 : pixels_gray(pixels);
}

INLINE vi planes_load_glow(const uint32_t *planes, int x, vu pixels) {
    return planes ? vi_load(planes + x) & 255 : pixels_gray(pixels);
}
