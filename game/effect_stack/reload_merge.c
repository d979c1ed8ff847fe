/* Restores user state after a reload, and applies changed script values over a saved preset. */
#include "effect_stack/reload_merge.h"

#include "effect_stack/edits.h"
#include "effect_stack/pass_list.h"
#include "effect_stack/preset_inheritance.h"
#include "effect_stack/stack_components.h"
#include "effect_stack/stack_presets.h"
#include "effect_stack/user_state.h"

static const Pass *find_previous_pass(const Stack *previous, const Pass *pass) {
    FOR_EACH (Pass, other, stack_get_pass_list(previous)->passes)
        if (other->is_from_load && other->ordinal == pass->ordinal &&
            g_str_equal(other->name, pass->name))
            return other;
    return nullptr;
}

/* A changed value is applied as an edit of the instance, so the preset's file stays unchanged. */
static void apply_script_changes(Stack *stack, Pass *pass, const Pass *previous) {
    for (int i = PASS_MIX, param = 0; previous && i < previous->effect->param_count; i++) {
        if (!pass_find_matching_param(pass, previous, i, &param))
            continue;
        g_autoptr(GVariant) old_value = user_state_encode_initial_value(previous, i);
        g_autoptr(GVariant) new_value = user_state_encode_initial_value(pass->original, param);
        ng_value value = pass_get_initial_value(pass->original, param);
        if (!g_variant_equal(old_value, new_value) &&
            !values_are_equal(pass_get_value(pass, param), value))
            stack_edit_value(stack, pass, param, value, nullptr);
    }
}

bool stack_merge_previous(Stack *stack, const Stack *previous, GError **error) {
    g_autoptr(GVariant) state = user_state_capture(previous, USER_STATE_LIVE);
    if (!user_state_restore(stack, state, error))
        return false;
    const char *name = stack_get_current_preset(stack);
    const LoadInfo *load = stack_get_load_info(stack);
    if (!name || g_strcmp0(name, stack_get_current_preset(previous)) != 0 ||
        load->is_over_image != stack_get_load_info(previous)->is_over_image ||
        !preset_is_inheriting(preset_registry_find(stack_get_presets(stack), name, nullptr), load))
        return true;
    FOR_EACH (Pass, pass, stack_get_pass_list(stack)->passes)
        if (pass->original && pass->instance->is_current && pass->original->effect == pass->effect)
            apply_script_changes(stack, pass, find_previous_pass(previous, pass->original));
    return true;
}
