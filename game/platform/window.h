/* The window, which presents frames through a streaming texture. */
#pragma once

#include "base/error.h"
#include "nightglass.h"

typedef struct Window Window;

/* Fails if there is no display, unless SDL_VIDEODRIVER selects a headless driver. */
Window *window_open(int width, int height, GError **error);
void window_close(Window *window);

/* Shrinks a window that exceeds the display, and preserves its aspect ratio. */
void window_shrink_to_display(Window *window);
/* In physical pixels, which exceed the requested size on a high-DPI display. */
void window_get_pixel_size(const Window *window, int *width, int *height);
/* Presents a frame of any size, scaled and letterboxed. */
bool window_present_frame(Window *window, const ng_image *frame, GError **error);
/* Converts window coordinates to pixels of the last presented frame. */
void window_map_to_frame(const Window *window, double *x, double *y);
/* Call it after a graphics device reset, which invalidates the streaming texture. */
void window_release_texture(Window *window);

/* The minimum useful time between frames, in seconds. */
double window_get_frame_interval(const Window *window);
/* False while minimized or hidden. */
bool window_is_visible(const Window *window);
bool window_is_fullscreen(const Window *window);
void window_set_fullscreen(Window *window, bool is_fullscreen);
void window_inhibit_screensaver(Window *window, bool is_inhibited);
/* Whether a frame of this size is within the limits of images and of the renderer's textures. */
bool window_supports_frame_size(const Window *window, int width, int height);

/* Scales `image` to fit `canvas`, centered, with black borders. */
void window_letterbox_image(const ng_image *image, const ng_image *canvas);
