/* What the session tells the user: toasts, a script's prompt, and the error that stays on screen.
 */
#pragma once

#include "script/script.h"
#include "ui/toast_queue.h"

typedef enum { ERROR_IN_RELOAD, ERROR_IN_CALLBACK, ERROR_IN_EFFECTS } ErrorOrigin;

typedef struct {
    bool tolerates_errors; /* shows a failure and continues, as `play` does */
    ToastQueue toasts;
    char prompt[SCRIPT_TEXT_BYTES];
    double prompt_seconds; /* remaining */
    char *error;           /* or nullptr */
    ErrorOrigin error_origin;
} Notifications;

void notifications_show_toast(Notifications *notifications, const char *format, ...)
    G_GNUC_PRINTF(2, 3);
/* Reports `failure` on stderr and in a toast, and frees it. Accepts nullptr. */
void notifications_warn(Notifications *notifications, GError *failure);
/* Takes `failure`, which may be nullptr. Returns false, and propagates it, unless it is tolerated.
 */
bool notifications_handle_error(Notifications *notifications, ErrorOrigin origin, GError *failure,
                                GError **error);
void notifications_clear_error(Notifications *notifications);
/* Removes the toasts and the prompt from `requests`, and shows them if `is_shown`. */
void notifications_take_requests(Notifications *notifications, ScriptRequests *requests,
                                 bool is_shown);
