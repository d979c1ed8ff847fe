/* Queues the toasts that scripts request. */
#include "script/requests.h"

void requests_add_toast(ScriptRequests *requests, const char *format, ...) {
    requests->toast_count = MIN(requests->toast_count + 1, SCRIPT_MAX_TOASTS);
    requests->total_toast_count++;
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(requests->toasts[requests->toast_count - 1], SCRIPT_TEXT_BYTES, format, arguments);
    va_end(arguments);
}
