#include "commands/play/preferences.h"

#include "base/paths.h"

void preferences_load(Preferences *preferences, bool forces_fullscreen) {
    g_autofree char *path = paths_get_user_config(PROFILE_FILE);
    g_autofree char *notice = nullptr;
    GError *warning = nullptr;
    preferences->profile = profile_load(path, &notice);
    if (notice)
        error_set(&warning, "%s", notice);
    notifications_warn(&preferences->session->notifications, warning);
    preferences_apply(preferences);
    if (forces_fullscreen || profile_get_settings(preferences->profile)->full_screen)
        window_set_fullscreen(preferences->window, true);
}

void preferences_apply(const Preferences *preferences) {
    const Settings *settings = profile_get_settings(preferences->profile);
    audio_set_volume(preferences->audio, settings->volume);
    session_set_comfort(preferences->session, settings->brightness, settings->calm);
}

void preferences_save(const Preferences *preferences) {
    GError *failure = nullptr;
    profile_save(preferences->profile, &failure);
    notifications_warn(&preferences->session->notifications, failure);
}

void preferences_toggle_fullscreen(const Preferences *preferences) {
    bool is_fullscreen = !window_is_fullscreen(preferences->window);
    window_set_fullscreen(preferences->window, is_fullscreen);
    profile_get_settings(preferences->profile)->full_screen = is_fullscreen;
    preferences_save(preferences);
}
