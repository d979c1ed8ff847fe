/* Quad setup (triangle setup, for quads): projects a quad to plane equations in screen space. */
#pragma once

#include "render/geometry/draw_list.h"

/* An attribute that is linear in pixel coordinates: dadx * x + dady * y + a0. */
typedef struct {
    float dadx, dady, a0;
} PlaneEquation;

static inline float plane_evaluate(PlaneEquation plane, float x, float y) {
    return plane.dadx * x + plane.dady * y + plane.a0;
}

/* A quad projected to screen space. inverse_depth is 1/z, which is linear in x and y. */
typedef struct {
    PlaneEquation edges[4]; /* edge functions in pixels, positive inside */
    PlaneEquation inverse_depth;
    float min_inverse_depth, max_inverse_depth;
    PlaneEquation u, v; /* a texture coordinate is u * z + eye_u */
    float eye_u, eye_v;
    int16_t emission[3], bloom; /* shader constants, in Q12; bloom is 0 without emission */
    const Quad *source;
} ScreenQuad;

/* An inclusive bounding box, with left > right if it is empty. */
typedef struct {
    int16_t left, right, top, bottom;
} PixelBounds;

constexpr PixelBounds EMPTY_BOUNDS = {1, 0, INT16_MAX, 0};

static inline bool bounds_is_empty(PixelBounds bounds) {
    return bounds.left > bounds.right;
}

/* Parallel to DrawList.quads. The bounds are a separate array, because binning scans them. */
typedef struct {
    ScreenQuad *quads;
    PixelBounds *bounds;
    int count, capacity;
} ScreenQuadList;

/* Fills all of `quad` but the shader constants, or returns EMPTY_BOUNDS if `source` is culled. */
PixelBounds screen_quad_setup(ScreenQuad *quad, const Quad *source, const Projection *projection);
