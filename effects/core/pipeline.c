/* The lifetime of a pipeline, and its ordered list of passes. */
#include "core/pipeline.h"

#include <stdlib.h>

#include "core/error.h"
#include "simd/memory.h"
#include "simd/scalar_math.h"

NG_DECLARE_ISA_VARIANTS(const ng_catalog, ng_built_in_catalog);

ng_pipeline *ng_pipeline_create(const ng_options *options, ng_error *error) {
    ng_options resolved = options ? *options : (ng_options){};
    if (!ng_simd_supported(resolved.simd)) {
        ng_set_error(error, "this CPU does not support %s", ng_simd_name(resolved.simd));
        return nullptr;
    }
    resolved.simd = ng_simd_resolve(resolved.simd);
    ng_pipeline *pipeline = ng_allocate_zeroed(sizeof *pipeline, error);
    if (!pipeline)
        return nullptr;
    pipeline->options = resolved;
    ng_executor *executor = &pipeline->executor;
    executor->workers = resolved.workers;
    executor->catalog = NG_SELECT_ISA_VARIANT(ng_built_in_catalog, resolved.simd);
    executor->worker_states =
        ng_allocate_zeroed(ng_workers_count(resolved.workers) * sizeof(ng_worker_state), error);
    if (executor->worker_states)
        return pipeline;
    free(pipeline);
    return nullptr;
}

void ng_pipeline_destroy(ng_pipeline *pipeline) {
    if (!pipeline)
        return;
    for (int i = 0; i < pipeline->pass_count; i++)
        ng_pass_destroy(pipeline->passes[i]);
    for (int i = 0; i < pipeline->registered_count; i++)
        pipeline->registered_effects[i]->kernel->destroy(pipeline->registered_effects[i]);
    ng_image_destroy(&pipeline->frames[0]);
    ng_image_destroy(&pipeline->frames[1]);
    ng_image_destroy(&pipeline->padded_planes);
    ng_image_destroy(&pipeline->executor.unmixed_rows);
    free(pipeline->registered_effects);
    free(pipeline->heap.scratch);
    free(pipeline->executor.worker_states);
    free(pipeline);
}

ng_pass *ng_pipeline_add(ng_pipeline *pipeline, const char *effect, ng_error *error) {
    const ng_effect *found = ng_pipeline_find_effect(pipeline, effect);
    ng_pass *pass = nullptr;
    if (!found)
        ng_set_error(error, "unknown effect '%s'", effect);
    else if (pipeline->pass_count == NG_MAX_PASSES)
        ng_set_error(error, "the stack is at the limit of %d passes", NG_MAX_PASSES);
    else
        pass = ng_pass_create(found, &pipeline->options, &pipeline->heap, error);
    if (pass)
        pipeline->passes[pipeline->pass_count++] = pass;
    return pass;
}

static bool owns_pass(const ng_pipeline *pipeline, const ng_pass *pass) {
    return pass && pass->heap == &pipeline->heap;
}

void ng_pipeline_move(ng_pipeline *pipeline, ng_pass *pass, int index) {
    if (!owns_pass(pipeline, pass))
        return;
    index = ng_clamp(index, 0, pipeline->pass_count - 1);
    int position = 0;
    while (pipeline->passes[position] != pass)
        position++;
    for (int direction = index > position ? 1 : -1; position != index; position += direction)
        pipeline->passes[position] = pipeline->passes[position + direction];
    pipeline->passes[index] = pass;
}

void ng_pipeline_remove(ng_pipeline *pipeline, ng_pass *pass) {
    if (!owns_pass(pipeline, pass))
        return;
    ng_pipeline_move(pipeline, pass, NG_MAX_PASSES);
    pipeline->pass_count--;
    ng_pass_destroy(pass);
}

int ng_pipeline_pass_count(const ng_pipeline *pipeline) {
    return pipeline->pass_count;
}

ng_pass *ng_pipeline_pass(const ng_pipeline *pipeline, int index) {
    return index >= 0 && index < pipeline->pass_count ? pipeline->passes[index] : nullptr;
}

void ng_pipeline_reset(ng_pipeline *pipeline) {
    for (int i = 0; i < pipeline->pass_count; i++)
        ng_pass_reset(pipeline->passes[i]);
}

void ng_pipeline_set_interrupt(ng_pipeline *pipeline, ng_interrupt *interrupt, void *context) {
    pipeline->executor.interrupt = interrupt;
    pipeline->executor.interrupt_context = context;
}

void ng_pipeline_set_profiling(ng_pipeline *pipeline, bool on) {
    pipeline->executor.is_profiling = on;
}

ng_simd ng_pipeline_get_simd(const ng_pipeline *pipeline) {
    return pipeline->options.simd;
}
