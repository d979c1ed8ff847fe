/* The user's changes since the scripts loaded: the current preset, toggles and panel edits. They
 * are plain data, so one format serves a reload, a restart and a replay. Its keys are stored. */
#pragma once

#include "effect_stack/pass_stack.h"

typedef enum {
    USER_STATE_LIVE,       /* everything, for a reload or a replay */
    USER_STATE_PERSISTENT, /* excludes the toggles and presets that scripts set */
} UserStateScope;

/* Returns nested a{sv} dictionaries. Each edit includes the script value that it replaced. */
[[nodiscard]] GVariant *user_state_capture(const Stack *stack, UserStateScope scope);

/* A three-way merge: an edit applies only if the scripts still give the value that it replaced.
 * `state` may be any a{sv}. Edits that fail are skipped, and `error` describes the first. */
bool user_state_restore(Stack *stack, GVariant *state, GError **error);

/* Names are arbitrary bytes, and dictionary keys must be UTF-8. Free the result with g_free. */
char *user_state_escape_name(const char *name);
/* A key that is the same for the corresponding pass of every load. Free it with g_free. */
char *user_state_format_pass_key(const Pass *pass);
/* Returns a full reference. */
GVariant *user_state_encode_initial_value(const Pass *pass, int param);
