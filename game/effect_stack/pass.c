/* A pass's parameter values, their scale factors, and their transfer to the pipeline. */
#include "effect_stack/pass.h"

#include "effect_stack/pass_state.h"

static const ng_param common_params[] = {
    {.name = "enabled", .type = NG_BOOLEAN, .initial = {1}},
    {.name = "mix", .type = NG_NUMBER, .initial = {1}, .min = 0, .max = 1},
};

size_t pass_get_size(const ng_effect *effect) {
    return sizeof(Pass) + (effect->param_count - PASS_FIRST_PARAM) * sizeof(ParamState);
}

Pass *pass_create(const EffectRegistry *effects, const ng_effect *effect) {
    Pass *pass = g_rc_box_alloc0(pass_get_size(effect));
    pass->effects = effects;
    pass->effect = effect;
    const EffectSource *source = effect_registry_get_source(effects, effect);
    g_strlcpy(pass->name, source ? source->name : effect->name, sizeof pass->name);
    for (int i = PASS_FIRST_PARAM; i < effect->param_count; i++) {
        ParamState *state = pass_get_param_state(pass, i);
        state->initial = ng_param_default(pass_get_param(pass, i));
        state->initial.asset = g_hash_table_lookup(effects->default_files, pass_get_param(pass, i));
        state->value.current = state->initial;
        state->scale.current = value_from_number(1);
    }
    return pass;
}

Pass *pass_copy(const Pass *pass) {
    return g_rc_box_dup(pass_get_size(pass->effect), (Pass *)pass);
}

Pass *pass_ref(Pass *pass) {
    return g_rc_box_acquire(pass);
}

void pass_unref(void *pass) {
    g_rc_box_release(pass);
}

const ng_param *pass_get_param(const Pass *pass, int param) {
    return param < 0 ? &common_params[param - PASS_FIRST_PARAM] : &pass->effect->params[param];
}

bool pass_find_param(const Pass *pass, const char *name, int *param) {
    for (*param = PASS_FIRST_PARAM; *param < pass->effect->param_count; ++*param)
        if (g_str_equal(pass_get_param(pass, *param)->name, name))
            return true;
    return false;
}

const char *pass_get_name(const Pass *pass) {
    return pass->name;
}

const ng_effect *pass_get_effect(const Pass *pass) {
    return pass->effect;
}

bool pass_is_from_preset(const Pass *pass) {
    return pass->instance != nullptr;
}

ng_value pass_get_value(const Pass *pass, int param) {
    ng_value value = pass_get_param_state(pass, param)->value.current;
    return ng_param_clamp(pass_get_param(pass, param), value);
}

bool pass_is_enabled(const Pass *pass) {
    return pass_get_value(pass, PASS_ENABLED).v[0] != 0;
}

double pass_get_mix(const Pass *pass) {
    return pass_get_value(pass, PASS_MIX).v[0];
}

static bool is_param_shared(const Pass *pass, const Pass *other, int param) {
    return other && (param < 0 || other->effect == pass->effect);
}

Pass *pass_resolve_override(const Pass *pass, int param) {
    return is_param_shared(pass, pass->override, param) ? pass->override : (Pass *)pass;
}

bool pass_is_effectively_enabled(const Pass *pass) {
    return pass_is_enabled(pass_resolve_override(pass, PASS_ENABLED));
}

/* Hooks hold handles to base passes, so an override also gets the factors of its original. */
double pass_get_scale(const Pass *pass, int param) {
    bool is_shared = is_param_shared(pass, pass->original, param);
    return pass_get_param_state(pass, param)->scale.current.v[0] *
           (is_shared ? pass_get_scale(pass->original, param) : 1);
}

bool pass_is_scaled_to_zero(const Pass *pass) {
    return pass_get_scale(pass, PASS_MIX) == 0 ||
           (pass->effect->param_count > 0 && pass_get_scale(pass, 0) == 0);
}

ng_value pass_get_initial_value(const Pass *pass, int param) {
    return pass_get_param_state(pass, param)->initial;
}

bool pass_is_at_initial(const Pass *pass, int param) {
    return values_are_equal(pass_get_value(pass, param), pass_get_initial_value(pass, param));
}

bool pass_is_edited(const Pass *pass) {
    for (int i = PASS_FIRST_PARAM; i < pass->effect->param_count; i++)
        if (pass_get_param_state(pass, i)->is_edited && !pass_is_at_initial(pass, i))
            return true;
    return pass->is_user_added || pass->is_user_moved || pass->is_user_removed;
}

const char *pass_get_file_path(const Pass *pass, int param) {
    return asset_cache_get_path(pass->effects->assets, pass_get_value(pass, param).asset);
}

double pass_get_milliseconds(const Pass *pass) {
    bool is_running = pass->pipeline_pass && ng_pass_enabled(pass->pipeline_pass);
    return is_running ? ng_pass_milliseconds(pass->pipeline_pass) : 0;
}

/* Only ng_pass_set validates a file, so a pass outside the stack uses a temporary ng_pass. */
static bool validate_file(Pass *pass, int param, ng_value value, GError **error) {
    ng_pipeline *pipeline = pass->effects->pipeline;
    ng_pass *temporary =
        pass->pipeline_pass ? nullptr : ng_pipeline_add(pipeline, pass->effect->name, nullptr);
    ng_pass *validator = temporary ? temporary : pass->pipeline_pass;
    ng_error cause;
    bool is_valid = !validator || ng_pass_set(validator, param, value, &cause);
    if (temporary)
        ng_pipeline_remove(pipeline, temporary);
    const char *path = asset_cache_get_path(pass->effects->assets, value.asset);
    return is_valid || error_set(error, "%s: %s", path, cause.message);
}

bool pass_set_value(Pass *pass, int param, ng_value value, GError **error) {
    if (value.asset && !validate_file(pass, param, value, error))
        return false;
    pass_get_param_state(pass, param)->value = tween_make_constant(value);
    pass_get_param_state(pass, param)->is_assigned = true;
    return true;
}

void pass_set_enabled(Pass *pass, bool is_enabled) {
    Pass *linked = pass->override ? pass->override : pass->original;
    pass_set_value(pass, PASS_ENABLED, value_from_number(is_enabled), nullptr);
    if (linked)
        pass_set_value(linked, PASS_ENABLED, value_from_number(is_enabled), nullptr);
}

void pass_commit_initial_values(Pass *pass) {
    for (int i = PASS_FIRST_PARAM; i < pass->effect->param_count; i++)
        pass_get_param_state(pass, i)->initial = pass_get_value(pass, i);
}

bool pass_advance_tweens(Pass *pass, double seconds) {
    bool is_active = false;
    for (int i = PASS_MIX; i < pass->effect->param_count; i++) {
        is_active |= tween_advance(&pass_get_param_state(pass, i)->value, seconds);
        is_active |= tween_advance(&pass_get_param_state(pass, i)->scale, seconds);
    }
    return is_active;
}

static ng_value get_scaled_value(const Pass *pass, int param) {
    ng_value value = pass_get_value(pass, param);
    double scale = pass_get_scale(pass, param);
    for (size_t i = 0; i < G_N_ELEMENTS(value.v); i++)
        value.v[i] *= scale;
    return ng_param_clamp(pass_get_param(pass, param), value);
}

bool pass_apply(Pass *pass, double weight, GError **error) {
    double mix = get_scaled_value(pass, PASS_MIX).v[0] * weight;
    ng_pass_set_enabled(pass->pipeline_pass, pass_is_enabled(pass) && mix > 0);
    ng_pass_set_mix(pass->pipeline_pass, mix);
    bool is_parked = pass->instance && !pass->instance->is_current && weight == 0;
    ng_pass_set_parked(pass->pipeline_pass, is_parked);
    ng_error cause;
    for (int i = 0; i < pass->effect->param_count; i++)
        if (!ng_pass_set(pass->pipeline_pass, i, get_scaled_value(pass, i), &cause))
            return error_set(error, "%s: %s", pass->name, cause.message);
    return true;
}
