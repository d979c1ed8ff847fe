/* Input events, independent of SDL. */
#pragma once

typedef enum {
    INPUT_QUIT,            /* the window was closed, or Ctrl+C or SIGTERM arrived */
    INPUT_KEY,             /* a key, a mouse button or a gamepad button */
    INPUT_TEXT,            /* typed text */
    INPUT_MOTION,          /* the uncaptured pointer moved to x, y */
    INPUT_RELATIVE_MOTION, /* the captured mouse moved by x, y */
    INPUT_WHEEL,           /* y notches, positive away from the user */
    INPUT_DROP,            /* `text` is the path of a dropped file */
    INPUT_FOCUS_GAINED,    /* the window gained keyboard focus */
    INPUT_FOCUS_LOST,      /* the window lost keyboard focus */
    INPUT_REDRAW,          /* the window was exposed, restored or resized, or the layout changed */
} InputKind;

typedef enum { DEVICE_KEYBOARD, DEVICE_MOUSE, DEVICE_GAMEPAD } InputDevice;

typedef struct {
    InputKind kind;
    InputDevice device;
    /* `physical_name` is the key's name on a US keyboard. `name`, for fixed shortcuts, is its Latin
     * letter or Esc on the active layout, or else `physical_name`. Both strings are static. */
    const char *name, *physical_name;
    bool is_down, is_repeat;
    bool ctrl, alt, shift;
    double x, y;      /* pointer positions are in pixels of the last presented frame */
    const char *text; /* UTF-8; valid until the next event */
} InputEvent;

/* From -1 to 1, and 0 within the dead zone. */
typedef struct {
    double right, up;
} AnalogStick;

typedef struct {
    AnalogStick move, look;
} AnalogSticks;
