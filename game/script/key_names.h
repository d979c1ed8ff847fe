/* The names of keys and buttons. Case and spaces do not matter, and SDL's scancode names
 * ("Return", "Left Shift", "Keypad 1") are among the aliases.
 *
 * Mouse: MouseLeft, MouseRight, MouseMiddle, Mouse4, Mouse5, WheelUp, WheelDown.
 * Gamepad: PadA, PadB, PadX, PadY, PadBack, PadGuide, PadStart, PadLeftStick, PadRightStick,
 * PadLeftShoulder, PadRightShoulder, PadLeftTrigger, PadRightTrigger, PadUp, PadDown, PadLeft,
 * PadRight. */
#pragma once

#include "base/error.h"

/* Modifier bits. The modifier with bit 1 << n is also key n. */
enum { KEY_CTRL = 1, KEY_ALT = 2, KEY_SHIFT = 4, KEY_SUPER = 8 };
constexpr int KEY_MODIFIER_COUNT = 4;
constexpr int KEY_LIMIT = 192;
constexpr int KEY_CHORD_NAME_SIZE = 48;

/* `key` is less than KEY_LIMIT. */
typedef struct {
    int key;
    unsigned modifiers;
} KeyChord;

/* Parses a name such as "g" or "Ctrl+Shift+F5". The error suggests the closest name. */
bool key_chord_parse(const char *text, KeyChord *chord, GError **error);
/* Writes the canonical spelling to `name`, and returns it. */
const char *key_chord_format(KeyChord chord, char name[KEY_CHORD_NAME_SIZE]);
int key_get_count(void);
/* Returns 0 if `key` is not a modifier. */
unsigned key_get_modifier_bit(int key);
bool key_is_gamepad(int key);
