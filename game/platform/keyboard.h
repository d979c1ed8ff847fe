/* Translates SDL key events to key names. Private to platform/. */
#pragma once

#include <SDL.h>

#include "platform/input_event.h"

/* False for a key that has no name. */
bool keyboard_translate_event(const SDL_KeyboardEvent *key, InputEvent *event);
