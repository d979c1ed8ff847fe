/* Owns the components of the effect stack, and applies them to the pipeline. */
#include "effect_stack/pass_stack.h"

#include "effect_stack/edit_state.h"
#include "effect_stack/preset_mixer.h"
#include "effect_stack/stack_components.h"

struct Stack {
    EffectRegistry effects;
    PassList list;
    PresetRegistry presets;
    PresetMixer *mixer;
    Exposure base_exposure;
    double exposure_scale;
    LoadInfo load;
    EditState edits;
};

Stack *stack_create(const ng_options *options, const Stack *previous, GError **error) {
    EffectRegistry effects;
    const AssetCache *previous_assets = previous ? previous->effects.assets : nullptr;
    if (!effect_registry_init(&effects, options, previous_assets, error))
        return nullptr;
    Stack *stack = g_new(Stack, 1);
    *stack = (Stack){.effects = effects,
                     .list.passes = g_ptr_array_new_with_free_func(pass_unref),
                     .list.removed = g_ptr_array_new_with_free_func(pass_unref),
                     .mixer = preset_mixer_create(&stack->list, &stack->presets, &stack->load),
                     .base_exposure.value = 1,
                     .exposure_scale = 1,
                     .load.script_ids = g_ptr_array_new_with_free_func(g_free)};
    preset_registry_init(&stack->presets);
    return stack;
}

void stack_destroy(Stack *stack) {
    preset_mixer_destroy(stack->mixer);
    preset_registry_clear(&stack->presets);
    g_ptr_array_unref(stack->list.removed);
    g_ptr_array_unref(stack->list.passes);
    effect_registry_clear(&stack->effects);
    g_ptr_array_unref(stack->load.script_ids);
    g_free(stack->load.scripted_preset);
    g_free(stack->load.initial_preset);
    g_free(stack->edits.chosen_preset);
    g_free(stack);
}

void stack_finish_loading(Stack *stack) {
    FOR_EACH (Pass, pass, stack->list.passes) {
        pass_commit_initial_values(pass);
        pass->is_from_load = !pass->instance;
    }
    const PresetInstance *current = preset_mixer_get_current(stack->mixer);
    stack->load.initial_preset = current ? g_strdup(current->preset_name) : nullptr;
    stack->load.is_finished = true;
    stack->base_exposure.initial = stack->base_exposure.value;
}

EffectRegistry *stack_get_effects(const Stack *stack) {
    return (EffectRegistry *)&stack->effects;
}

AssetCache *stack_get_assets(const Stack *stack) {
    return stack->effects.assets;
}

PassList *stack_get_pass_list(const Stack *stack) {
    return (PassList *)&stack->list;
}

PresetRegistry *stack_get_presets(const Stack *stack) {
    return (PresetRegistry *)&stack->presets;
}

PresetMixer *stack_get_mixer(const Stack *stack) {
    return stack->mixer;
}

Exposure *stack_get_base_exposure(const Stack *stack) {
    return (Exposure *)&stack->base_exposure;
}

LoadInfo *stack_get_load_info(const Stack *stack) {
    return (LoadInfo *)&stack->load;
}

EditState *stack_get_edit_state(const Stack *stack) {
    return (EditState *)&stack->edits;
}

ng_pipeline *stack_get_pipeline(const Stack *stack) {
    return stack->effects.pipeline;
}

ng_asset *stack_load_file(Stack *stack, const ng_param *param, const char *path, GError **error) {
    return asset_cache_load(stack->effects.assets, param, path, error);
}

int stack_count_passes(const Stack *stack) {
    return pass_list_count_visible(&stack->list);
}

Pass *stack_get_pass(const Stack *stack, int index) {
    return pass_list_get_visible(&stack->list, index);
}

Pass *stack_find_pass(const Stack *stack, const char *name) {
    return pass_list_find_visible(&stack->list, name);
}

double stack_get_exposure(const Stack *stack) {
    return preset_mixer_blend_exposure(stack->mixer, stack->base_exposure.value);
}

void stack_set_exposure(Stack *stack, double exposure) {
    PresetInstance *current = preset_mixer_get_current(stack->mixer);
    Exposure *target =
        current && current->has_exposure ? &current->exposure : &stack->base_exposure;
    target->value = CLAMP(exposure, 0, STACK_MAX_EXPOSURE);
}

double stack_get_exposure_scale(const Stack *stack) {
    return stack->exposure_scale;
}

void stack_set_exposure_scale(Stack *stack, double scale) {
    stack->exposure_scale = scale;
}

double stack_get_scaled_exposure(const Stack *stack) {
    return MIN(stack_get_exposure(stack) * stack->exposure_scale, STACK_MAX_EXPOSURE);
}

bool stack_advance_tweens(Stack *stack, double seconds) {
    bool is_active = false;
    FOR_EACH (Pass, pass, stack->list.passes)
        is_active |= pass_advance_tweens(pass, seconds);
    return is_active;
}

bool stack_advance_fades(Stack *stack, double seconds) {
    return preset_mixer_advance(stack->mixer, seconds);
}

bool stack_apply(Stack *stack, GError **error) {
    for (int i = 0; i < (int)stack->list.passes->len; i++) {
        Pass *pass = stack->list.passes->pdata[i];
        if (ng_pipeline_pass(stack->effects.pipeline, i) != pass->pipeline_pass)
            ng_pipeline_move(stack->effects.pipeline, pass->pipeline_pass, i);
        if (!pass_apply(pass, preset_mixer_get_weight(stack->mixer, pass), error))
            return false;
    }
    return true;
}
