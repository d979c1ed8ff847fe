#include "commands/play/tools.h"

bool tools_is_menu_visible(const Tools *tools) {
    return menu_is_open(tools->flow->menu) && !tools->is_active[UI_COMMAND_PANEL] &&
           !tools->is_active[UI_COMMAND_HELP];
}

int tools_get_panel_edge(const Tools *tools) {
    Rect bounds = tools->is_active[UI_COMMAND_PANEL] ? panel_get_bounds(tools->panel) : (Rect){};
    return bounds.x + bounds.width;
}

static void toggle_panel(Tools *tools) {
    bool is_open = !tools->is_active[UI_COMMAND_PANEL];
    tools->is_active[UI_COMMAND_PANEL] = is_open;
    tools->is_active[UI_COMMAND_HELP] = false;
    tools->session->renderer.is_profiling = is_open;
    panel_cancel_interaction(tools->panel);
    input_enable_text(tools->input, is_open);
}

static void set_frozen(Tools *tools, bool is_frozen) {
    if (is_frozen != tools->flow->is_frozen)
        notifications_show_toast(&tools->session->notifications, "Clock: %s",
                                 is_frozen ? "frozen" : "running");
    tools->flow->is_frozen = is_frozen;
    tools->flow->was_frozen = true;
}

void tools_run_command(Tools *tools, UiCommand command) {
    switch (command) {
    case UI_COMMAND_PANEL:
        toggle_panel(tools);
        break;
    case UI_COMMAND_PAUSE:
        game_flow_pause(tools->flow);
        break;
    case UI_COMMAND_RESTART:
        game_flow_restart_level(tools->flow);
        break;
    case UI_COMMAND_QUIT:
        tools->flow->is_quitting = true;
        break;
    case UI_COMMAND_FULLSCREEN:
        preferences_toggle_fullscreen(tools->flow->preferences);
        break;
    case UI_COMMAND_SCREENSHOT:
        tools->is_screenshot_requested = true;
        break;
    case UI_COMMAND_FREEZE:
        set_frozen(tools, !tools->flow->is_frozen);
        break;
    case UI_COMMAND_STEP:
        tools->pending_step_count += tools->flow->is_frozen;
        set_frozen(tools, true);
        break;
    case UI_COMMAND_SPLIT:
        tools->split_view.position =
            (1 + (double)tools_get_panel_edge(tools) / tools->theme->width) / 2;
        [[fallthrough]];
    default:
        tools->is_active[command] ^= true;
    }
}

bool tools_run_queued_commands(Tools *tools) {
    bool has_run = false;
    for (QueuedCommand queued; input_mapper_poll_command(&tools->session->input, &queued);) {
        if (queued.command == UI_COMMAND_COMPARE)
            tools->is_active[queued.command] = queued.is_down;
        else if (queued.is_down)
            tools_run_command(tools, queued.command);
        has_run = true;
    }
    return has_run;
}

static Stack *get_stack(void *tools) {
    return session_get_stack(((Tools *)tools)->session);
}

static bool has_preset(void *tools, const char *name) {
    return session_has_preset(((Tools *)tools)->session, name);
}

static bool save_preset(void *tools, const char *name, bool overwrite, GError **error) {
    return session_save_preset(((Tools *)tools)->session, name, overwrite, error);
}

static void run_command(void *tools, UiCommand command) {
    tools_run_command(tools, command);
}

static bool is_command_active(void *context, UiCommand command) {
    const Tools *tools = context;
    if (command == UI_COMMAND_FREEZE)
        return tools->flow->is_frozen;
    return command != UI_COMMAND_COUNT && tools->is_active[command];
}

void tools_create_panel(Tools *tools) {
    tools->panel = panel_create(
        &(PanelHost){tools, get_stack, has_preset, save_preset, run_command, is_command_active});
}
