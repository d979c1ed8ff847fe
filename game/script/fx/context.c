/* Associates an FxContext with a Lua state. */
#include "script/fx/context.h"

#include "effect_stack/pass_state.h"
#include "script/sandbox/errors.h"

#include <stdatomic.h>

static const char context_key = 0;

static void *get_registry_pointer(lua_State *lua, const void *key) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, key);
    void *pointer = lua_touserdata(lua, -1);
    lua_pop(lua, 1);
    return pointer;
}

void fx_context_attach(FxContext *context, lua_State *lua) {
    static atomic_uint next_serial;
    context->serial = atomic_fetch_add(&next_serial, 1);
    lua_pushlightuserdata(lua, context);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &context_key);
}

bool fx_context_detach(FxContext *context, lua_State *lua) {
    g_clear_pointer(&context->toggled_pass, pass_unref);
    if (get_registry_pointer(lua, &context_key) != context)
        return false;
    lua_pushnil(lua);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &context_key);
    return true;
}

FxContext *fx_context_get(lua_State *lua) {
    FxContext *context = get_registry_pointer(lua, &context_key);
    if (!context)
        sandbox_raise_error(lua, "fx, key and game need a running game: call test.start first");
    context->access_count++;
    return context;
}

void *fx_context_get_companion(lua_State *lua, const void *key) {
    fx_context_get(lua);
    return get_registry_pointer(lua, key);
}

void fx_context_set_pass_enabled(FxContext *context, Pass *pass, bool is_enabled) {
    if (!context->toggled_pass && pass->pipeline_pass &&
        is_enabled != pass_is_effectively_enabled(pass))
        context->toggled_pass = pass_ref(pass);
    pass_set_enabled(pass, is_enabled);
}
