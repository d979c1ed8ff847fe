/* The tuning panel: an editor for the effect stack, generated from the parameter tables. */
#pragma once

#include "ui/panel/host.h"
#include "ui/theme.h"

typedef struct Panel Panel;

[[nodiscard]] Panel *panel_create(const PanelHost *host);
void panel_destroy(Panel *panel);

/* Call before any input or drawing, and again when the frame size changes. */
void panel_set_theme(Panel *panel, const Theme *theme);
Rect panel_get_bounds(const Panel *panel);
/* The model with an up-to-date layout, for tests. */
const struct PanelModel *panel_get_model(Panel *panel);
/* Cancels any drag, text input, option list or confirmation. Call when the panel closes. */
void panel_cancel_interaction(Panel *panel);
void panel_draw(Panel *panel, const Canvas *canvas);

/* Each handler that returns bool returns whether it consumed the event. */
/* Handles a key press or repeat. An active text field consumes every key. */
bool panel_handle_key(Panel *panel, const char *name, unsigned modifiers);
void panel_handle_text(Panel *panel, const char *text);
void panel_handle_pointer_move(Panel *panel, int x, int y);
bool panel_handle_pointer_press(Panel *panel, int x, int y);
void panel_handle_pointer_release(Panel *panel);
bool panel_handle_wheel(Panel *panel, double notches);
/* Assigns `path` to the focused file parameter, if there is one. */
bool panel_handle_file_drop(Panel *panel, const char *path);
