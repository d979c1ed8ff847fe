/* Loads the profile, applies its settings to the window, the audio and the session, and saves it.
 */
#pragma once

#include "audio/audio.h"
#include "platform/window.h"
#include "save/profile.h"
#include "session/session.h"

typedef struct {
    Session *session;
    Window *window;
    Audio *audio;
    Profile *profile; /* owned */
} Preferences;

void preferences_load(Preferences *preferences, bool forces_fullscreen);
/* Applies every setting but full screen. */
void preferences_apply(const Preferences *preferences);
/* A failure is a warning. */
void preferences_save(const Preferences *preferences);
void preferences_toggle_fullscreen(const Preferences *preferences);
