/* Runs the user interface's commands, and holds the overlays that they toggle. */
#pragma once

#include "commands/play/game_flow.h"
#include "commands/play/split_view.h"
#include "platform/input.h"
#include "ui/panel/panel.h"

typedef struct {
    Session *session;
    GameFlow *flow;
    Input *input;
    const Theme *theme; /* of the window's frame */
    Panel *panel;       /* owned */

    bool is_active[UI_COMMAND_COUNT]; /* for help, panel, frame time, compare and split */
    SplitView split_view;
    int pending_step_count;
    bool is_screenshot_requested;
} Tools;

void tools_create_panel(Tools *tools);
void tools_run_command(Tools *tools, UiCommand command);
/* Runs the commands that keys have queued, and returns whether there were any. */
bool tools_run_queued_commands(Tools *tools);
/* The panel and the help overlay hide an open menu. */
bool tools_is_menu_visible(const Tools *tools);
/* The x coordinate of the panel's right edge, or 0 while it is closed. */
int tools_get_panel_edge(const Tools *tools);
