/* Serializes the stack as a saved preset: a Lua file that depends on no other file. */
#pragma once

#include "effect_stack/pass_stack.h"

/* Returns Lua source that defines the preset `name`. Free it with g_free. */
[[nodiscard]] char *preset_writer_serialize_stack(const Stack *stack, const char *name,
                                                  GError **error);
