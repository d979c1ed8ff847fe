/* Draws one control of each kind, from widgets. */
#pragma once

#include "effect_stack/pass_stack.h"
#include "ui/panel/focus.h"
#include "ui/panel/host.h"
#include "ui/panel/option_list.h"
#include "ui/panel/pass_list.h"

typedef struct {
    const Canvas *canvas;
    const Theme *theme;
    const Control *control;
    const PanelFocus *focus;
    bool is_focused, is_hovered;
    ControlPart hovered_part; /* PART_ROW unless is_hovered */
} ControlView;

void control_view_draw_highlight(const ControlView *view);
void control_view_draw_preset(const ControlView *view, const char *preset_name);
void control_view_draw_pass(const ControlView *view, const PassList *passes, const Stack *stack);
void control_view_draw_param(const ControlView *view, ParamBinding binding);
void control_view_draw_option(const ControlView *view, const OptionList *options);
void control_view_draw_button(const ControlView *view, const PanelHost *host, bool shows_idle);
