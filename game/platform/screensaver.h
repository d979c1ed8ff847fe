/* Control of the desktop's screensaver. Private to platform/. */
#pragma once

#include <SDL.h>

void screensaver_set_inhibited(SDL_Window *window, bool is_inhibited);
