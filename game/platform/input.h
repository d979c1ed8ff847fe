/* Keyboard, mouse and gamepad input for a window. */
#pragma once

#include "platform/input_event.h"
#include "platform/keyboard_layout.h"
#include "platform/window.h"

typedef struct Input Input;

Input *input_open(Window *window);
void input_close(Input *input);

/* Dequeues the next event, or returns false if there is none. Never blocks. */
bool input_poll_event(Input *input, InputEvent *event);
/* The layout as of the last event polled. */
const KeyboardLayout *input_get_layout(const Input *input);
AnalogSticks input_read_sticks(const Input *input);
/* A captured mouse is hidden, and sends INPUT_RELATIVE_MOTION instead of INPUT_MOTION. */
void input_capture_mouse(Input *input, bool is_enabled);
/* Enables INPUT_TEXT. An input method may then consume key events. */
void input_enable_text(Input *input, bool is_enabled);
