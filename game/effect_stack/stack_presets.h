/* Listing and selection of a stack's presets. A null preset name means no preset. */
#pragma once

#include "effect_stack/pass_stack.h"

/* Indices are in order of definition. */
int stack_count_presets(const Stack *stack);
const char *stack_get_preset_name(const Stack *stack, int index);
const char *stack_get_preset_help(const Stack *stack, int index);
const char *stack_get_current_preset(const Stack *stack);
/* The preset at `offset` (1 or -1) from the current one, in a cycle that includes no preset. */
const char *stack_get_adjacent_preset(const Stack *stack, int offset);
/* As preset_registry_commit_draft, and marks the instances of a replaced preset as stale. */
[[nodiscard]] bool stack_commit_preset_draft(Stack *stack, GError **error);

/* Fades to a preset over `seconds`. */
bool stack_use_preset(Stack *stack, const char *name, double seconds, GError **error);
/* Switches immediately, as the user's choice in the panel, which a recording stores. */
bool stack_choose_preset(Stack *stack, const char *name, GError **error);
unsigned stack_get_preset_choice_count(const Stack *stack);
/* The chosen preset is the one that the next run starts with. */
void stack_set_chosen_preset(Stack *stack, const char *name);
void stack_clear_chosen_preset(Stack *stack);
