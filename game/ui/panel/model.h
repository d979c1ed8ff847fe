/* The panel's model: composes its state objects, and keeps them consistent with the stack. */
#pragma once

#include "ui/panel/host.h"
#include "ui/panel/layout.h"
#include "ui/panel/option_list.h"

typedef struct PanelModel {
    PanelHost host;
    Stack *stack; /* as of the last update */
    PanelPages pages;
    PanelFocus focus;
    PassList passes;
    OptionList options;
    PanelLayout layout;
} PanelModel;

void panel_model_init(PanelModel *model, const PanelHost *host);
void panel_model_clear(PanelModel *model);
/* Rebuilds the layout from the host's stack, with the focus on a control in it. Returns `model`. */
PanelModel *panel_model_update(PanelModel *model);
/* Updates the model, and scrolls the focused control into view. */
void panel_model_reveal_focus(PanelModel *model);

static inline const Control *panel_model_get_focused(const PanelModel *model) {
    return layout_find_control(&model->layout, model->focus.id);
}
