/* The `game` table. */
#pragma once

#include "script/requests.h"
#include "world/state.h"

#include <lua.h>

/* What scripts read as game.NAME. */
typedef struct {
    WorldState world;
    bool is_over_image, is_calm;
} GameState;

typedef struct {
    GameState state;
    ScriptRequests requests;
    struct Hooks *hooks;
} GameContext;

/* Sets the global `game`. Call it after fx_api_open. */
void game_api_open(lua_State *lua, GameContext *context);
