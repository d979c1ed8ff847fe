/* The panel's commands, for both keyboard and pointer. Most apply to the focused control. */
#pragma once

#include "ui/panel/model.h"

void actions_activate_control(PanelModel *model);
void actions_adjust_control(PanelModel *model, double steps);
void actions_press_button(PanelModel *model, ButtonId button);
/* Repopulates the option list after its filter text changes. */
void actions_filter_options(PanelModel *model);

/* Applies focus.editor. For invalid text, reports an error, keeps editing and returns false. */
bool actions_commit_editor(PanelModel *model);
void actions_reset_value(PanelModel *model);
/* Returns false unless a file parameter has the focus or opened the option list. */
bool actions_assign_file(PanelModel *model, const char *path);

/* NO_PASS collapses the expanded pass. */
void actions_expand_pass(PanelModel *model, int pass);
void actions_toggle_pass(PanelModel *model);
void actions_move_pass(PanelModel *model, int row_offset);
/* Removal loses the pass's edits, so the first call only requests confirmation. */
void actions_remove_pass(PanelModel *model);
