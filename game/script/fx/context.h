/* The state behind the `fx` and `sl` bindings. It needs no window, world or renderer. */
#pragma once

#include "effect_stack/pass_stack.h"

#include <lua.h>

/* Optional callbacks into the embedding program. Each receives `data`. */
typedef struct {
    void *data;
    /* Runs before a lookup of the preset `name`, and may define it. With `replaces_existing`, it
     * may also redefine it. */
    bool (*load_preset)(void *data, const char *name, bool replaces_existing, GError **error);
    void (*on_asset_loaded)(void *data, const ng_asset *asset);
    /* Follows fx.next_preset and fx.previous_preset. `name` is nullptr for no preset. */
    void (*on_preset_cycled)(void *data, const char *name);
} FxHost;

/* Set `stack` and `host`, and zero the other fields. */
typedef struct {
    Stack *stack;
    FxHost host;
    unsigned serial;       /* distinguishes its handles from those of earlier contexts */
    unsigned access_count; /* of fx_context_get calls */
    unsigned define_count; /* of fx.define calls */
    Pass *toggled_pass;    /* the first whose `enabled` changed since this was cleared */
} FxContext;

/* Makes `context` the one that the bindings in `lua` use. */
void fx_context_attach(FxContext *context, lua_State *lua);
/* Returns whether `context` was attached. It raises no error. */
bool fx_context_detach(FxContext *context, lua_State *lua);
/* Raises an error if no context is attached. */
FxContext *fx_context_get(lua_State *lua);
/* Returns the registry's light userdata at `key`, which is valid while a context is attached. */
void *fx_context_get_companion(lua_State *lua, const void *key);
void fx_context_set_pass_enabled(FxContext *context, Pass *pass, bool is_enabled);
