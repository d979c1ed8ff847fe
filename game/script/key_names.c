/* Parses and formats the names of keys and key chords. */
#include "script/key_names.h"

#include "base/suggestion.h"

#include <string.h>

constexpr int MAX_SPELLINGS = 6;

/* Each key's canonical name, then its aliases. Modifiers come first, in bit order. */
// clang-format off
static const char *const keys[][MAX_SPELLINGS] = {
    {"Ctrl", "Control", "LeftCtrl", "RightCtrl", "LCtrl", "RCtrl"},
    {"Alt", "Option", "LeftAlt", "RightAlt", "LAlt", "RAlt"},
    {"Shift", "LeftShift", "RightShift", "LShift", "RShift"},
    {"Super", "Cmd", "Win", "GUI", "LeftGUI", "RightGUI"},
    {"A"}, {"B"}, {"C"}, {"D"}, {"E"}, {"F"}, {"G"}, {"H"}, {"I"}, {"J"}, {"K"}, {"L"}, {"M"},
    {"N"}, {"O"}, {"P"}, {"Q"}, {"R"}, {"S"}, {"T"}, {"U"}, {"V"}, {"W"}, {"X"}, {"Y"}, {"Z"},
    {"0"}, {"1"}, {"2"}, {"3"}, {"4"}, {"5"}, {"6"}, {"7"}, {"8"}, {"9"},
    {"F1"}, {"F2"}, {"F3"}, {"F4"}, {"F5"}, {"F6"}, {"F7"}, {"F8"}, {"F9"}, {"F10"}, {"F11"},
    {"F12"}, {"F13"}, {"F14"}, {"F15"}, {"F16"}, {"F17"}, {"F18"}, {"F19"}, {"F20"}, {"F21"},
    {"F22"}, {"F23"}, {"F24"},
    {"Space", "Spacebar"}, {"Enter", "Return", "KeypadEnter"}, {"Esc", "Escape"},
    {"Tab"}, {"Backspace"}, {"Delete", "Del"}, {"Insert", "Ins"}, {"Home"}, {"End"},
    {"PageUp", "PgUp"}, {"PageDown", "PgDn"}, {"Up"}, {"Down"}, {"Left"}, {"Right"},
    {"CapsLock"}, {"NumLock"}, {"ScrollLock"}, {"PrintScreen", "Print"}, {"Pause"},
    {"Menu", "Application"},
    {"-", "Minus"}, {"=", "Equals", "+", "Plus"}, {"[", "LeftBracket"}, {"]", "RightBracket"},
    {"\\", "Backslash"}, {";", "Semicolon"}, {"'", "Apostrophe", "Quote"},
    {"`", "Grave", "Backquote"}, {",", "Comma"}, {".", "Period"}, {"/", "Slash"},
    {"Keypad0"}, {"Keypad1"}, {"Keypad2"}, {"Keypad3"}, {"Keypad4"}, {"Keypad5"}, {"Keypad6"},
    {"Keypad7"}, {"Keypad8"}, {"Keypad9"}, {"KeypadPlus", "Keypad+"}, {"KeypadMinus", "Keypad-"},
    {"KeypadMultiply", "Keypad*"}, {"KeypadDivide", "Keypad/"}, {"KeypadPeriod", "Keypad."},
    {"MouseLeft", "LeftMouse", "Mouse1"}, {"MouseRight", "RightMouse", "Mouse2"},
    {"MouseMiddle", "MiddleMouse", "Mouse3"}, {"Mouse4"}, {"Mouse5"}, {"WheelUp"}, {"WheelDown"},
    {"PadA"}, {"PadB"}, {"PadX"}, {"PadY"}, {"PadBack"}, {"PadGuide"}, {"PadStart"},
    {"PadLeftStick", "PadLS"}, {"PadRightStick", "PadRS"}, {"PadLeftShoulder", "PadLB"},
    {"PadRightShoulder", "PadRB"}, {"PadLeftTrigger", "PadLT"}, {"PadRightTrigger", "PadRT"},
    {"PadUp"}, {"PadDown"}, {"PadLeft"}, {"PadRight"},
};
// clang-format on

static_assert(G_N_ELEMENTS(keys) <= KEY_LIMIT);

int key_get_count(void) {
    return G_N_ELEMENTS(keys);
}

unsigned key_get_modifier_bit(int key) {
    return key < KEY_MODIFIER_COUNT ? 1u << key : 0;
}

bool key_is_gamepad(int key) {
    return g_str_has_prefix(keys[key][0], "Pad");
}

/* Returns the index of `name` among the first `count` keys, or -1. */
static int find_key(const char *name, int count, const char *kind, GError **error) {
    for (int key = 0; key < count; key++)
        for (int i = 0; i < MAX_SPELLINGS && keys[key][i]; i++)
            if (g_ascii_strcasecmp(keys[key][i], name) == 0)
                return key;
    Suggestion names = {.unknown_name = name};
    for (int key = 0; key < count; key++)
        for (int i = 0; i < MAX_SPELLINGS && keys[key][i]; i++)
            suggestion_add_candidate(&names, keys[key][i]);
    error_set(error, "unknown %s '%s'%s", kind, name, suggestion_format_hint(&names));
    return -1;
}

bool key_chord_parse(const char *text, KeyChord *chord, GError **error) {
    char normalized[2 * KEY_CHORD_NAME_SIZE] = {};
    for (size_t length = 0; *text && length < sizeof normalized - 1; text++)
        if (*text != ' ' && *text != '_')
            normalized[length++] = *text;
    *chord = (KeyChord){};
    char *name = normalized;
    /* A "+" at the very end is a key. */
    for (char *plus = strchr(name, '+'); plus && plus[1]; plus = strchr(name, '+')) {
        *plus = '\0';
        int modifier = find_key(name, KEY_MODIFIER_COUNT, "modifier key", error);
        if (modifier < 0)
            return false;
        chord->modifiers |= key_get_modifier_bit(modifier);
        name = plus + 1;
    }
    chord->key = find_key(name, G_N_ELEMENTS(keys), "key", error);
    return chord->key >= 0;
}

const char *key_chord_format(KeyChord chord, char name[KEY_CHORD_NAME_SIZE]) {
    name[0] = '\0';
    for (int key = 0; key < KEY_MODIFIER_COUNT; key++) {
        if (chord.modifiers & key_get_modifier_bit(key)) {
            g_strlcat(name, keys[key][0], KEY_CHORD_NAME_SIZE);
            g_strlcat(name, "+", KEY_CHORD_NAME_SIZE);
        }
    }
    g_strlcat(name, keys[chord.key][0], KEY_CHORD_NAME_SIZE);
    return name;
}
