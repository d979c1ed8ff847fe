/* Keyboard focus, pointer capture, and the transient state of the focused control. */
#pragma once

#include "ui/panel/control.h"
#include "ui/panel/text_field.h"

constexpr int STATUS_TEXT_BYTES = 400;

typedef enum { DRAG_NONE, DRAG_SLIDER, DRAG_PASS, DRAG_SCROLLBAR } DragKind;

typedef struct {
    ControlId id;
    DragKind drag;
    bool is_removal_pending; /* the next remove request deletes the focused pass */
    bool is_editing;         /* `editor` replaces the control's value field */
    TextField editor;
    char status[STATUS_TEXT_BYTES]; /* replaces the caption unless empty */
    bool is_status_error;
} PanelFocus;

/* Also cancels editing and a pending removal, and clears the status. */
void focus_set(PanelFocus *focus, ControlId id);
void focus_set_status(PanelFocus *focus, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Shows `error` as the status and frees it. Does nothing for nullptr. */
void focus_report_error(PanelFocus *focus, GError *error);
