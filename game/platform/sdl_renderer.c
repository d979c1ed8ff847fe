#include "platform/sdl_renderer.h"

#include <glib.h>

/* Drivers that can present a frame without a graphics API. */
static bool has_plain_framebuffer(void) {
    static const char *const drivers[] = {"x11", "offscreen", "dummy", nullptr};
    return g_strv_contains(drivers, SDL_GetCurrentVideoDriver());
}

/* Checked first, because loading a software OpenGL would dominate the startup time. */
static bool has_graphics_device(void) {
    return g_file_test("/dev/dri", G_FILE_TEST_EXISTS) ||
           g_file_test("/dev/nvidiactl", G_FILE_TEST_EXISTS);
}

/* A machine with a GPU still emulates OpenGL on a virtual or remote display. */
static bool is_emulated_opengl(SDL_Renderer *renderer) {
    constexpr int GL_RENDERER = 0x1f01;
    SDL_RendererInfo info;
    if (SDL_GetRendererInfo(renderer, &info) != 0 || !g_str_has_prefix(info.name, "opengl"))
        return false;
    const char *(*get_string)(unsigned) = SDL_GL_GetProcAddress("glGetString");
    const char *name = get_string ? get_string(GL_RENDERER) : nullptr;
    return name && g_regex_match_simple("llvmpipe|softpipe|swrast|Software", name, 0, 0);
}

SDL_Renderer *sdl_renderer_create(SDL_Window *window) {
    if (!has_plain_framebuffer() || SDL_GetHint(SDL_HINT_RENDER_DRIVER))
        return SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC);
    /* Without this, even the software renderer presents through OpenGL. */
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    if (has_graphics_device()) {
        SDL_Renderer *renderer =
            SDL_CreateRenderer(window, -1, SDL_RENDERER_ACCELERATED | SDL_RENDERER_PRESENTVSYNC);
        if (renderer && !is_emulated_opengl(renderer))
            return renderer;
        g_clear_pointer(&renderer, SDL_DestroyRenderer);
    }
    return SDL_CreateRenderer(window, -1, SDL_RENDERER_SOFTWARE);
}
