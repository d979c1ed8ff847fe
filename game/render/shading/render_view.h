/* One view of the draw list, with its render target and uniforms: the frame, or its reflection. */
#pragma once

#include "render/raster/bin_context.h"
#include "render/shading/lighting.h"

constexpr double FOG_PERIOD = 1000; /* seconds */
constexpr int REFLECTION_MAX_SIDE = 512;

/* Maps frame pixels to Q15 coordinates in the reflection texture. */
typedef struct {
    int step;   /* per 256 pixels */
    int margin; /* half a texel minus half a pixel */
} ReflectionAxis;

typedef struct {
    Projection projection;
    ng_frame frame;
    int top; /* the first row that is drawn; a multiple of TILE_SIZE */
    ScreenQuadList list;
    const Lighting *lighting;
    const MipLevel *sky;        /* nullptr if every visible cell has a ceiling */
    const MipLevel *reflection; /* nullptr in the reflection's own view */
    ReflectionAxis reflection_x, reflection_y;
    float exposure;
    float time; /* seconds, modulo FOG_PERIOD */
    int16_t dither[TILE_PIXELS];
} RenderView;
