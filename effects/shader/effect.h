/* An ng_effect whose kernel interprets a compiled shader. */
#pragma once

#include "core/kernel.h"
#include "shader/program.h"

typedef struct {
    ng_effect effect; /* must be first: ng_job_get_program casts from it */
    ng_kernel kernel;
    ng_program program;
} ng_shader;

/* Indices into ng_graph_textures. */
enum { TEXTURE_WHITE, TEXTURE_BLACK, TEXTURE_NOISE };

static inline const ng_program *ng_get_program(const ng_job *job) {
    return &((const ng_shader *)job->effect)->program;
}
