/* Persists the chosen preset and unsaved panel edits in a file, across runs. */
#pragma once

#include "effect_stack/pass_stack.h"

typedef struct UserStateStore UserStateStore;

UserStateStore *user_state_store_create(const char *path);
void user_state_store_destroy(UserStateStore *store);

/* Applies the file if it exists. After a failure the store is still usable, and the entries that
 * failed stay in the file. */
bool user_state_store_restore(UserStateStore *store, Stack *stack, GError **error);
/* Writes the changes to `stack` since the last call, merged with those of other processes. */
bool user_state_store_save(UserStateStore *store, const Stack *stack, GError **error);
