/* Selects the fastest SDL renderer for presenting frames. Private to platform/. */
#pragma once

#include <SDL.h>

/* An accelerated renderer if there is a GPU, and otherwise the software renderer. */
SDL_Renderer *sdl_renderer_create(SDL_Window *window);
