#include "platform/keyboard_layout.h"

#include <SDL.h>

#include "base/typeface.h"

constexpr int MIN_LATIN_LETTER_COUNT = 13;
constexpr int DOTLESS_I = 0x131;
constexpr int DOTTED_CAPITAL_I = 0x130;

int keyboard_layout_find_position(const char *name) {
    static const char labels[] = US_KEY_LABELS;
    const char *label = strlen(name) == 1 ? strchr(labels, name[0]) : nullptr;
    return label ? (int)(label - labels) : -1;
}

const char *keyboard_layout_get_name(int position) {
    return g_intern_string((char[]){US_KEY_LABELS[position], '\0'});
}

static bool is_drawable(gunichar character) {
    return g_unichar_isgraph(character) &&
           typeface_get_glyph_index(character) != typeface_get_glyph_index(0);
}

static gunichar get_label(int position) {
    SDL_Scancode scancode = SDL_GetScancodeFromName(keyboard_layout_get_name(position));
    gunichar character = SDL_GetKeyFromScancode(scancode);
    if (!g_unichar_validate(character))
        return 0;
    /* Turkish has two capital I's. */
    if (character == 'i' && SDL_GetScancodeFromKey(DOTLESS_I) != SDL_SCANCODE_UNKNOWN)
        return DOTTED_CAPITAL_I;
    gunichar label = g_unichar_toupper(character);
    return is_drawable(label) ? label : 0;
}

KeyboardLayout keyboard_layout_query(void) {
    int letter_count = 0;
    for (SDL_Keycode letter = 'a'; letter <= 'z'; letter++)
        letter_count += SDL_GetScancodeFromKey(letter) != SDL_SCANCODE_UNKNOWN;
    KeyboardLayout layout;
    for (int position = 0; position < LAYOUT_KEY_COUNT; position++) {
        char us_label = US_KEY_LABELS[position];
        /* AZERTY and Czech have the digits in their US positions, with Shift. */
        bool is_shifted_digit =
            g_ascii_isdigit(us_label) && SDL_GetScancodeFromKey(us_label) == SDL_SCANCODE_UNKNOWN;
        bool has_us_label = letter_count < MIN_LATIN_LETTER_COUNT || is_shifted_digit;
        layout.labels[position] = has_us_label ? (gunichar)us_label : get_label(position);
    }
    return layout;
}
