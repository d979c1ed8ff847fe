/* Panel controls: identifiers, the geometry of a row's parts, and hit testing. */
#pragma once

#include "script/bindings.h"
#include "ui/theme.h"

typedef enum {
    CONTROL_PRESET,
    CONTROL_PASS,
    CONTROL_SLIDER, /* a number, or one component of a color or a vec2 */
    CONTROL_SWITCH,
    CONTROL_CHOICE, /* a choice or file parameter */
    CONTROL_COLOR,
    CONTROL_OPTION, /* a row of the option list */
    CONTROL_BUTTON,
} ControlKind;

typedef enum {
    BUTTON_CLOSE,
    BUTTON_ADD,
    BUTTON_SAVE,
    BUTTON_SPLIT,
    BUTTON_FREEZE,
    BUTTON_STEP,
    BUTTON_SHOW_IDLE,
    BUTTON_CANCEL,
    BUTTON_CONFIRM_SAVE,
    BUTTON_OVERWRITE,
    BUTTON_DISCARD,
    BUTTON_CONFIRM_DISCARD,
} ButtonId;

typedef struct {
    const char *label;
    UiCommand command;            /* the host command that it runs, or UI_COMMAND_COUNT */
    const char *help, *shortcuts; /* nullptr for a dialog button */
} ButtonInfo;

extern const ButtonInfo button_table[];

constexpr int NO_PASS = -1;

/* Identifies a control across layout rebuilds. */
typedef struct {
    ControlKind kind;
    int pass;  /* a stack index or NO_PASS; the slider with NO_PASS is the exposure */
    int index; /* a parameter index, PASS_MIX, an option index or a ButtonId */
    int component;
} ControlId;

typedef struct {
    ControlId id;
    Rect rect;
    bool scrolls;
} Control;

/* The regions of a row, in hit test order. */
typedef enum {
    PART_SWITCH,
    PART_MOVE_UP,
    PART_MOVE_DOWN,
    PART_REMOVE,
    PART_TRACK,
    PART_FIELD,
    PART_RESET,
    PART_ROW
} ControlPart;

static inline ControlId control_id_from_pass(int pass) {
    return (ControlId){.kind = CONTROL_PASS, .pass = pass};
}

static inline ControlId control_id_from_button(ButtonId button) {
    return (ControlId){CONTROL_BUTTON, NO_PASS, button, 0};
}

static inline bool control_id_is_equal(ControlId a, ControlId b) {
    return a.kind == b.kind && a.pass == b.pass && a.index == b.index && a.component == b.component;
}

/* Returns an empty rectangle if `control` has no such part. */
Rect control_get_part_rect(const Control *control, const Theme *theme, ControlPart part);
ControlPart control_hit_test(const Control *control, const Theme *theme, int x, int y);
