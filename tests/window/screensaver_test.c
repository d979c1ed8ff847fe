/* The X server's own screensaver, with no D-Bus service. */
#include <SDL.h>

/* The game has types with these names too. */
#define Window X11Window
#define Font X11Font
#include <SDL_syswm.h>
#include <X11/extensions/scrnsaver.h>
#undef Font
#undef Window

#include "support/play_driver.h"
#include "support/suite.h"
#include "window/desktop.h"

#define LOAD_FUNCTION(name) ((typeof(name) *)SDL_LoadFunction(library, #name))

static void *library;
static Display *display;

static XScreenSaverInfo query_screensaver(void) {
    play_driver_run_frames(TICK_SECONDS);
    XScreenSaverInfo info = {};
    LOAD_FUNCTION(XScreenSaverQueryInfo)(display, DefaultRootWindow(display), &info);
    return info;
}

static bool has_keyboard_focus(void) {
    play_driver_run_frames(TICK_SECONDS);
    return SDL_GetKeyboardFocus() != nullptr;
}

TEST(the_screensaver_starts_in_a_pause_and_not_during_play) {
    constexpr int TIMEOUT_SECONDS = 1;
    desktop_start(320, 180);
    desktop_export_display();
    play_driver_open_with_video("x11", "--size 64x36 --threads 1 --level gallery -e ''");
    SDL_SysWMinfo window_info = {};
    SDL_GetVersion(&window_info.version);
    WAIT_UNTIL(has_keyboard_focus());
    ck_assert(SDL_GetWindowWMInfo(SDL_GetKeyboardFocus(), &window_info));
    display = window_info.info.x11.display;
    library = SDL_LoadObject("libXss.so.1");
    LOAD_FUNCTION(XSetScreenSaver)(display, TIMEOUT_SECONDS, 0, PreferBlanking, AllowExposures);

    WAIT_UNTIL(query_screensaver().idle > TIMEOUT_SECONDS * 1500ul);
    ck_assert_int_eq(query_screensaver().state, ScreenSaverOff);
    play_driver_press_keys("Esc");
    WAIT_UNTIL(query_screensaver().state == ScreenSaverOn);
}
