/* Double-precision reference implementations of the effects. */
#pragma once

#include "support/pipeline_fixture.h"

typedef struct {
    const PipelineFixture *fixture; /* for the parameters */
    const ng_image *input, *texture, *mask;
    double time;
    int grain_left, grain_top;
} FormulaInputs;

/* Evaluates the formula of the fixture's effect, clamped and rounded to 8 bits. */
ng_image formula_render(const FormulaInputs *inputs);
