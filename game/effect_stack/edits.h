/* User edits to the stack. They survive a reload, end a recording and mark the run as tuned. */
#pragma once

#include "effect_stack/pass_stack.h"

void stack_edit_exposure(Stack *stack, double exposure);
void stack_edit_enabled(Stack *stack, Pass *pass, bool is_enabled);
void stack_edit_mix(Stack *stack, Pass *pass, double mix);
/* Clamps `value` to the parameter's range. */
bool stack_edit_value(Stack *stack, Pass *pass, int param, ng_value value, GError **error);
bool stack_edit_file(Stack *stack, Pass *pass, int param, const char *path, GError **error);
/* Appends a pass with a unique name. */
Pass *stack_edit_add_pass(Stack *stack, const char *effect_name, GError **error);
void stack_edit_remove_pass(Stack *stack, Pass *pass);
void stack_edit_move_pass(Stack *stack, Pass *pass, int index);

/* Increases with every edit. */
unsigned stack_get_edit_count(const Stack *stack);
/* Whether an edit makes the stack differ from its scripts and current preset. */
bool stack_is_edited(const Stack *stack);
/* Reverts the edits that were just saved in a preset, which would otherwise apply twice. */
void stack_revert_saved_edits(Stack *stack);
/* Requests a reload that discards all edits. */
void stack_request_discard(Stack *stack, bool is_requested);
bool stack_is_discard_requested(const Stack *stack);
