/* Selects presets by name, and records the user's choice. */
#include "effect_stack/stack_presets.h"

#include "effect_stack/edit_state.h"
#include "effect_stack/preset_mixer.h"
#include "effect_stack/stack_components.h"

static const Preset *get_preset(const Stack *stack, int index) {
    return stack_get_presets(stack)->presets->pdata[index];
}

int stack_count_presets(const Stack *stack) {
    return (int)stack_get_presets(stack)->presets->len;
}

const char *stack_get_preset_name(const Stack *stack, int index) {
    return get_preset(stack, index)->name;
}

const char *stack_get_preset_help(const Stack *stack, int index) {
    return get_preset(stack, index)->help ? get_preset(stack, index)->help : "";
}

const char *stack_get_current_preset(const Stack *stack) {
    const PresetInstance *current = preset_mixer_get_current(stack_get_mixer(stack));
    return current ? current->preset_name : nullptr;
}

const char *stack_get_adjacent_preset(const Stack *stack, int offset) {
    int count = stack_count_presets(stack);
    int index =
        preset_registry_find_index(stack_get_presets(stack), stack_get_current_preset(stack));
    index = (index + offset + count + 1) % (count + 1);
    return index == count ? nullptr : stack_get_preset_name(stack, index);
}

bool stack_commit_preset_draft(Stack *stack, GError **error) {
    PresetRegistry *registry = stack_get_presets(stack);
    if (!preset_registry_commit_draft(registry, error))
        return false;
    FOR_EACH (PresetInstance, instance, preset_mixer_get_instances(stack_get_mixer(stack)))
        instance->is_stale |= g_str_equal(instance->preset_name, registry->last_defined->name);
    return true;
}

bool stack_use_preset(Stack *stack, const char *name, double seconds, GError **error) {
    const Preset *preset =
        name ? preset_registry_find(stack_get_presets(stack), name, error) : nullptr;
    if (name && !preset)
        return false;
    const PresetInstance *current = preset_mixer_get_current(stack_get_mixer(stack));
    if (g_strcmp0(name, stack_get_current_preset(stack)) != 0 || (current && current->is_stale))
        preset_mixer_fade_to(stack_get_mixer(stack), preset, seconds);
    return true;
}

void stack_set_chosen_preset(Stack *stack, const char *name) {
    EditState *edits = stack_get_edit_state(stack);
    g_autofree char *replaced = edits->chosen_preset; /* `name` may point to it */
    edits->chosen_preset = g_strdup(name);
    edits->has_chosen_preset = true;
}

void stack_clear_chosen_preset(Stack *stack) {
    stack_get_edit_state(stack)->has_chosen_preset = false;
}

bool stack_choose_preset(Stack *stack, const char *name, GError **error) {
    if (!stack_use_preset(stack, name, 0, error))
        return false;
    stack_set_chosen_preset(stack, name);
    stack_get_edit_state(stack)->preset_choice_count++;
    return true;
}

unsigned stack_get_preset_choice_count(const Stack *stack) {
    return stack_get_edit_state(stack)->preset_choice_count;
}
