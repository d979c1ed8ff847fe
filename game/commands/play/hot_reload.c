#include "commands/play/hot_reload.h"
#include "effect_stack/edits.h"

void hot_reload_clear(HotReload *reload) {
    g_clear_pointer(&reload->watcher, file_watcher_destroy);
    g_clear_pointer(&reload->printed_error, g_free);
}

/* On stderr, an editor or a terminal can jump to the error's file and line. */
static bool print_new_error(HotReload *reload, const char *error) {
    if (g_strcmp0(error, reload->printed_error) == 0)
        return false;
    if (error)
        g_printerr("nightglass: %s\n", error);
    g_free(reload->printed_error);
    reload->printed_error = g_strdup(error);
    return true;
}

bool hot_reload_update(HotReload *reload, Session *session, double now) {
    bool is_discarding = stack_is_discard_requested(session_get_stack(session));
    bool is_reloading =
        file_watcher_poll(reload->watcher, reloader_get_watched_paths(&session->reloader), now) ||
        is_discarding;
    if (is_reloading && session_reload(session))
        notifications_show_toast(&session->notifications,
                                 is_discarding ? "Panel edits: discarded" : "Reloaded");
    return print_new_error(reload, session->notifications.error) || is_reloading;
}
