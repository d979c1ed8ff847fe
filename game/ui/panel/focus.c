/* Focus changes and status messages. */
#include "ui/panel/focus.h"

void focus_set(PanelFocus *focus, ControlId id) {
    *focus = (PanelFocus){.id = id, .drag = focus->drag};
}

void focus_set_status(PanelFocus *focus, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(focus->status, sizeof focus->status, format, arguments);
    va_end(arguments);
    focus->is_status_error = false;
}

void focus_report_error(PanelFocus *focus, GError *error) {
    if (!error)
        return;
    focus_set_status(focus, "%s", error->message);
    focus->is_status_error = true;
    g_error_free(error);
}
