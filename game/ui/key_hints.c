/* Finds the key to display for an action. */
#include "ui/key_hints.h"

#include <glib.h>

bool key_is_gamepad_button(const char *key) {
    return g_str_has_prefix(key, "Pad");
}

const char *key_hints_find_key(const KeyHints *keys, const char *action) {
    const char *found = nullptr;
    for (int i = 0; i < keys->count; i++) {
        const KeyHint *hint = &keys->hints[i];
        if (g_strcmp0(hint->action, action) != 0 && !g_str_equal(hint->help, action))
            continue;
        if (key_is_gamepad_button(hint->key) == keys->prefer_gamepad)
            return hint->key;
        found = found ? found : hint->key;
    }
    return found;
}
