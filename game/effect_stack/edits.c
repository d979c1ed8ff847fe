/* Applies user edits, and flags each one so that user_state_capture finds it. */
#include "effect_stack/edits.h"

#include "effect_stack/edit_state.h"
#include "effect_stack/preset_mixer.h"
#include "effect_stack/stack_components.h"

#include <math.h>

static PresetInstance *get_current_instance(const Stack *stack) {
    return preset_mixer_get_current(stack_get_mixer(stack));
}

/* `instance` is the one that the edit changed, or nullptr. */
static void record_edit(Stack *stack, PresetInstance *instance) {
    stack_get_edit_state(stack)->edit_count++;
    if (instance)
        instance->is_edited = true;
}

bool stack_edit_value(Stack *stack, Pass *pass, int param, ng_value value, GError **error) {
    ng_error cause;
    value = ng_param_clamp(pass_get_param(pass, param), value);
    if (!ng_param_check(pass_get_param(pass, param), &value, &cause))
        return error_set_from_engine(error, &cause);
    if (!pass_set_value(pass, param, value, error))
        return false;
    pass_get_param_state(pass, param)->is_edited = true;
    record_edit(stack, pass->instance);
    return true;
}

void stack_edit_enabled(Stack *stack, Pass *pass, bool is_enabled) {
    stack_edit_value(stack, pass, PASS_ENABLED, value_from_number(is_enabled), nullptr);
}

void stack_edit_mix(Stack *stack, Pass *pass, double mix) {
    stack_edit_value(stack, pass, PASS_MIX, value_from_number(mix), nullptr);
}

bool stack_edit_file(Stack *stack, Pass *pass, int param, const char *path, GError **error) {
    ng_asset *asset = stack_load_file(stack, pass_get_param(pass, param), path, error);
    return asset && stack_edit_value(stack, pass, param, (ng_value){.asset = asset}, error);
}

void stack_edit_exposure(Stack *stack, double exposure) {
    if (isnan(exposure))
        return;
    stack_set_exposure(stack, exposure);
    stack_get_edit_state(stack)->is_exposure_edited = true;
    PresetInstance *current = get_current_instance(stack);
    record_edit(stack, current && current->has_exposure ? current : nullptr);
}

static bool contains_name(const GPtrArray *passes, const char *name) {
    FOR_EACH (Pass, pass, passes)
        if (g_str_equal(pass->name, name))
            return true;
    return false;
}

Pass *stack_edit_add_pass(Stack *stack, const char *effect_name, GError **error) {
    const ng_effect *effect = ng_pipeline_find_effect(stack_get_pipeline(stack), effect_name);
    if (!effect) {
        error_set(error, "unknown effect '%s'", effect_name);
        return nullptr;
    }
    PassList *list = stack_get_pass_list(stack);
    g_autoptr(Pass) pass = pass_create(stack_get_effects(stack), effect);
    for (int suffix = 2;
         contains_name(list->passes, pass->name) || contains_name(list->removed, pass->name);
         suffix++)
        g_snprintf(pass->name, sizeof pass->name, "%.64s %d", effect_name, suffix);
    pass->is_user_added = true;
    pass->is_after_slot = list->has_slot || get_current_instance(stack);
    if (!pass_list_insert(list, pass, (int)list->passes->len, error))
        return nullptr;
    record_edit(stack, nullptr);
    return stack_get_pass(stack, stack_count_passes(stack) - 1);
}

void stack_edit_remove_pass(Stack *stack, Pass *pass) {
    pass->is_user_removed = true;
    if (pass->instance)
        g_ptr_array_add(get_current_instance(stack)->removed, pass_ref(pass));
    record_edit(stack, pass->instance);
    pass_list_remove(stack_get_pass_list(stack), pass);
}

void stack_edit_move_pass(Stack *stack, Pass *pass, int index) {
    pass_list_move(stack_get_pass_list(stack), pass, index);
    pass->is_user_moved = true;
    record_edit(stack, pass->instance);
}

static void revert_pass_edits(Pass *pass) {
    pass->is_user_moved = false;
    pass->is_user_removed = false;
    for (int i = PASS_FIRST_PARAM; i < pass->effect->param_count; i++) {
        ParamState *state = pass_get_param_state(pass, i);
        if (state->is_edited)
            state->value = tween_make_constant(state->initial);
        state->is_edited = false;
    }
}

void stack_revert_saved_edits(Stack *stack) {
    PresetInstance *current = get_current_instance(stack);
    if (current)
        current->is_edited = false;
    if (stack_get_edit_state(stack)->is_exposure_edited && !(current && current->has_exposure))
        stack_get_base_exposure(stack)->value = stack_get_base_exposure(stack)->initial;
    for (int i = stack_count_passes(stack); i-- > 0;) {
        Pass *pass = stack_get_pass(stack, i);
        if (pass->is_user_added)
            pass_list_remove(stack_get_pass_list(stack), pass);
        else
            revert_pass_edits(pass);
    }
    FOR_EACH (Pass, pass, stack_get_pass_list(stack)->removed)
        revert_pass_edits(pass);
}

void stack_request_discard(Stack *stack, bool is_requested) {
    stack_get_edit_state(stack)->is_discard_requested = is_requested;
}

bool stack_is_discard_requested(const Stack *stack) {
    return stack_get_edit_state(stack)->is_discard_requested;
}

unsigned stack_get_edit_count(const Stack *stack) {
    return stack_get_edit_state(stack)->edit_count;
}

static bool contains_edited_pass(const GPtrArray *passes) {
    FOR_EACH (Pass, pass, passes)
        if ((!pass->instance || pass->instance->is_current) && pass_is_edited(pass))
            return true;
    return false;
}

bool stack_is_edited(const Stack *stack) {
    const PassList *list = stack_get_pass_list(stack);
    if (stack_get_edit_count(stack) > 0 &&
        (contains_edited_pass(list->passes) || contains_edited_pass(list->removed)))
        return true;
    const PresetInstance *current = get_current_instance(stack);
    if (current && current->is_edited &&
        (current->removed->len || current->exposure.value != current->exposure.initial))
        return true;
    const Exposure *base = stack_get_base_exposure(stack);
    return stack_get_edit_state(stack)->is_exposure_edited && base->value != base->initial;
}
