#include "platform/keyboard.h"

#include <glib.h>

/* Keys that exist twice on a keyboard, or that have a shorter name than SDL's. */
static const char *const name_overrides[SDL_NUM_SCANCODES] = {
    [SDL_SCANCODE_RETURN] = "Enter", [SDL_SCANCODE_KP_ENTER] = "Enter",
    [SDL_SCANCODE_ESCAPE] = "Esc",   [SDL_SCANCODE_NONUSHASH] = "\\",
    [SDL_SCANCODE_LSHIFT] = "Shift", [SDL_SCANCODE_RSHIFT] = "Shift",
    [SDL_SCANCODE_LCTRL] = "Ctrl",   [SDL_SCANCODE_RCTRL] = "Ctrl",
    [SDL_SCANCODE_LALT] = "Alt",     [SDL_SCANCODE_RALT] = "Alt",
};

static const char *get_physical_name(SDL_Scancode scancode) {
    return name_overrides[scancode] ? name_overrides[scancode] : SDL_GetScancodeName(scancode);
}

static const char *get_layout_name(SDL_Keysym key) {
    if (key.sym == SDLK_ESCAPE)
        return "Esc";
    if (key.sym < 'a' || key.sym > 'z')
        return get_physical_name(key.scancode);
    return g_intern_string((char[]){g_ascii_toupper((char)key.sym), '\0'});
}

bool keyboard_translate_event(const SDL_KeyboardEvent *key, InputEvent *event) {
    *event = (InputEvent){
        .kind = INPUT_KEY,
        .device = DEVICE_KEYBOARD,
        .name = get_layout_name(key->keysym),
        .physical_name = get_physical_name(key->keysym.scancode),
        .is_down = key->state == SDL_PRESSED,
        .is_repeat = key->repeat,
        .ctrl = key->keysym.mod & KMOD_CTRL,
        .alt = key->keysym.mod & KMOD_LALT, /* the right Alt is AltGr, which types characters */
        .shift = key->keysym.mod & KMOD_SHIFT,
    };
    return *event->name != '\0';
}
