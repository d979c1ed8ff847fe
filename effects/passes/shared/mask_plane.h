/* An eyepiece mask, cached as one byte of transmission per pixel. */
#pragma once

#include "passes/shared/effect.h"

enum { MASK_BINOCULARS, MASK_SCOPE, MASK_GOGGLES, MASK_NONE };
extern const char *const mask_names[] NG_PER_ISA(ng_mask_names);

#define MASK_PARAM                                                                                 \
    IMAGE("mask", mask_names,                                                                      \
          "The eyepiece, or an image whose red channel is stretched over the frame")
#define SOFTNESS_PARAM                                                                             \
    NUMBER("softness", 0.04, 0, 0.5,                                                               \
           "Width of a built-in mask's edge, as a fraction of the frame's height")

/* A row is black outside columns [begin, end), which are multiples of LANES. */
typedef struct {
    int begin, end;
} mask_extent;

typedef struct {
    uint8_t *levels;
    mask_extent *extents;
    int stride;
    bool is_rasterized;
    double softness;
} mask_plane;

bool mask_plane_allocate(mask_plane *mask, ng_job *job) NG_PER_ISA(ng_mask_plane_allocate);
/* Rasterizes the mask, unless it is already cached with this `softness`. */
void mask_plane_update(mask_plane *mask, const ng_job *job, const ng_value *shape, double softness)
    NG_PER_ISA(ng_mask_plane_update);
/* Fills the fully masked ends of the row with black, and returns the remaining columns. */
mask_extent mask_plane_clip(const mask_plane *mask, const ng_row *row)
    NG_PER_ISA(ng_mask_plane_clip);

INLINE const uint8_t *mask_plane_get_row(const mask_plane *mask, int y) {
    return mask->levels + (size_t)y * mask->stride;
}

/* Multiplies `pixels` by the mask's `levels`. */
INLINE vu mask_apply(vu pixels, const uint8_t *levels) {
    return wide_pack(wide_multiply(wide_unpack(pixels), wide_broadcast(vi_load_bytes(levels))));
}
