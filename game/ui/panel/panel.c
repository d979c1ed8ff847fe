/* Event dispatch for the tuning panel: updates the model, then calls an input handler or the view.
 */
#include "ui/panel/panel.h"

#include "ui/panel/actions.h"
#include "ui/panel/keyboard.h"
#include "ui/panel/view.h"

struct Panel {
    PanelModel model;
    PanelPointer pointer;
};

Panel *panel_create(const PanelHost *host) {
    Panel *panel = g_new0(Panel, 1);
    panel_model_init(&panel->model, host);
    return panel;
}

void panel_destroy(Panel *panel) {
    panel_model_clear(&panel->model);
    g_free(panel);
}

void panel_set_theme(Panel *panel, const Theme *theme) {
    panel->model.layout.theme = *theme;
    panel_model_update(&panel->model);
}

Rect panel_get_bounds(const Panel *panel) {
    return panel->model.layout.bounds;
}

const PanelModel *panel_get_model(Panel *panel) {
    return panel_model_update(&panel->model);
}

void panel_cancel_interaction(Panel *panel) {
    PanelFocus *focus = &panel->model.focus;
    if (panel->model.pages.current != PAGE_STACK)
        pages_close(&panel->model.pages, focus);
    focus_set(focus, focus->id);
    pointer_deactivate(&panel->pointer, focus);
}

void panel_draw(Panel *panel, const Canvas *canvas) {
    PanelModel *model = panel_model_update(&panel->model);
    pass_list_update_timings(&model->passes, model->stack);
    panel_view_draw(canvas, model, &panel->pointer);
}

bool panel_handle_key(Panel *panel, const char *name, unsigned modifiers) {
    if (!panel_keyboard_handle_key(panel_model_update(&panel->model), name, modifiers))
        return false;
    pointer_deactivate(&panel->pointer, &panel->model.focus);
    return true;
}

void panel_handle_text(Panel *panel, const char *text) {
    panel_keyboard_handle_text(panel_model_update(&panel->model), text);
}

void panel_handle_pointer_move(Panel *panel, int x, int y) {
    pointer_handle_move(&panel->pointer, panel_model_update(&panel->model), x, y);
}

bool panel_handle_pointer_press(Panel *panel, int x, int y) {
    return pointer_handle_press(&panel->pointer, panel_model_update(&panel->model), x, y);
}

void panel_handle_pointer_release(Panel *panel) {
    pointer_handle_release(&panel->pointer, panel_model_update(&panel->model));
}

bool panel_handle_wheel(Panel *panel, double notches) {
    return pointer_handle_wheel(&panel->pointer, &panel->model, notches);
}

bool panel_handle_file_drop(Panel *panel, const char *path) {
    return actions_assign_file(panel_model_update(&panel->model), path);
}
