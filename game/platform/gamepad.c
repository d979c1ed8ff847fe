#include "platform/gamepad.h"

#include <math.h>

constexpr double DEAD_ZONE = 0.2;
/* Hysteresis for an axis that emulates a button. */
constexpr double PRESS_THRESHOLD = 0.6;
constexpr double RELEASE_THRESHOLD = 0.3;

static const char *const button_names[SDL_CONTROLLER_BUTTON_MAX] = {
    [SDL_CONTROLLER_BUTTON_A] = "PadA",
    [SDL_CONTROLLER_BUTTON_B] = "PadB",
    [SDL_CONTROLLER_BUTTON_X] = "PadX",
    [SDL_CONTROLLER_BUTTON_Y] = "PadY",
    [SDL_CONTROLLER_BUTTON_BACK] = "PadBack",
    [SDL_CONTROLLER_BUTTON_GUIDE] = "PadGuide",
    [SDL_CONTROLLER_BUTTON_START] = "PadStart",
    [SDL_CONTROLLER_BUTTON_LEFTSTICK] = "PadLeftStick",
    [SDL_CONTROLLER_BUTTON_RIGHTSTICK] = "PadRightStick",
    [SDL_CONTROLLER_BUTTON_LEFTSHOULDER] = "PadLeftShoulder",
    [SDL_CONTROLLER_BUTTON_RIGHTSHOULDER] = "PadRightShoulder",
    [SDL_CONTROLLER_BUTTON_DPAD_UP] = "PadUp",
    [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = "PadDown",
    [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = "PadLeft",
    [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = "PadRight",
};

/* For each axis, the buttons at its negative and positive ends. The left stick's are for menus. */
static const char *const axis_names[SDL_CONTROLLER_AXIS_MAX][2] = {
    [SDL_CONTROLLER_AXIS_LEFTX] = {"StickLeft", "StickRight"},
    [SDL_CONTROLLER_AXIS_LEFTY] = {"StickUp", "StickDown"},
    [SDL_CONTROLLER_AXIS_TRIGGERLEFT] = {nullptr, "PadLeftTrigger"},
    [SDL_CONTROLLER_AXIS_TRIGGERRIGHT] = {nullptr, "PadRightTrigger"},
};

static void close_pad(void *pad) {
    SDL_GameControllerClose(pad);
}

void gamepads_open(Gamepads *pads) {
    *pads = (Gamepads){.controllers = g_ptr_array_new_with_free_func(close_pad)};
    /* If this fails there are no gamepad events, and the keyboard still works. */
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
}

void gamepads_close(Gamepads *pads) {
    g_ptr_array_unref(pads->controllers);
    SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

static bool make_button_event(const char *name, bool is_down, InputEvent *event) {
    *event = (InputEvent){.kind = INPUT_KEY,
                          .device = DEVICE_GAMEPAD,
                          .name = name,
                          .physical_name = name,
                          .is_down = is_down};
    return name != nullptr;
}

static bool translate_axis(Gamepads *pads, const SDL_ControllerAxisEvent *axis, InputEvent *event) {
    double deflection = fabs((double)axis->value / SDL_JOYSTICK_AXIS_MAX);
    const char *button = axis_names[axis->axis][axis->value > 0];
    const char **held_button = &pads->held_buttons[axis->axis];
    if (*held_button && (deflection < RELEASE_THRESHOLD || button != *held_button))
        return make_button_event(g_steal_pointer(held_button), false, event);
    if (*held_button || deflection < PRESS_THRESHOLD)
        return false;
    *held_button = button;
    return make_button_event(button, true, event);
}

static void open_pad(Gamepads *pads, int device_index) {
    SDL_GameController *pad = SDL_GameControllerOpen(device_index);
    if (pad)
        g_ptr_array_add(pads->controllers, pad);
}

bool gamepads_translate_event(Gamepads *pads, const SDL_Event *raw, InputEvent *event) {
    switch (raw->type) {
    case SDL_CONTROLLERDEVICEADDED:
        open_pad(pads, raw->cdevice.which);
        return false;
    case SDL_CONTROLLERDEVICEREMOVED: /* here `which` is an instance id, not a device index */
        g_ptr_array_remove(pads->controllers, SDL_GameControllerFromInstanceID(raw->cdevice.which));
        return false;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        return raw->cbutton.button < SDL_CONTROLLER_BUTTON_MAX &&
               make_button_event(button_names[raw->cbutton.button], raw->cbutton.state, event);
    case SDL_CONTROLLERAXISMOTION:
        return raw->caxis.axis < SDL_CONTROLLER_AXIS_MAX &&
               translate_axis(pads, &raw->caxis, event);
    default:
        return false;
    }
}

/* Applies a scaled radial dead zone. */
static void read_stick(SDL_GameController *pad, SDL_GameControllerAxis x_axis,
                       SDL_GameControllerAxis y_axis, AnalogStick *stick) {
    double x = (double)SDL_GameControllerGetAxis(pad, x_axis) / SDL_JOYSTICK_AXIS_MAX;
    double y = (double)SDL_GameControllerGetAxis(pad, y_axis) / SDL_JOYSTICK_AXIS_MAX;
    double length = sqrt(x * x + y * y);
    if (length <= DEAD_ZONE)
        return;
    double scale = (MIN(length, 1) - DEAD_ZONE) / (1 - DEAD_ZONE) / length;
    *stick = (AnalogStick){.right = x * scale, .up = -y * scale};
}

AnalogSticks gamepads_read_sticks(const Gamepads *pads) {
    AnalogSticks sticks = {};
    for (guint i = 0; i < pads->controllers->len; i++) {
        SDL_GameController *pad = pads->controllers->pdata[i];
        read_stick(pad, SDL_CONTROLLER_AXIS_LEFTX, SDL_CONTROLLER_AXIS_LEFTY, &sticks.move);
        read_stick(pad, SDL_CONTROLLER_AXIS_RIGHTX, SDL_CONTROLLER_AXIS_RIGHTY, &sticks.look);
    }
    return sticks;
}
