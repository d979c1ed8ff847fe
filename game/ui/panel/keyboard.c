/* Maps keys to panel actions. */
#include "ui/panel/keyboard.h"

#include "script/key_names.h"
#include "ui/panel/actions.h"

constexpr int ROWS_PER_PAGE = 10;

static TextField *get_active_text_field(PanelModel *model) {
    if (model->focus.is_editing)
        return &model->focus.editor;
    return pages_has_text_field(&model->pages) ? &model->pages.field : nullptr;
}

static void move_focus(PanelModel *model, int row_offset) {
    const PanelLayout *layout = &model->layout;
    int index = (int)(panel_model_get_focused(model) - layout_get_control(layout, 0)) + row_offset;
    /* Traversal skips the last control, BUTTON_CLOSE. */
    index = CLAMP(index, 0, (int)layout->controls->len - 2);
    focus_set(&model->focus, layout_get_control(layout, index)->id);
    panel_model_reveal_focus(model);
}

static int get_row_offset(const char *key) {
    static const char *const keys[] = {"Up", "Down", "PageUp", "PageDown", "Home", "End"};
    static const int offsets[] = {-1, 1, -ROWS_PER_PAGE, ROWS_PER_PAGE, -G_MAXSHORT, G_MAXSHORT};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        if (g_str_equal(key, keys[i]))
            return offsets[i];
    return 0;
}

static void handle_text_field_key(PanelModel *model, TextField *field, const char *name,
                                  unsigned modifiers) {
    size_t length = strlen(field->text);
    if (text_field_handle_key(field, name, modifiers & KEY_CTRL)) {
        if (model->pages.current == PAGE_OPTIONS && strlen(field->text) != length)
            actions_filter_options(model);
        return;
    }
    bool is_enter = g_str_equal(name, "Enter"), is_editing = model->focus.is_editing;
    int tab_offset = modifiers & KEY_SHIFT ? -1 : 1;
    int row_offset = g_str_equal(name, "Tab") ? tab_offset : get_row_offset(name);
    if (is_enter && !is_editing)
        actions_activate_control(model);
    else if ((is_enter || row_offset) && (!is_editing || actions_commit_editor(model)))
        move_focus(model, row_offset);
}

static bool handle_stack_shortcut(PanelModel *model, const char *name, bool ctrl) {
    if (g_str_equal(name, "Space"))
        actions_toggle_pass(model);
    else if (g_str_equal(name, "Backspace"))
        actions_reset_value(model);
    else if (g_str_equal(name, "Delete"))
        actions_remove_pass(model);
    else if (g_str_equal(name, "Insert") || (ctrl && g_str_equal(name, "A")))
        actions_press_button(model, BUTTON_ADD);
    else if (ctrl && g_str_equal(name, "S"))
        actions_press_button(model, BUTTON_SAVE);
    else
        return false;
    return true;
}

static bool handle_navigation_key(PanelModel *model, const char *name, unsigned modifiers) {
    ControlKind kind = model->focus.id.kind;
    int row_offset = get_row_offset(name);
    int direction = g_str_equal(name, "Right") - g_str_equal(name, "Left");
    bool ctrl = modifiers & KEY_CTRL;
    bool space_activates = kind == CONTROL_SWITCH || kind == CONTROL_BUTTON;
    if (ctrl && abs(row_offset) == 1)
        actions_move_pass(model, row_offset);
    else if (row_offset || (direction && kind == CONTROL_BUTTON))
        move_focus(model, row_offset + direction);
    else if (direction)
        actions_adjust_control(model, direction * (modifiers & KEY_SHIFT ? 0.1 : ctrl ? 10 : 1));
    else if (g_str_equal(name, "Enter") || (space_activates && g_str_equal(name, "Space")))
        actions_activate_control(model);
    else
        return model->pages.current == PAGE_STACK && handle_stack_shortcut(model, name, ctrl);
    return true;
}

bool panel_keyboard_handle_key(PanelModel *model, const char *name, unsigned modifiers) {
    TextField *field = get_active_text_field(model);
    bool is_escape = g_str_equal(name, "Esc");
    if (is_escape && (model->focus.is_editing || model->focus.is_removal_pending))
        focus_set(&model->focus, model->focus.id);
    else if (is_escape)
        actions_press_button(model,
                             model->pages.current == PAGE_STACK ? BUTTON_CLOSE : BUTTON_CANCEL);
    else if (field)
        handle_text_field_key(model, field, name, modifiers);
    else
        return handle_navigation_key(model, name, modifiers);
    return true;
}

void panel_keyboard_handle_text(PanelModel *model, const char *text) {
    TextField *field = get_active_text_field(model);
    /* The Space that activates a button also produces a text event, which is dropped. */
    if (!field || (g_str_equal(text, " ") && (field->is_selected || !*field->text)))
        return;
    text_field_insert(field, text);
    model->focus.status[0] = '\0';
    if (model->pages.current == PAGE_OPTIONS)
        actions_filter_options(model);
}
