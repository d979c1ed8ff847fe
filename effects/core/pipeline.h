/* The state of a pipeline: its effect registry, pass list and intermediate images. */
#pragma once

#include "core/fused_group.h"
#include "core/pass.h"

struct ng_pipeline {
    ng_options options;
    ng_effect **registered_effects;
    int registered_count;
    ng_pass *passes[NG_MAX_PASSES];
    int pass_count;
    ng_pass_heap heap;
    ng_executor executor;
    ng_image frames[2];     /* ping-pong targets, and padded copies of the input and output */
    ng_image padded_planes; /* the padded copy of the planes */
};
