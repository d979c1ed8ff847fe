#include "commands/play/key_router.h"

#define IS_ONE_OF(name, ...) g_strv_contains((const char *const[]){__VA_ARGS__, nullptr}, name)

int key_router_find_action(const KeyRouter *router, const char *name) {
    const BindingInfo *binding =
        bindings_find_by_key_name(session_get_bindings(router->session), name);
    return binding && binding->action ? action_find(binding->action) : -1;
}

void key_router_update_keymap(KeyRouter *router) {
    router->keymap =
        keymap_create(input_get_layout(router->input), session_get_bindings(router->session));
}

static const char *translate_key(const KeyRouter *router, const InputEvent *key) {
    bool is_character = keyboard_layout_find_position(key->name) >= 0;
    return keymap_translate(&router->keymap, is_character ? key->physical_name : key->name,
                            (key->ctrl ? KEY_CTRL : 0) | (key->alt ? KEY_ALT : 0));
}

/* A release uses the name of its press, since the layout may have changed in between. */
bool key_router_send_to_game(KeyRouter *router, const InputEvent *key, GError **error) {
    const char *name = key->is_down ? translate_key(router, key)
                                    : g_hash_table_lookup(router->held_keys, key->physical_name);
    if (key->is_down)
        g_hash_table_insert(router->held_keys, (char *)key->physical_name, (char *)name);
    else if (!g_hash_table_remove(router->held_keys, key->physical_name))
        return true;
    return simulation_handle_key(&router->session->simulation, name, key->is_down, error);
}

static bool find_menu_input(const KeyRouter *router, const InputEvent *key, MenuInputKind *kind) {
    int action = key_router_find_action(router, key->physical_name);
    if (action == ACTION_FORWARD || IS_ONE_OF(key->name, "Up", "PadUp", "StickUp"))
        *kind = MENU_UP;
    else if (action == ACTION_BACK || IS_ONE_OF(key->name, "Down", "PadDown", "StickDown"))
        *kind = MENU_DOWN;
    else if (action == ACTION_LEFT || IS_ONE_OF(key->name, "Left", "PadLeft", "StickLeft"))
        *kind = MENU_LEFT;
    else if (action == ACTION_RIGHT || IS_ONE_OF(key->name, "Right", "PadRight", "StickRight"))
        *kind = MENU_RIGHT;
    else if (IS_ONE_OF(key->name, "Enter", "Space", "PadA"))
        *kind = MENU_ACCEPT;
    else if (IS_ONE_OF(key->name, "Esc", "PadB", "PadStart"))
        *kind = MENU_BACK;
    else
        return false;
    return true;
}

/* Of the world's actions, only the vision tools work under a menu or the help overlay. */
static bool is_blocked_by_overlay(const KeyRouter *router, const InputEvent *key) {
    int action = key_router_find_action(router, translate_key(router, key));
    return action >= 0 && action < ACTION_TORCH;
}

/* Returns whether the user interface consumed the key. */
static bool send_to_interface(KeyRouter *router, const InputEvent *key) {
    Tools *tools = router->tools;
    if (tools->is_active[UI_COMMAND_HELP] && IS_ONE_OF(key->name, "Esc", "PadB", "PadStart")) {
        tools_run_command(tools, UI_COMMAND_HELP);
        return true;
    }
    if (tools->is_active[UI_COMMAND_HELP])
        return is_blocked_by_overlay(router, key);
    if (tools->is_active[UI_COMMAND_PANEL] && key->device == DEVICE_KEYBOARD)
        return !(key->alt && g_str_equal(key->name, "Enter")) &&
               panel_handle_key(tools->panel, key->name,
                                (key->ctrl ? KEY_CTRL : 0) | (key->shift ? KEY_SHIFT : 0));
    if (!tools_is_menu_visible(tools))
        return false;
    MenuInputKind kind;
    if (key->alt || !find_menu_input(router, key, &kind))
        return is_blocked_by_overlay(router, key);
    game_flow_handle_menu_input(tools->flow, (MenuInput){.kind = kind});
    return true;
}

bool key_router_handle_key(KeyRouter *router, const InputEvent *key, GError **error) {
    if (!key->is_down)
        return key_router_send_to_game(router, key, error);
    key_router_update_keymap(router);
    /* Key repeat may scroll a list or move a slider, but never confirms, removes or toggles. */
    if (key->is_repeat && (g_hash_table_contains(router->held_keys, key->physical_name) ||
                           IS_ONE_OF(key->name, "Enter", "Space", "Esc", "Delete")))
        return true;
    return send_to_interface(router, key) || key->is_repeat ||
           key_router_send_to_game(router, key, error);
}
