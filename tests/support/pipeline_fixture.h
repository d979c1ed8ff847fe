/* A test fixture that builds and runs an effect pipeline. It is valid until the test ends. */
#pragma once

#include "support/images.h"
#include "support/suite.h"

constexpr double THIRTY_DAYS = 30 * 24 * 3600.0;

typedef struct {
    ng_pipeline *pipeline;
    ng_pass *pass; /* the last one added */
    ng_image planes;
} PipelineFixture;

/* Creates a pipeline with the passes of `stack`, as in "blur sigma=8 blend mode=add
 * color=1,0,0". */
PipelineFixture *pipeline_fixture_create(const char *stack);
PipelineFixture *pipeline_fixture_create_with(ng_simd simd, int threads, uint64_t seed,
                                              const char *stack);
/* Wraps a pipeline that the caller owns. */
PipelineFixture *pipeline_fixture_wrap(ng_pipeline *pipeline);
/* Applies more tokens: an effect's name adds a pass, and name=value sets the last pass. */
void pipeline_fixture_apply(PipelineFixture *fixture, const char *stack);
void pipeline_fixture_set_image(PipelineFixture *fixture, const char *param, const ng_image *image);
void pipeline_fixture_set_cube(PipelineFixture *fixture, const char *text);
/* One component of a parameter of the last pass. */
double pipeline_fixture_get_value(const PipelineFixture *fixture, const char *param, int component);

void pipeline_fixture_render_into(PipelineFixture *fixture, const ng_image *input,
                                  const ng_image *output, double time);
ng_image pipeline_fixture_render(PipelineFixture *fixture, const ng_image *input, double time);
/* Renders every frame in (start_time, end_time], and returns the last. */
ng_image pipeline_fixture_render_range(PipelineFixture *fixture, const ng_image *input,
                                       double start_time, double end_time, int fps);
