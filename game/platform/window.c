#include "platform/window.h"

#include <SDL.h>

#include "platform/screensaver.h"
#include "platform/sdl_renderer.h"

/* ng_image's format, which SDL uploads without conversion. */
constexpr Uint32 PIXEL_FORMAT = SDL_PIXELFORMAT_RGB888;

constexpr int DEFAULT_REFRESH_RATE = 60;
constexpr int MIN_WIDTH = 320;
constexpr int MIN_HEIGHT = 180;

struct Window {
    SDL_Window *handle;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    int frame_width, frame_height;
};

static bool start_video(GError **error) {
    /* The compositor stays enabled, and the click that focuses the window is reported. */
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    static const char *const headless_drivers[] = {"offscreen", "dummy", "evdev", nullptr};
    const char *requested_driver = SDL_GetHint(SDL_HINT_VIDEODRIVER);
    const char *cause = "there is no display";
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0)
        cause = SDL_GetError();
    else if ((requested_driver && *requested_driver) ||
             !g_strv_contains(headless_drivers, SDL_GetCurrentVideoDriver()))
        return true;
    return error_set(error, "cannot open a window: %s (`nightglass capture` renders without one)",
                     cause);
}

static bool create_window(Window *window, int width, int height, GError **error) {
    /* Hidden at first, because creating a renderer can recreate the window. */
    window->handle = SDL_CreateWindow(
        "Nightglass", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
        SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    window->renderer = window->handle ? sdl_renderer_create(window->handle) : nullptr;
    if (!window->renderer)
        return error_set(error, "cannot open a window: %s", SDL_GetError());
    SDL_SetWindowMinimumSize(window->handle, MIN(width, MIN_WIDTH), MIN(height, MIN_HEIGHT));
    SDL_ShowWindow(window->handle);
    return true;
}

Window *window_open(int width, int height, GError **error) {
    Window *window = g_new0(Window, 1);
    if (start_video(error) && create_window(window, width, height, error))
        return window;
    window_close(window);
    return nullptr;
}

void window_close(Window *window) {
    window_release_texture(window);
    g_clear_pointer(&window->renderer, SDL_DestroyRenderer);
    g_clear_pointer(&window->handle, SDL_DestroyWindow);
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    g_free(window);
}

void window_get_pixel_size(const Window *window, int *width, int *height) {
    SDL_GetWindowSizeInPixels(window->handle, width, height);
}

/* The largest centered rectangle with the aspect ratio `width`:`height`. */
static SDL_Rect compute_letterbox(int width, int height, int outer_width, int outer_height) {
    double scale = MIN((double)outer_width / width, (double)outer_height / height);
    int w = MAX(1, (int)(width * scale + 0.5));
    int h = MAX(1, (int)(height * scale + 0.5));
    return (SDL_Rect){(outer_width - w) / 2, (outer_height - h) / 2, w, h};
}

void window_shrink_to_display(Window *window) {
    SDL_Rect bounds;
    int width, height;
    SDL_GetWindowSize(window->handle, &width, &height);
    if (SDL_GetDisplayUsableBounds(SDL_GetWindowDisplayIndex(window->handle), &bounds) != 0 ||
        (width <= bounds.w && height <= bounds.h))
        return;
    SDL_Rect viewport = compute_letterbox(width, height, bounds.w, bounds.h);
    SDL_SetWindowSize(window->handle, viewport.w, viewport.h);
    SDL_SetWindowPosition(window->handle, bounds.x + viewport.x, bounds.y + viewport.y);
}

void window_release_texture(Window *window) {
    g_clear_pointer(&window->texture, SDL_DestroyTexture);
}

static bool upload_frame(Window *window, const ng_image *frame) {
    if (frame->width != window->frame_width || frame->height != window->frame_height)
        window_release_texture(window);
    window->frame_width = frame->width;
    window->frame_height = frame->height;
    if (!window->texture)
        window->texture =
            SDL_CreateTexture(window->renderer, PIXEL_FORMAT, SDL_TEXTUREACCESS_STREAMING,
                              frame->width, frame->height);
    /* Locked texture memory is write-only, and the HUD blends with what is under it. */
    return window->texture && SDL_UpdateTexture(window->texture, nullptr, frame->pixels,
                                                frame->stride * sizeof *frame->pixels) == 0;
}

bool window_present_frame(Window *window, const ng_image *frame, GError **error) {
    if (!upload_frame(window, frame))
        return error_set(error, "cannot present a %dx%d frame: %s", frame->width, frame->height,
                         SDL_GetError());
    int width, height;
    window_get_pixel_size(window, &width, &height);
    SDL_Rect viewport = compute_letterbox(frame->width, frame->height, width, height);
    if (viewport.w < width || viewport.h < height)
        SDL_RenderClear(window->renderer);
    SDL_RenderCopy(window->renderer, window->texture, nullptr, &viewport);
    SDL_RenderPresent(window->renderer);
    return true;
}

void window_map_to_frame(const Window *window, double *x, double *y) {
    if (window->frame_width == 0)
        return;
    int width, height, pixel_width, pixel_height;
    SDL_GetWindowSize(window->handle, &width, &height);
    window_get_pixel_size(window, &pixel_width, &pixel_height);
    SDL_Rect viewport =
        compute_letterbox(window->frame_width, window->frame_height, pixel_width, pixel_height);
    *x = (*x * pixel_width / width - viewport.x) * window->frame_width / viewport.w;
    *y = (*y * pixel_height / height - viewport.y) * window->frame_height / viewport.h;
}

double window_get_frame_interval(const Window *window) {
    SDL_DisplayMode mode = {};
    SDL_RendererInfo info = {};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->handle), &mode);
    SDL_GetRendererInfo(window->renderer, &info);
    if (!(info.flags & SDL_RENDERER_ACCELERATED))
        return 1.0 / DEFAULT_REFRESH_RATE;
    /* Just under the refresh interval: vsync sets the rate if it works, and this caps it if not. */
    return 0.95 / MAX(mode.refresh_rate, DEFAULT_REFRESH_RATE);
}

bool window_is_visible(const Window *window) {
    return !(SDL_GetWindowFlags(window->handle) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN));
}

bool window_is_fullscreen(const Window *window) {
    return SDL_GetWindowFlags(window->handle) & SDL_WINDOW_FULLSCREEN;
}

void window_set_fullscreen(Window *window, bool is_fullscreen) {
    SDL_SetWindowFullscreen(window->handle, is_fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

void window_inhibit_screensaver(Window *window, bool is_inhibited) {
    screensaver_set_inhibited(window->handle, is_inhibited);
}

bool window_supports_frame_size(const Window *window, int width, int height) {
    SDL_RendererInfo info = {};
    SDL_GetRendererInfo(window->renderer, &info);
    bool fits_texture = info.max_texture_width == 0 ||
                        (width <= info.max_texture_width && height <= info.max_texture_height);
    return fits_texture && ng_size_check(width, height, nullptr);
}

static SDL_Surface *wrap_in_surface(const ng_image *image) {
    return SDL_CreateRGBSurfaceWithFormatFrom(image->pixels, image->width, image->height, 32,
                                              image->stride * sizeof *image->pixels, PIXEL_FORMAT);
}

void window_letterbox_image(const ng_image *image, const ng_image *canvas) {
    SDL_Surface *source = wrap_in_surface(image);
    SDL_Surface *target = wrap_in_surface(canvas);
    SDL_Rect viewport =
        compute_letterbox(image->width, image->height, canvas->width, canvas->height);
    if (source && target) {
        SDL_FillRect(target, nullptr, 0xff000000);
        SDL_SoftStretchLinear(source, nullptr, target, &viewport);
    }
    SDL_FreeSurface(source);
    SDL_FreeSurface(target);
}
