/* Dispatches the window's events: pointer, wheel, focus and file drops here, and keys onward. */
#pragma once

#include "commands/play/key_router.h"

typedef struct {
    Session *session;
    GameFlow *flow;
    Tools *tools;
    KeyRouter *keys;
    Input *input;
    const Settings *settings;

    double wheel_remainder; /* a fraction of a notch */
    bool is_right_dragging; /* which turns the view while the pointer is free */
} EventRouter;

bool event_router_handle_event(EventRouter *router, const InputEvent *event, GError **error);
/* Once a frame: reads the sticks, and captures or frees the mouse. */
void event_router_update(EventRouter *router, double seconds);
