/* Hot reload: merges the user's state from the previous stack into a newly loaded one. */
#pragma once

#include "effect_stack/pass_stack.h"

/* Fails as user_state_restore does. */
[[nodiscard]] bool stack_merge_previous(Stack *stack, const Stack *previous, GError **error);
