/* Assigns a physical key to every character key that a script can name, on any layout. */
#pragma once

#include "platform/keyboard_layout.h"
#include "script/bindings.h"

/* A permutation. Names, like positions, are indices into US_KEY_LABELS. */
typedef struct {
    int name_at_position[LAYOUT_KEY_COUNT];
    int position_of_name[LAYOUT_KEY_COUNT];
} KeyAssignment;

typedef struct {
    KeyboardLayout layout;
    KeyAssignment plain;     /* walking keys by position, and the others by label */
    KeyAssignment shortcuts; /* with Ctrl or Alt: all by label */
    /* For each name, bit m is set if it is bound with the Ctrl and Alt modifiers m. */
    unsigned shortcut_masks[LAYOUT_KEY_COUNT];
} Keymap;

Keymap keymap_create(const KeyboardLayout *layout, const Bindings *bindings);
/* The name that scripts see for the key with this US name, pressed with these modifiers. */
const char *keymap_translate(const Keymap *keymap, const char *us_name, unsigned modifiers);
/* The label of the keys that trigger a binding, such as "Ctrl+Ü". `context` is the Keymap. */
const char *keymap_get_label(const BindingInfo *binding, void *context);
