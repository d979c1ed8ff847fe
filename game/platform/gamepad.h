/* Gamepad input, with hotplugging. All gamepads control one player. Private to platform/. */
#pragma once

#include <SDL.h>
#include <glib.h>

#include "platform/input_event.h"

typedef struct {
    GPtrArray *controllers;
    const char *held_buttons[SDL_CONTROLLER_AXIS_MAX]; /* the emulated button of each axis */
} Gamepads;

void gamepads_open(Gamepads *pads);
void gamepads_close(Gamepads *pads);
/* Accepts any SDL event, and returns whether it produced a button event. */
bool gamepads_translate_event(Gamepads *pads, const SDL_Event *raw, InputEvent *event);
AnalogSticks gamepads_read_sticks(const Gamepads *pads);
