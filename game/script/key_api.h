/* The `key` table, and the dispatch of key events to bound functions and passes. */
#pragma once

#include "script/bindings.h"
#include "script/fx/context.h"
#include "script/requests.h"
#include "script/sandbox/limits.h"

/* Every field is borrowed. */
typedef struct {
    Bindings *bindings;
    FxContext *fx;
    ScriptRequests *requests;
} KeyContext;

/* Sets the global `key`. Call it after fx_api_open. */
void key_api_open(lua_State *lua, KeyContext *context);
/* Runs the binding of exactly `chord`, and removes it if it fails. */
bool key_api_dispatch(const KeyContext *context, Sandbox *sandbox, SandboxBudget *budget,
                      KeyChord chord, bool is_down, GError **error);
