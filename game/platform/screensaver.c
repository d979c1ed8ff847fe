#include "platform/screensaver.h"

#include <SDL_syswm.h>

/* On a desktop without the D-Bus screensaver service, SDL 2.26 suspends the X server's screensaver
 * and never resumes it. SDL has already loaded libXss, so the program need not link to X11. */
static void resume_x11_screensaver([[maybe_unused]] SDL_Window *window) {
#ifdef SDL_VIDEO_DRIVER_X11
    SDL_SysWMinfo info = {};
    SDL_GetVersion(&info.version);
    if (!SDL_GetWindowWMInfo(window, &info) || info.subsystem != SDL_SYSWM_X11)
        return;
    void *library = SDL_LoadObject("libXss.so.1");
    if (!library)
        return;
    void (*set_suspended)(Display *, Bool) = SDL_LoadFunction(library, "XScreenSaverSuspend");
    if (set_suspended)
        set_suspended(info.info.x11.display, False);
    /* The handle stays open: the library registers a hook that runs when the display closes. */
#endif
}

void screensaver_set_inhibited(SDL_Window *window, bool is_inhibited) {
    if (is_inhibited) {
        SDL_DisableScreenSaver();
    } else if (!SDL_IsScreenSaverEnabled()) {
        SDL_EnableScreenSaver();
        resume_x11_screensaver(window);
    }
}
