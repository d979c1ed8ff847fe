/* Creates and validates pass handles. */
#include "script/fx/handles.h"

#include "effect_stack/pass_state.h"
#include "effect_stack/stack_components.h"
#include "script/fx/context.h"
#include "script/sandbox/errors.h"
#include "script/sandbox/weak_tables.h"

/* The registry key of a weak table that maps each pass to its handle. */
#define HANDLE_TABLE "nightglass.handles"

typedef struct {
    Pass *pass;
    unsigned context_serial;
} Handle;

static int collect_handle(lua_State *lua) {
    Handle *handle = lua_touserdata(lua, 1);
    g_clear_pointer(&handle->pass, pass_unref);
    return 0;
}

/* `padding` makes the size of the pass count against Lua's memory limit. */
static Handle *push_empty_handle(lua_State *lua, const char *kind, size_t padding) {
    unsigned serial = fx_context_get(lua)->serial;
    Handle *handle = lua_newuserdatauv(lua, sizeof(Handle) + padding, 1);
    *handle = (Handle){.context_serial = serial};
    luaL_setmetatable(lua, kind);
    return handle;
}

static void register_handle(lua_State *lua, const Pass *pass) {
    lua_getfield(lua, LUA_REGISTRYINDEX, HANDLE_TABLE);
    lua_pushvalue(lua, -2);
    lua_rawsetp(lua, -2, pass);
    lua_pop(lua, 1);
}

void handle_push(lua_State *lua, Pass *pass) {
    if (pass->original && pass->original->effect == pass->effect)
        pass = pass->original;
    lua_getfield(lua, LUA_REGISTRYINDEX, HANDLE_TABLE);
    int type = lua_rawgetp(lua, -1, pass);
    lua_remove(lua, -2);
    if (type != LUA_TNIL)
        return;
    lua_pop(lua, 1);
    Handle *handle = push_empty_handle(lua, PASS_KIND, pass_get_size(pass->effect));
    handle->pass = pass_ref(pass);
    register_handle(lua, pass);
}

Pass *handle_push_new(lua_State *lua, const ng_effect *effect, const Pass *prototype) {
    Handle *handle = push_empty_handle(lua, PASS_KIND, pass_get_size(effect));
    handle->pass = prototype ? pass_copy(prototype)
                             : pass_create(stack_get_effects(fx_context_get(lua)->stack), effect);
    register_handle(lua, handle->pass);
    return handle->pass;
}

Pass *handle_check(lua_State *lua, int index, const char *kind) {
    const Handle *handle = luaL_testudata(lua, index, kind);
    if (!handle)
        sandbox_raise_error(lua,
                            "expected a %s, got %s (call a method with ':', as in pass:toggle())",
                            kind, luaL_typename(lua, index));
    if (!handle->pass || handle->context_serial != fx_context_get(lua)->serial)
        sandbox_raise_error(lua, "this pass is from before the last test.start");
    return handle->pass;
}

Pass *handle_test(lua_State *lua, int index) {
    return luaL_testudata(lua, index, PASS_KIND) ? handle_check(lua, index, PASS_KIND) : nullptr;
}

void handle_push_scale(lua_State *lua, int handle) {
    Pass *pass = handle_check(lua, handle, PASS_KIND);
    if (lua_getiuservalue(lua, handle, 1) != LUA_TNIL)
        return;
    lua_pop(lua, 1);
    Handle *scale = push_empty_handle(lua, SCALE_KIND, 0);
    scale->pass = pass_ref(pass);
    lua_pushvalue(lua, handle);
    lua_setiuservalue(lua, -2, 1);
    lua_pushvalue(lua, -1);
    lua_setiuservalue(lua, handle, 1);
}

void handles_open(lua_State *lua) {
    static const char *const kinds[] = {PASS_KIND, SCALE_KIND};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        luaL_newmetatable(lua, kinds[i]);
        lua_pushcfunction(lua, collect_handle);
        lua_setfield(lua, -2, "__gc");
    }
    luaL_newmetatable(lua, HANDLE_TABLE);
    weak_tables_set_mode(lua, "v");
    lua_pop(lua, (int)G_N_ELEMENTS(kinds) + 1);
}
