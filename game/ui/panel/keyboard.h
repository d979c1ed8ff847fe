/* Keyboard input for the panel: focus traversal, shortcuts and text input. */
#pragma once

#include "ui/panel/model.h"

/* Returns whether the key was consumed. */
bool panel_keyboard_handle_key(PanelModel *model, const char *name, unsigned modifiers);
void panel_keyboard_handle_text(PanelModel *model, const char *text);
