#include "platform/input.h"

#include <SDL.h>

#include "platform/gamepad.h"
#include "platform/keyboard.h"

struct Input {
    Window *window;
    Gamepads pads;
    KeyboardLayout layout;
    char *text; /* of the last event */
    bool is_mouse_captured, is_text_enabled;
    bool skips_next_motion; /* the first motion after a grab can be a pointer warp */
};

Input *input_open(Window *window) {
    Input *input = g_new0(Input, 1);
    input->window = window;
    input->layout = keyboard_layout_query();
    gamepads_open(&input->pads);
    SDL_StopTextInput();
    return input;
}

void input_close(Input *input) {
    input_capture_mouse(input, false);
    gamepads_close(&input->pads);
    g_free(input->text);
    g_free(input);
}

static bool make_event(InputKind kind, InputEvent *event) {
    *event = (InputEvent){.kind = kind};
    return true;
}

static bool make_text_event(Input *input, InputKind kind, const char *text, InputEvent *event) {
    g_free(input->text);
    input->text = g_strdup(text);
    *event = (InputEvent){.kind = kind, .text = input->text};
    return true;
}

static bool translate_drop(Input *input, char *path, InputEvent *event) {
    make_text_event(input, INPUT_DROP, path, event);
    SDL_free(path);
    return true;
}

static bool make_mouse_event(InputKind kind, double x, double y, InputEvent *event) {
    SDL_Keymod modifiers = SDL_GetModState();
    *event = (InputEvent){.kind = kind, .device = DEVICE_MOUSE, .x = x, .y = y};
    event->ctrl = modifiers & KMOD_CTRL;
    event->alt = modifiers & KMOD_LALT;
    event->shift = modifiers & KMOD_SHIFT;
    return true;
}

static bool make_pointer_event(const Input *input, InputKind kind, double x, double y,
                               InputEvent *event) {
    window_map_to_frame(input->window, &x, &y);
    return make_mouse_event(kind, x, y, event);
}

static bool translate_motion(Input *input, const SDL_MouseMotionEvent *motion, InputEvent *event) {
    if (!input->is_mouse_captured)
        return make_pointer_event(input, INPUT_MOTION, motion->x, motion->y, event);
    bool is_valid = !input->skips_next_motion;
    input->skips_next_motion = false;
    return is_valid && make_mouse_event(INPUT_RELATIVE_MOTION, motion->xrel, motion->yrel, event);
}

static bool translate_button(const Input *input, const SDL_MouseButtonEvent *button,
                             InputEvent *event) {
    static const char *const names[] = {
        [SDL_BUTTON_LEFT] = "MouseLeft",   [SDL_BUTTON_MIDDLE] = "MouseMiddle",
        [SDL_BUTTON_RIGHT] = "MouseRight", [SDL_BUTTON_X1] = "Mouse4",
        [SDL_BUTTON_X2] = "Mouse5",
    };
    if (button->button >= G_N_ELEMENTS(names))
        return false;
    make_pointer_event(input, INPUT_KEY, button->x, button->y, event);
    event->name = event->physical_name = names[button->button];
    event->is_down = button->state == SDL_PRESSED;
    return event->name != nullptr;
}

static bool translate_window_event(Input *input, const SDL_WindowEvent *change, InputEvent *event) {
    switch (change->event) {
    case SDL_WINDOWEVENT_FOCUS_GAINED:
        input->skips_next_motion = true;
        return make_event(INPUT_FOCUS_GAINED, event);
    case SDL_WINDOWEVENT_FOCUS_LOST:
        return make_event(INPUT_FOCUS_LOST, event);
    case SDL_WINDOWEVENT_EXPOSED:
    case SDL_WINDOWEVENT_RESTORED:
    case SDL_WINDOWEVENT_SIZE_CHANGED:
        return make_event(INPUT_REDRAW, event);
    default:
        return false;
    }
}

static bool translate_event(Input *input, const SDL_Event *raw, InputEvent *event) {
    switch (raw->type) {
    case SDL_QUIT:
        return make_event(INPUT_QUIT, event);
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return keyboard_translate_event(&raw->key, event);
    case SDL_KEYMAPCHANGED:
        input->layout = keyboard_layout_query();
        return make_event(INPUT_REDRAW, event);
    case SDL_TEXTINPUT:
        return make_text_event(input, INPUT_TEXT, raw->text.text, event);
    case SDL_DROPFILE:
        return translate_drop(input, raw->drop.file, event);
    case SDL_DROPTEXT:
        SDL_free(raw->drop.file);
        return false;
    case SDL_MOUSEMOTION:
        return translate_motion(input, &raw->motion, event);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return translate_button(input, &raw->button, event);
    case SDL_MOUSEWHEEL:
        return raw->wheel.preciseY != 0 &&
               make_mouse_event(INPUT_WHEEL, 0, raw->wheel.preciseY, event);
    case SDL_WINDOWEVENT:
        return translate_window_event(input, &raw->window, event);
    case SDL_RENDER_DEVICE_RESET:
        window_release_texture(input->window);
        return make_event(INPUT_REDRAW, event);
    default:
        return gamepads_translate_event(&input->pads, raw, event);
    }
}

bool input_poll_event(Input *input, InputEvent *event) {
    SDL_Event raw;
    while (SDL_PollEvent(&raw))
        if (translate_event(input, &raw, event))
            return true;
    return false;
}

const KeyboardLayout *input_get_layout(const Input *input) {
    return &input->layout;
}

AnalogSticks input_read_sticks(const Input *input) {
    return gamepads_read_sticks(&input->pads);
}

void input_capture_mouse(Input *input, bool is_enabled) {
    if (is_enabled == input->is_mouse_captured)
        return;
    input->is_mouse_captured = is_enabled;
    input->skips_next_motion = true;
    SDL_SetRelativeMouseMode(is_enabled);
}

void input_enable_text(Input *input, bool is_enabled) {
    if (is_enabled == input->is_text_enabled)
        return;
    input->is_text_enabled = is_enabled;
    if (is_enabled)
        SDL_StartTextInput();
    else
        SDL_StopTextInput();
}
