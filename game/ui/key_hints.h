/* The current key bindings, as the UI displays them. */
#pragma once

typedef struct {
    const char *key;    /* "Ctrl+N", "MouseRight", "PadA" */
    const char *action; /* the bound game action or UI command, or nullptr */
    const char *help;   /* keys with the same text have one row in the help overlay */
} KeyHint;

typedef struct {
    const KeyHint *hints; /* in binding order */
    int count;
    bool prefer_gamepad; /* the last input came from a gamepad */
} KeyHints;

/* The first key whose action or help equals `action`, on the preferred device if possible. Returns
 * nullptr if there is none. */
const char *key_hints_find_key(const KeyHints *keys, const char *action);
bool key_is_gamepad_button(const char *key);
