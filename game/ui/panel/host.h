/* Callbacks from the tuning panel to the program that embeds it. Each receives `context`. */
#pragma once

#include "effect_stack/pass_stack.h"
#include "script/bindings.h"

typedef struct {
    void *context;
    Stack *(*get_stack)(void *context); /* called on each update: a reload replaces the stack */
    bool (*has_preset)(void *context, const char *name);
    bool (*save_preset)(void *context, const char *name, bool overwrite, GError **error);
    void (*run_command)(void *context, UiCommand command);
    bool (*is_command_active)(void *context, UiCommand command);
} PanelHost;
