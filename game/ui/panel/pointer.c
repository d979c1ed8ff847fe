/* Maps pointer events to panel actions. Constants are in points. */
#include "ui/panel/pointer.h"

#include "ui/panel/actions.h"

constexpr int SCROLL_PER_NOTCH = 58;
constexpr int DRAG_THRESHOLD = 5;
constexpr int MIN_VISIBLE_PASS_HEIGHT = 110;

const Control *pointer_get_hovered(const PanelPointer *pointer, const PanelLayout *layout) {
    return pointer->is_active ? layout_hit_test(layout, pointer->x, pointer->y) : nullptr;
}

void pointer_deactivate(PanelPointer *pointer, PanelFocus *focus) {
    pointer->is_active = false;
    focus->drag = DRAG_NONE;
}

static void drag_slider(PanelModel *model, int x) {
    Rect track =
        control_get_part_rect(panel_model_get_focused(model), &model->layout.theme, PART_TRACK);
    ParamBinding binding = param_binding_resolve(model->stack, model->focus.id);
    Slider slider = slider_from_param(binding.param, binding.id.component);
    double position = (double)(x - track.x) / MAX(track.width, 1);
    GError *error = nullptr;
    param_binding_set_number(&binding, slider_get_value(&slider, position), &error);
    focus_report_error(&model->focus, error);
}

static void drag_pass(PanelPointer *pointer, PanelModel *model) {
    int distance = abs(pointer->y - pointer->press_y);
    pointer->has_dragged |= distance >= layout_to_pixels(&model->layout, DRAG_THRESHOLD);
    if (!pointer->has_dragged)
        return;
    /* Collapsing first gives every row the same height. */
    actions_expand_pass(model, NO_PASS);
    Rect row = panel_model_get_focused(model)->rect;
    int offset = pointer->y - row.y;
    actions_move_pass(model, (offset < 0 ? offset - row.height + 1 : offset) / row.height);
}

static int get_dragged_scroll(const PanelPointer *pointer, const PanelLayout *layout) {
    int thumb_range = MAX(layout->viewport.height - layout->scrollbar_thumb.height, 1);
    int64_t scroll_range = layout->content_height - layout->viewport.height;
    return pointer->press_scroll +
           (int)((pointer->y - pointer->press_y) * scroll_range / thumb_range);
}

void pointer_handle_move(PanelPointer *pointer, PanelModel *model, int x, int y) {
    pointer->x = x;
    pointer->y = y;
    pointer->is_active = true;
    if (model->focus.drag == DRAG_SLIDER)
        drag_slider(model, x);
    else if (model->focus.drag == DRAG_PASS)
        drag_pass(pointer, model);
    else if (model->focus.drag == DRAG_SCROLLBAR)
        model->pages.scroll = get_dragged_scroll(pointer, &model->layout);
}

static void press_pass(PanelModel *model, ControlPart part) {
    if (part == PART_SWITCH)
        actions_toggle_pass(model);
    else if (part == PART_MOVE_UP || part == PART_MOVE_DOWN)
        actions_move_pass(model, part == PART_MOVE_UP ? -1 : 1);
    else if (part == PART_REMOVE)
        actions_remove_pass(model);
    else
        model->focus.drag = DRAG_PASS;
}

static void press_control(PanelModel *model, const Control *control, int x, int y) {
    ControlId id = control->id;
    ControlPart part = control_hit_test(control, &model->layout.theme, x, y);
    if (part != PART_REMOVE || !control_id_is_equal(id, model->focus.id))
        focus_set(&model->focus, id);
    if (id.kind == CONTROL_PASS) {
        press_pass(model, part);
    } else if (part == PART_RESET) {
        actions_reset_value(model);
    } else if (part == PART_TRACK && id.kind == CONTROL_SLIDER) {
        model->focus.drag = DRAG_SLIDER;
        drag_slider(model, x);
    } else if (part != PART_ROW || id.kind == CONTROL_OPTION || id.kind == CONTROL_BUTTON) {
        actions_activate_control(model);
    }
}

bool pointer_handle_press(PanelPointer *pointer, PanelModel *model, int x, int y) {
    const PanelLayout *layout = &model->layout;
    *pointer = (PanelPointer){x, y, true, .press_y = y, .press_scroll = model->pages.scroll};
    model->focus.drag = DRAG_NONE;
    if (model->focus.is_editing && !actions_commit_editor(model))
        model->focus.is_editing = false;
    bool is_inside = rect_contains_point(layout->bounds, x, y);
    const Control *control = layout_hit_test(layout, x, y);
    Rect thumb = layout->scrollbar_thumb;
    Rect scrollbar = {thumb.x, layout->viewport.y, thumb.width, layout->viewport.height};
    if (rect_contains_point(scrollbar, x, y)) {
        /* A press outside the thumb centers the thumb on the pointer. */
        if (!rect_contains_point(thumb, x, y))
            pointer->press_y = thumb.y + thumb.height / 2;
        model->focus.drag = DRAG_SCROLLBAR;
        model->pages.scroll = get_dragged_scroll(pointer, layout);
    } else if (control) {
        press_control(model, control, x, y);
    }
    return is_inside;
}

void pointer_handle_release(const PanelPointer *pointer, PanelModel *model) {
    bool is_pass_click = model->focus.drag == DRAG_PASS && !pointer->has_dragged;
    model->focus.drag = DRAG_NONE;
    if (!is_pass_click)
        return;
    /* The row stays under the pointer, unless its parameters would be outside the viewport. */
    int top = panel_model_get_focused(model)->rect.y;
    actions_activate_control(model);
    int bottom = model->layout.viewport.y + model->layout.viewport.height;
    if (model->passes.expanded != NO_PASS)
        top = MIN(top, bottom - layout_to_pixels(&model->layout, MIN_VISIBLE_PASS_HEIGHT));
    model->pages.scroll += panel_model_get_focused(model)->rect.y - top;
}

bool pointer_handle_wheel(const PanelPointer *pointer, PanelModel *model, double notches) {
    if (!rect_contains_point(model->layout.bounds, pointer->x, pointer->y))
        return false;
    model->pages.scroll -= (int)(notches * layout_to_pixels(&model->layout, SCROLL_PER_NOTCH));
    panel_model_update(model);
    return true;
}
