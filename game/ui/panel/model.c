/* Revalidates the panel's state on each update, since scripts can change the stack at any time. */
#include "ui/panel/model.h"

void panel_model_init(PanelModel *model, const PanelHost *host) {
    *model = (PanelModel){.host = *host, .focus.id = control_id_from_pass(0)};
    pass_list_init(&model->passes);
    option_list_init(&model->options);
    model->layout.controls = g_array_new(false, false, sizeof(Control));
}

void panel_model_clear(PanelModel *model) {
    pass_list_clear(&model->passes);
    option_list_clear(&model->options);
    g_array_unref(model->layout.controls);
}

static void track_expanded_pass(PanelModel *model) {
    int previous = model->passes.expanded;
    pass_list_track_expanded(&model->passes, model->stack);
    int current = model->passes.expanded;
    if (current != previous)
        model->focus.is_removal_pending = false;
    if (current != NO_PASS && model->focus.id.pass == previous)
        model->focus.id.pass = current;
    if (current != NO_PASS && model->pages.opener.pass == previous)
        model->pages.opener.pass = current;
}

/* Whether the parameter whose choices are listed no longer exists. */
static bool is_option_list_stale(const PanelModel *model) {
    ControlId opener = model->pages.opener;
    if (model->pages.current != PAGE_OPTIONS || model->options.source != OPTIONS_CHOICES)
        return false;
    if (opener.pass != model->passes.expanded)
        return true;
    const ng_effect *effect = pass_get_effect(stack_get_pass(model->stack, opener.pass));
    return opener.index >= effect->param_count || (effect->params[opener.index].type != NG_CHOICE &&
                                                   effect->params[opener.index].type != NG_FILE);
}

/* Focuses the next visible pass, or else the first control. The status message is retained. */
static void recover_focus(PanelModel *model) {
    PanelFocus *focus = &model->focus;
    int last = stack_count_passes(model->stack) - 1, pass = MIN(focus->id.pass, last);
    while (pass >= 0 && pass < last && !pass_list_is_visible(&model->passes, model->stack, pass))
        pass++;
    const Control *row = layout_find_control(&model->layout, control_id_from_pass(pass));
    focus->id = (row ? row : layout_get_control(&model->layout, 0))->id;
    focus->is_editing = false;
    focus->is_removal_pending = false;
    focus->drag = DRAG_NONE;
}

PanelModel *panel_model_update(PanelModel *model) {
    model->stack = model->host.get_stack(model->host.context);
    track_expanded_pass(model);
    if (is_option_list_stale(model))
        pages_close(&model->pages, &model->focus);
    layout_build(&model->layout, &model->pages, &model->passes, model->stack,
                 (int)model->options.entries->len);
    if (!panel_model_get_focused(model))
        recover_focus(model);
    return model;
}

void panel_model_reveal_focus(PanelModel *model) {
    const Control *focused = panel_model_get_focused(panel_model_update(model));
    model->pages.scroll += layout_get_reveal_distance(&model->layout, focused);
    panel_model_update(model);
}
