#include "platform/quit_request.h"

#include <SDL.h>
#include <string.h>

#include "platform/keyboard.h"

static int detect_quit_key(void *is_found, SDL_Event *event) {
    InputEvent key;
    if (event->type == SDL_KEYDOWN && keyboard_translate_event(&event->key, &key) && key.ctrl &&
        key.name && strcmp(key.name, "Q") == 0)
        *(bool *)is_found = true;
    return 1; /* keeps the event in the queue */
}

bool quit_request_is_pending(void) {
    if (!SDL_WasInit(SDL_INIT_EVENTS))
        return false;
    bool is_found = SDL_QuitRequested();
    SDL_FilterEvents(detect_quit_key, &is_found);
    return is_found;
}
