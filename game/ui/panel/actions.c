/* Applies user commands to the effect stack and to the panel's model. */
#include "ui/panel/actions.h"
#include "effect_stack/edits.h"
#include "effect_stack/stack_presets.h"

static bool is_param_control(ControlId id) {
    return id.kind >= CONTROL_SLIDER && id.kind <= CONTROL_COLOR;
}

void actions_expand_pass(PanelModel *model, int pass) {
    model->passes.expanded = pass;
    if (pass != NO_PASS)
        model->passes.expanded_name =
            g_intern_string(pass_get_name(stack_get_pass(model->stack, pass)));
    panel_model_reveal_focus(model);
}

void actions_toggle_pass(PanelModel *model) {
    if (model->focus.id.pass == NO_PASS)
        return;
    Pass *pass = stack_get_pass(model->stack, model->focus.id.pass);
    stack_edit_enabled(model->stack, pass, !pass_is_enabled(pass));
}

void actions_move_pass(PanelModel *model, int row_offset) {
    int index = model->focus.id.pass;
    if (index != NO_PASS)
        model->focus.id.pass = pass_list_move_pass(&model->passes, model->stack, index, row_offset);
    if (model->focus.id.pass != index)
        panel_model_reveal_focus(model);
}

void actions_remove_pass(PanelModel *model) {
    PanelFocus *focus = &model->focus;
    if (focus->id.kind != CONTROL_PASS)
        return;
    Pass *pass = stack_get_pass(model->stack, focus->id.pass);
    focus->is_removal_pending = !focus->is_removal_pending;
    focus_set_status(focus,
                     focus->is_removal_pending ? "Once more to remove “%s”." : "Removed “%s”.",
                     pass_get_name(pass));
    if (focus->is_removal_pending)
        return;
    if (model->passes.expanded == focus->id.pass)
        model->passes.expanded = NO_PASS;
    stack_edit_remove_pass(model->stack, pass);
}

static void add_pass(PanelModel *model, const char *effect_name, GError **error) {
    const Pass *pass = stack_edit_add_pass(model->stack, effect_name, error);
    if (!pass)
        return;
    int index = stack_count_passes(model->stack) - 1;
    while (index > 0 && stack_get_pass(model->stack, index) != pass)
        index--;
    focus_set(&model->focus, control_id_from_pass(index));
    actions_expand_pass(model, index);
}

bool actions_commit_editor(PanelModel *model) {
    ParamBinding binding = param_binding_resolve(model->stack, model->focus.id);
    GError *error = nullptr;
    bool is_valid = param_binding_set_text(&binding, model->focus.editor.text, &error);
    if (is_valid)
        focus_set(&model->focus, binding.id);
    focus_report_error(&model->focus, error);
    return is_valid;
}

void actions_reset_value(PanelModel *model) {
    if (!is_param_control(model->focus.id))
        return;
    ParamBinding binding = param_binding_resolve(model->stack, model->focus.id);
    GError *error = nullptr;
    param_binding_reset(&binding, &error);
    focus_report_error(&model->focus, error);
}

bool actions_assign_file(PanelModel *model, const char *path) {
    bool is_list_open = model->pages.current == PAGE_OPTIONS;
    ControlId id = is_list_open ? model->pages.opener : model->focus.id;
    if (id.kind != CONTROL_CHOICE || param_binding_resolve(model->stack, id).param->type != NG_FILE)
        return false;
    GError *error = nullptr;
    Pass *pass = stack_get_pass(model->stack, id.pass);
    if (stack_edit_file(model->stack, pass, id.index, path, &error) && is_list_open)
        pages_close(&model->pages, &model->focus);
    focus_report_error(&model->focus, error);
    return true;
}

void actions_filter_options(PanelModel *model) {
    PanelPages *pages = &model->pages;
    int best =
        option_list_populate(&model->options, model->stack, pages->opener, pages->field.text);
    focus_set(&model->focus, (ControlId){CONTROL_OPTION, NO_PASS, best, 0});
    panel_model_reveal_focus(model);
}

static void open_option_list(PanelModel *model, OptionSource source) {
    option_list_set_source(&model->options, source, model->stack, model->focus.id);
    pages_open(&model->pages, &model->focus, PAGE_OPTIONS, "");
    actions_filter_options(model);
}

static void choose_path(PanelModel *model, const OptionEntry *entry) {
    g_autofree char *path = g_canonicalize_filename(entry->name, model->options.directory);
    if (entry->kind == ENTRY_FILE) {
        actions_assign_file(model, path);
        return;
    }
    g_free(model->options.base_directory);
    model->options.base_directory = g_steal_pointer(&path);
    pages_open(&model->pages, &model->focus, PAGE_OPTIONS, "");
    actions_filter_options(model);
}

static void choose_option(PanelModel *model, const OptionEntry *entry, GError **error) {
    if (entry->kind == ENTRY_DIRECTORY || entry->kind == ENTRY_FILE) {
        choose_path(model, entry);
        return;
    }
    pages_close(&model->pages, &model->focus);
    if (model->options.source == OPTIONS_EFFECTS) {
        add_pass(model, entry->name, error);
    } else if (model->options.source == OPTIONS_PRESETS) {
        (void)stack_choose_preset(model->stack, entry->kind == ENTRY_NAME ? entry->name : nullptr,
                                  error);
    } else {
        ParamBinding binding = param_binding_resolve(model->stack, model->focus.id);
        int choice = ng_param_find_choice(binding.param, entry->name);
        param_binding_set_number(&binding, MAX(choice, 0), error);
    }
}

static void save_preset(PanelModel *model, bool overwrite) {
    const PanelHost *host = &model->host;
    g_autofree char *name = g_strstrip(g_strdup(model->pages.field.text));
    GError *error = nullptr;
    if (!overwrite && *name && host->has_preset(host->context, name)) {
        pages_open(&model->pages, &model->focus, PAGE_OVERWRITE, name);
    } else if (host->save_preset(host->context, name, overwrite, &error)) {
        pages_close(&model->pages, &model->focus);
        focus_set_status(&model->focus,
                         "Saved “%s”. It is among the presets now, and --preset starts with it.",
                         name);
    } else {
        pages_open(&model->pages, &model->focus, PAGE_SAVE, name);
        focus_report_error(&model->focus, error);
    }
}

void actions_press_button(PanelModel *model, ButtonId button) {
    const char *preset = stack_get_current_preset(model->stack);
    if (button == BUTTON_ADD) {
        open_option_list(model, OPTIONS_EFFECTS);
    } else if (button == BUTTON_SAVE) {
        pages_open(&model->pages, &model->focus, PAGE_SAVE, preset ? preset : "");
    } else if (button == BUTTON_CONFIRM_SAVE || button == BUTTON_OVERWRITE) {
        save_preset(model, button == BUTTON_OVERWRITE);
    } else if (button == BUTTON_DISCARD) {
        pages_open(&model->pages, &model->focus, PAGE_DISCARD, "");
    } else if (button == BUTTON_CONFIRM_DISCARD) {
        stack_request_discard(model->stack, true);
        pages_close(&model->pages, &model->focus);
    } else if (button == BUTTON_SHOW_IDLE) {
        model->passes.shows_idle = !model->passes.shows_idle;
    } else if (button == BUTTON_CANCEL) {
        pages_go_back(&model->pages, &model->focus);
    } else {
        model->host.run_command(model->host.context, button_table[button].command);
    }
}

/* Toggles a switch, or opens the text editor on a number or a color. */
static void activate_param(PanelFocus *focus, ParamBinding binding, GError **error) {
    ng_value value = param_binding_get_value(&binding);
    char text[VALUE_TEXT_BYTES];
    focus->is_editing = binding.id.kind != CONTROL_SWITCH;
    if (focus->is_editing)
        text_field_set_text(&focus->editor, param_binding_format(&binding, value, text));
    else
        param_binding_set_number(&binding, value.v[0] == 0, error);
}

void actions_activate_control(PanelModel *model) {
    ControlId id = model->focus.id;
    GError *error = nullptr;
    if (id.kind == CONTROL_PRESET || id.kind == CONTROL_CHOICE)
        open_option_list(model, id.kind == CONTROL_PRESET ? OPTIONS_PRESETS : OPTIONS_CHOICES);
    else if (id.kind == CONTROL_PASS)
        actions_expand_pass(model, model->passes.expanded == id.pass ? NO_PASS : id.pass);
    else if (id.kind == CONTROL_OPTION)
        choose_option(model, option_list_get_entry(&model->options, id.index), &error);
    else if (id.kind == CONTROL_BUTTON)
        actions_press_button(model, (ButtonId)id.index);
    else
        activate_param(&model->focus, param_binding_resolve(model->stack, id), &error);
    focus_report_error(&model->focus, error);
}

/* Index `count` stands for no preset. */
static void cycle_preset(Stack *stack, int direction, GError **error) {
    const char *current = stack_get_current_preset(stack);
    int count = stack_count_presets(stack), index = 0;
    while (index < count && g_strcmp0(stack_get_preset_name(stack, index), current) != 0)
        index++;
    index = (index + direction + count + 1) % (count + 1);
    (void)stack_choose_preset(stack, index < count ? stack_get_preset_name(stack, index) : nullptr,
                              error);
}

void actions_adjust_control(PanelModel *model, double steps) {
    ControlId id = model->focus.id;
    GError *error = nullptr;
    if (is_param_control(id)) {
        ParamBinding binding = param_binding_resolve(model->stack, id);
        param_binding_step(&binding, steps, &error);
    } else if (id.kind == CONTROL_PRESET) {
        cycle_preset(model->stack, steps > 0 ? 1 : -1, &error);
    } else if (id.kind == CONTROL_PASS && (steps > 0 || model->passes.expanded == id.pass)) {
        actions_expand_pass(model, steps > 0 ? id.pass : NO_PASS);
    }
    focus_report_error(&model->focus, error);
}
