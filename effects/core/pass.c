/* The lifetime of a pass, and its parameter accessors. */
#include <stdlib.h>

#include "core/error.h"
#include "core/pass.h"
#include "simd/memory.h"
#include "simd/scalar_math.h"

ng_pass *ng_pass_create(const ng_effect *effect, const ng_options *options, ng_pass_heap *heap,
                        ng_error *error) {
    ng_pass *pass =
        ng_allocate_zeroed(sizeof *pass + effect->param_count * sizeof(ng_value), error);
    if (!pass)
        return nullptr;
    pass->job = (ng_job){.effect = effect,
                         .values = pass->values,
                         .seed = options->seed,
                         .workers = options->workers};
    pass->heap = heap;
    pass->is_enabled = true;
    pass->mix = 1;
    for (int i = 0; i < effect->param_count; i++)
        pass->values[i] = ng_param_default(&effect->params[i]);
    return pass;
}

void ng_pass_destroy(ng_pass *pass) {
    ng_pass_free_buffers(pass);
    for (int i = 0; i < pass->job.effect->param_count; i++)
        ng_asset_release(pass->values[i].asset);
    free(pass);
}

const ng_effect *ng_pass_effect(const ng_pass *pass) {
    return pass->job.effect;
}

void ng_pass_set_enabled(ng_pass *pass, bool enabled) {
    pass->is_enabled = enabled;
}

bool ng_pass_enabled(const ng_pass *pass) {
    return pass->is_enabled;
}

void ng_pass_set_parked(ng_pass *pass, bool parked) {
    pass->is_parked = parked;
    if (parked)
        ng_pass_free_buffers(pass);
}

void ng_pass_set_mix(ng_pass *pass, double mix) {
    pass->mix = ng_clamp_double(mix, 0, 1);
}

double ng_pass_mix(const ng_pass *pass) {
    return pass->mix;
}

bool ng_pass_set(ng_pass *pass, int param, ng_value value, ng_error *error) {
    const ng_effect *effect = pass->job.effect;
    if (param < 0 || param >= effect->param_count)
        return ng_set_error(error, "%s has no parameter %d", effect->name, param);
    const ng_param *descriptor = &effect->params[param];
    if (!ng_param_check(descriptor, &value, error))
        return false;

    ng_value *stored = &pass->values[param];
    bool is_unchanged = value.asset == stored->asset;
    for (int i = 0; i < ng_type_components(descriptor->type); i++)
        is_unchanged = is_unchanged && value.v[i] == stored->v[i];
    if (is_unchanged)
        return true;
    ng_value previous = *stored;
    *stored = value;
    if (effect->kernel->check_params && !effect->kernel->check_params(pass->values, error)) {
        *stored = previous;
        return false;
    }

    ng_asset_retain(value.asset);
    ng_asset_release(previous.asset);
    pass->are_params_applied = false;
    if (descriptor->type == NG_FILE)
        pass->is_allocated = false;
    return true;
}

bool ng_pass_set_number(ng_pass *pass, const char *param, double number, ng_error *error) {
    const ng_effect *effect = pass->job.effect;
    int index = ng_effect_find_param(effect, param);
    if (index < 0)
        return ng_set_error(error, "%s has no parameter '%s'", effect->name, param);
    ng_type type = effect->params[index].type;
    if (type == NG_COLOR || type == NG_VEC2 || type == NG_FILE)
        return ng_set_error(error, "%s is a %s, which ng_pass_set sets", param, ng_type_name(type));
    return ng_pass_set(pass, index, (ng_value){.v = {number}}, error);
}

ng_value ng_pass_get(const ng_pass *pass, int param) {
    return param >= 0 && param < pass->job.effect->param_count ? pass->values[param] : (ng_value){};
}

void ng_pass_reset(ng_pass *pass) {
    pass->job.frame_count = 0;
}

double ng_pass_milliseconds(const ng_pass *pass) {
    return pass->milliseconds;
}

bool ng_is_zero_strength(const ng_value *values) {
    return values[0].v[0] == 0;
}
