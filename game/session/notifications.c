#include "session/notifications.h"

void notifications_show_toast(Notifications *notifications, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    toast_queue_push(&notifications->toasts, text);
}

void notifications_warn(Notifications *notifications, GError *failure) {
    if (!failure)
        return;
    g_printerr("nightglass: %s\n", failure->message);
    toast_queue_push(&notifications->toasts, failure->message);
    g_error_free(failure);
}

bool notifications_handle_error(Notifications *notifications, ErrorOrigin origin, GError *failure,
                                GError **error) {
    static const char *const consequences[] = {[ERROR_IN_RELOAD] = "",
                                               [ERROR_IN_CALLBACK] =
                                                   "; that callback is switched off",
                                               [ERROR_IN_EFFECTS] = "; effects are not shown"};
    if (!failure)
        return true;
    if (!notifications->tolerates_errors && origin != ERROR_IN_RELOAD) {
        g_propagate_error(error, failure);
        return false;
    }
    g_free(notifications->error);
    notifications->error = g_strconcat(failure->message, consequences[origin], nullptr);
    notifications->error_origin = origin;
    g_error_free(failure);
    return true;
}

void notifications_clear_error(Notifications *notifications) {
    g_clear_pointer(&notifications->error, g_free);
}

void notifications_take_requests(Notifications *notifications, ScriptRequests *requests,
                                 bool is_shown) {
    for (int i = 0; is_shown && i < requests->toast_count; i++)
        toast_queue_push(&notifications->toasts, requests->toasts[i]);
    if (is_shown && requests->has_prompt) {
        g_strlcpy(notifications->prompt, requests->prompt, sizeof notifications->prompt);
        notifications->prompt_seconds = requests->prompt_seconds;
    }
    requests->toast_count = 0;
    requests->has_prompt = false;
}
