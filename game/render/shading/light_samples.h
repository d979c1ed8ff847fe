/* Lighting is computed at each visible quad's tile corners, and interpolated over the tiles. */
#pragma once

#include "render/shading/render_view.h"

constexpr int GRID_SIDE = BIN_SIDE + 1;
constexpr int GRID_CORNERS = GRID_SIDE * GRID_SIDE;
constexpr int MAX_SAMPLES = 4 * MAX_FRAGMENTS + 5 * NG_MAX_LANES;

/* The tile shader's interpolants. Colors are square roots of radiance, with 4096 for white. */
enum {
    CHANNEL_DIFFUSE,
    CHANNEL_SLOPE_U = CHANNEL_DIFFUSE + 3, /* twice the diffuse term's derivative by the normal */
    CHANNEL_SLOPE_V = CHANNEL_SLOPE_U + 3,
    CHANNEL_INSCATTER = CHANNEL_SLOPE_V + 3,
    CHANNEL_SPECULAR = CHANNEL_INSCATTER + 3,
    CHANNEL_HALF_U = CHANNEL_SPECULAR + 3, /* the dominant light's half vector, in tangent space */
    CHANNEL_HALF_V,
    CHANNEL_TRANSMITTANCE,
    CHANNEL_WETNESS,
    CHANNEL_FRESNEL,
    CHANNEL_DEPTH,
    CHANNEL_COUNT
};

typedef float SampleArray[MAX_SAMPLES];

typedef struct {
    uint16_t indices[MAX_FRAGMENTS][GRID_CORNERS]; /* by visible quad and tile corner */
    float corner_x[GRID_CORNERS + NG_MAX_LANES], corner_y[GRID_CORNERS + NG_MAX_LANES];
    int count;
    SampleArray position[3], normal[3], tangent[3], bitangent[3], tint[3];
    SampleArray ray[3], distance; /* from the eye */
    SampleArray ambient[3], accessibility, moonlight, wetness;
    SampleArray inscatter[3], transmittance;
    uint32_t uv[2][MAX_SAMPLES];                   /* texture coordinates, in Q16 */
    uint32_t channels[CHANNEL_COUNT][MAX_SAMPLES]; /* a 16-bit value in both halves */
} LightSamples;

#ifdef NG_ISA
/* The stages, in order. The last one fills `channels`. */
void light_samples_generate(LightSamples *samples, const BinContext *bin, const RenderView *view)
    NG_PER_ISA(light_samples_generate);
void light_samples_add_volumetrics(LightSamples *samples, const BinContext *bin,
                                   const RenderView *view)
    NG_PER_ISA(light_samples_add_volumetrics);
void light_samples_add_direct(LightSamples *samples, const RenderView *view)
    NG_PER_ISA(light_samples_add_direct);
#endif
