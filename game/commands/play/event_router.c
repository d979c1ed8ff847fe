#include "commands/play/event_router.h"

#include <math.h>

constexpr double RADIANS_PER_MOUSE_COUNT = 0.0022;
/* In radians a second. */
constexpr double STICK_TURN_SPEED = 3.2;
constexpr double STICK_PITCH_SPEED = 1.8;

static bool can_turn_view(const EventRouter *router) {
    return router->flow->mode == GAME_MODE_LEVEL && !menu_is_open(router->flow->menu) &&
           !router->tools->is_active[UI_COMMAND_HELP];
}

static bool is_pointer_free(const EventRouter *router) {
    const bool *is_active = router->tools->is_active;
    return !can_turn_view(router) || is_active[UI_COMMAND_PANEL] || is_active[UI_COMMAND_SPLIT];
}

static void turn_view(EventRouter *router, double right, double up) {
    if (can_turn_view(router))
        simulation_turn_view(&router->session->simulation, right,
                             router->settings->invert_look ? -up : up);
}

static void handle_pointer(EventRouter *router, const InputEvent *event) {
    Tools *tools = router->tools;
    int x = (int)floor(event->x);
    int y = (int)floor(event->y);
    MenuInputKind kind = event->kind == INPUT_MOTION ? MENU_POINTER_MOVE
                         : event->is_down            ? MENU_POINTER_PRESS
                                                     : MENU_POINTER_RELEASE;
    if (tools->is_active[UI_COMMAND_HELP]) {
        tools->is_active[UI_COMMAND_HELP] = kind != MENU_POINTER_PRESS;
    } else if (tools_is_menu_visible(tools)) {
        game_flow_handle_menu_input(router->flow, (MenuInput){kind, x, y});
        return;
    } else if (tools->is_active[UI_COMMAND_PANEL]) {
        if (kind == MENU_POINTER_MOVE)
            panel_handle_pointer_move(tools->panel, x, y);
        else if (kind == MENU_POINTER_RELEASE)
            panel_handle_pointer_release(tools->panel);
        else if (panel_handle_pointer_press(tools->panel, x, y))
            return;
    }
    /* A press anywhere else moves the divider there. */
    if (event->kind == INPUT_KEY)
        tools->split_view.is_dragged = event->is_down && tools->is_active[UI_COMMAND_SPLIT];
    if (tools->split_view.is_dragged)
        tools->split_view.position = CLAMP(event->x / tools->theme->width, 0, 1);
}

static bool handle_mouse_button(EventRouter *router, const InputEvent *button, GError **error) {
    bool is_free = is_pointer_free(router);
    if (g_str_equal(button->name, "MouseRight"))
        router->is_right_dragging = is_free && button->is_down;
    if (is_free && g_str_equal(button->name, "MouseLeft"))
        handle_pointer(router, button);
    /* A free pointer fires no dart, but its click may still be a script's hotkey. */
    bool has_overlay =
        tools_is_menu_visible(router->tools) || router->tools->is_active[UI_COMMAND_PANEL];
    if (button->is_down && is_free &&
        (has_overlay || key_router_find_action(router->keys, button->name) >= 0))
        return true;
    return key_router_send_to_game(router->keys, button, error);
}

static bool handle_wheel(EventRouter *router, double notches, GError **error) {
    if (router->tools->is_active[UI_COMMAND_PANEL] &&
        panel_handle_wheel(router->tools->panel, notches))
        return true;
    router->wheel_remainder += notches;
    int notch_count = (int)router->wheel_remainder;
    router->wheel_remainder -= notch_count;
    const char *name = notch_count > 0 ? "WheelUp" : "WheelDown";
    for (int i = 0; i < abs(notch_count); i++)
        if (!simulation_handle_key(&router->session->simulation, name, true, error) ||
            !simulation_handle_key(&router->session->simulation, name, false, error))
            return false;
    return true;
}

/* The world pauses with no menu over it, since the user may be in an editor beside the window. */
static bool handle_focus_loss(EventRouter *router, GError **error) {
    router->flow->is_unfocused = true;
    router->is_right_dragging = false;
    router->tools->split_view.is_dragged = false;
    audio_stop_loops(router->flow->audio);
    panel_handle_pointer_release(router->tools->panel);
    return simulation_release_keys(&router->session->simulation, error);
}

static bool dispatch_event(EventRouter *router, const InputEvent *event, GError **error) {
    Tools *tools = router->tools;
    double mouse_scale = RADIANS_PER_MOUSE_COUNT * router->settings->mouse_speed;
    switch (event->kind) {
    case INPUT_KEY:
        router->flow->is_unfocused &= !event->is_down;
        return event->device == DEVICE_MOUSE ? handle_mouse_button(router, event, error)
                                             : key_router_handle_key(router->keys, event, error);
    case INPUT_WHEEL:
        return handle_wheel(router, event->y, error);
    case INPUT_FOCUS_LOST:
        return handle_focus_loss(router, error);
    case INPUT_FOCUS_GAINED:
        router->flow->is_unfocused = false;
        break;
    case INPUT_TEXT:
        panel_handle_text(tools->panel, event->text);
        break;
    case INPUT_MOTION:
        handle_pointer(router, event);
        break;
    case INPUT_RELATIVE_MOTION:
        turn_view(router, event->x * mouse_scale, -event->y * mouse_scale);
        break;
    case INPUT_DROP:
        if (!tools->is_active[UI_COMMAND_PANEL] ||
            !panel_handle_file_drop(tools->panel, event->text))
            game_flow_use_file(router->flow, event->text);
        break;
    case INPUT_QUIT:
        router->flow->is_quitting = true;
        break;
    case INPUT_REDRAW:
        break;
    }
    return true;
}

bool event_router_handle_event(EventRouter *router, const InputEvent *event, GError **error) {
    bool succeeded = dispatch_event(router, event, error);
    /* At once, since the next event may be for the panel that this one opens. */
    tools_run_queued_commands(router->tools);
    return succeeded;
}

void event_router_update(EventRouter *router, double seconds) {
    bool can_turn = can_turn_view(router);
    AnalogSticks sticks = can_turn ? input_read_sticks(router->input) : (AnalogSticks){};
    router->session->input.stick_right = sticks.move.right;
    router->session->input.stick_forward = sticks.move.up;
    /* A quadratic response gives fine aim near the center. */
    turn_view(router, sticks.look.right * fabs(sticks.look.right) * STICK_TURN_SPEED * seconds,
              sticks.look.up * fabs(sticks.look.up) * STICK_PITCH_SPEED * seconds);
    input_capture_mouse(router->input,
                        can_turn && (!is_pointer_free(router) || router->is_right_dragging));
}
