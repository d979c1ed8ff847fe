/* The entry points of the code that is compiled per instruction set. */
#pragma once

#include "render/shading/light_samples.h"

/* One worker's scratch memory. */
typedef struct {
    BinContext bin;
    LightSamples samples;
} BinScratch;

typedef struct {
    void (*render_bin)(BinScratch *scratch, const RenderView *view, int x, int y);
    /* Filters columns [begin, end) of the reflection's `view` into `mip`. */
    void (*filter_reflection)(const MipLevel *mip, const RenderView *view, int begin, int end);
} SceneKernels;

#ifdef NG_ISA
extern const SceneKernels scene_kernels NG_PER_ISA(scene_kernels);
void reflection_filter_columns(const MipLevel *mip, const RenderView *view, int begin, int end)
    NG_PER_ISA(reflection_filter_columns);
#else
NG_DECLARE_ISA_VARIANTS(const SceneKernels, scene_kernels);
#endif
