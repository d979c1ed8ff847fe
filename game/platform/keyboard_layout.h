/* The labels of the keys that a keyboard layout changes. */
#pragma once

#include <glib.h>

/* A key's position is its index in this list of US labels. */
#define US_KEY_LABELS "`1234567890-=QWERTYUIOP[]\\ASDFGHJKL;'ZXCVBNM,./"
constexpr int LAYOUT_KEY_COUNT = sizeof US_KEY_LABELS - 1;

typedef struct {
    /* Upper case. 0 for a dead key, whose character SDL omits, or one that the font lacks. */
    gunichar labels[LAYOUT_KEY_COUNT];
} KeyboardLayout;

/* The active layout. A non-Latin one gives the US labels, which such keyboards also print. */
KeyboardLayout keyboard_layout_query(void);
/* The position of a US key name such as "W", or -1 for any other name. */
int keyboard_layout_find_position(const char *name);
/* The inverse, as a static string. */
const char *keyboard_layout_get_name(int position);
