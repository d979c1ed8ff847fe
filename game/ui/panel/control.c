/* The button table, and the row geometry that drawing and hit testing use. Lengths are in points.
 */
#include "ui/panel/control.h"

constexpr int LABEL_WIDTH = 122;
constexpr int FIELD_WIDTH = 68;
constexpr int ICON_WIDTH = 24;
constexpr int SWITCH_WIDTH = 40;
constexpr int TIMING_WIDTH = 66;
constexpr int GAP = 10;

const ButtonInfo button_table[] = {
    [BUTTON_CLOSE] = {.command = UI_COMMAND_PANEL},
    [BUTTON_ADD] = {"Add effect", UI_COMMAND_COUNT, "Adds a pass at the end of the stack.",
                    "Insert or Ctrl+A"},
    [BUTTON_SAVE] = {"Save preset", UI_COMMAND_COUNT,
                     "Keeps this look under a name, in your own directory.", "Ctrl+S"},
    [BUTTON_SPLIT] = {"Split", UI_COMMAND_SPLIT,
                      "Shows the frame without effects to the left of a line that you can drag.",
                      ""},
    [BUTTON_FREEZE] = {"Freeze", UI_COMMAND_FREEZE, "Stops the world and the effects' clock.", ""},
    [BUTTON_STEP] = {"Step", UI_COMMAND_STEP, "Moves the frozen clock on by one tick.", ""},
    [BUTTON_SHOW_IDLE] =
        {"Show idle passes", UI_COMMAND_COUNT,
         "The passes that wait for something in the game: the goggles, a hit, steam.", ""},
    [BUTTON_CANCEL] = {"Cancel", .command = UI_COMMAND_COUNT},
    [BUTTON_CONFIRM_SAVE] = {"Save", .command = UI_COMMAND_COUNT},
    [BUTTON_OVERWRITE] = {"Replace it", .command = UI_COMMAND_COUNT},
    [BUTTON_DISCARD] = {"Discard edits", UI_COMMAND_COUNT,
                        "Returns every pass and preset to the values in its script.", ""},
    [BUTTON_CONFIRM_DISCARD] = {"Discard them", .command = UI_COMMAND_COUNT},
};

/* A negative `start`, or an `end` of at most 0, is an offset from the right edge of `row`. */
static Rect slice_row(const Theme *theme, Rect row, int start, int end) {
    int left = (start < 0 ? row.width : 0) + theme_to_pixels(theme, start);
    int right = (end <= 0 ? row.width : 0) + theme_to_pixels(theme, end);
    return (Rect){row.x + left, row.y, right - left, row.height};
}

static Rect get_pass_part_rect(const Theme *theme, Rect row, ControlPart part) {
    if (part == PART_SWITCH)
        return slice_row(theme, row, 0, SWITCH_WIDTH);
    if (part == PART_FIELD)
        return slice_row(theme, row, -TIMING_WIDTH, 0);
    int right = -TIMING_WIDTH - (PART_REMOVE - (int)part) * ICON_WIDTH;
    return part <= PART_REMOVE ? slice_row(theme, row, right - ICON_WIDTH, right) : (Rect){};
}

Rect control_get_part_rect(const Control *control, const Theme *theme, ControlPart part) {
    ControlKind kind = control->id.kind;
    Rect row = control->rect;
    if (part == PART_ROW)
        return row;
    if (kind == CONTROL_OPTION || kind == CONTROL_BUTTON)
        return (Rect){};
    if (kind == CONTROL_PASS)
        return get_pass_part_rect(theme, row, part);
    bool has_track = kind == CONTROL_SLIDER || kind == CONTROL_COLOR;
    int field_start = has_track ? -ICON_WIDTH - FIELD_WIDTH : LABEL_WIDTH;
    if (part == PART_RESET && kind != CONTROL_PRESET)
        return slice_row(theme, row, -ICON_WIDTH, 0);
    if (part == PART_SWITCH && kind == CONTROL_SWITCH)
        return slice_row(theme, row, LABEL_WIDTH - GAP / 2, LABEL_WIDTH - GAP / 2 + SWITCH_WIDTH);
    if (part == PART_FIELD && kind != CONTROL_SWITCH)
        return slice_row(theme, row, field_start, -ICON_WIDTH);
    if (part == PART_TRACK && has_track)
        return slice_row(theme, row, LABEL_WIDTH, field_start - GAP);
    return (Rect){};
}

ControlPart control_hit_test(const Control *control, const Theme *theme, int x, int y) {
    for (ControlPart part = 0; part < PART_ROW; part++) {
        /* At either end of its range, a slider's thumb extends past the track. */
        int margin = part == PART_TRACK ? theme_to_pixels(theme, GAP) : 0;
        Rect rect = control_get_part_rect(control, theme, part);
        if (rect.width > 0 && rect_contains_point(rect_inset(rect, -margin, 0), x, y))
            return part;
    }
    return PART_ROW;
}
