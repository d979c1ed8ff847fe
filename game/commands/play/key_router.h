/* Sends each key or button to the help overlay, the panel, the menu or the game. */
#pragma once

#include "commands/play/keymap.h"
#include "commands/play/tools.h"

typedef struct {
    Session *session;
    Tools *tools;
    const Input *input;
    Keymap keymap;
    GHashTable *held_keys; /* owned: physical name -> the name that the session received */
} KeyRouter;

/* Follows changes of the keyboard layout and of the bindings. */
void key_router_update_keymap(KeyRouter *router);
bool key_router_handle_key(KeyRouter *router, const InputEvent *key, GError **error);
/* Bypasses the user interface. */
bool key_router_send_to_game(KeyRouter *router, const InputEvent *key, GError **error);
/* The world action that the key of this name is bound to, or -1. */
int key_router_find_action(const KeyRouter *router, const char *name);
