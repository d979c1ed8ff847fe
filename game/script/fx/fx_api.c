/* fx.add, and the functions that look up passes and effects. */
#include "script/fx/fx_api.h"

#include "effect_stack/pass_list.h"
#include "effect_stack/stack_components.h"
#include "script/fx/arguments.h"
#include "script/fx/handles.h"
#include "script/fx/pass_api.h"
#include "script/fx/preset_api.h"
#include "script/sandbox/errors.h"

static int fx_add(lua_State *lua) {
    lua_settop(lua, 2);
    Pass *pass = lua_istable(lua, 1) ? pass_push_from_entry(lua, 1) : pass_push_default(lua, 1);
    if (!lua_isnil(lua, 2))
        pass_read_fields(lua, pass, 2, 0, VALUE_REJECT_OUT_OF_RANGE);
    GError *error = nullptr;
    if (!pass_list_append(stack_get_pass_list(fx_context_get(lua)->stack), pass, &error))
        sandbox_raise_gerror(lua, error);
    return 1;
}

/* Scripts can still find a base pass that the current preset excludes. */
static Pass *find_pass(const Stack *stack, const char *name) {
    Pass *visible = stack_find_pass(stack, name);
    FOR_EACH (Pass, pass, stack_get_pass_list(stack)->passes)
        if (!visible && !pass->instance && g_str_equal(pass->name, name))
            return pass;
    return visible;
}

static int fx_find(lua_State *lua) {
    Pass *pass = find_pass(fx_context_get(lua)->stack, read_string(lua, 1, "the pass's name"));
    if (pass)
        handle_push(lua, pass);
    else
        lua_pushnil(lua);
    return 1;
}

static int fx_get(lua_State *lua) {
    fx_find(lua);
    if (!lua_isnil(lua, -1))
        return 1;
    const Stack *stack = fx_context_get(lua)->stack;
    Suggestion names = {.unknown_name = lua_tostring(lua, 1)};
    for (int i = 0, count = stack_count_passes(stack); i < count; i++)
        suggestion_add_candidate(&names, stack_get_pass(stack, i)->name);
    sandbox_raise_unknown_name(lua, "pass", &names);
}

static int fx_passes(lua_State *lua) {
    const Stack *stack = fx_context_get(lua)->stack;
    int count = stack_count_passes(stack);
    lua_createtable(lua, count, 0);
    for (int i = 0; i < count; i++) {
        handle_push(lua, stack_get_pass(stack, i));
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

static int fx_effects(lua_State *lua) {
    const ng_pipeline *pipeline = stack_get_pipeline(fx_context_get(lua)->stack);
    lua_newtable(lua);
    for (int i = 0; i < ng_pipeline_effect_count(pipeline); i++) {
        lua_pushstring(lua, ng_pipeline_effect(pipeline, i)->name);
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

static int fx_scale(lua_State *lua) {
    handle_push_scale(lua, 1);
    return 1;
}

void fx_api_open(lua_State *lua, FxContext *context) {
    static const luaL_Reg functions[] = {
        {"add", fx_add},         {"get", fx_get},     {"find", fx_find}, {"passes", fx_passes},
        {"effects", fx_effects}, {"scale", fx_scale}, {nullptr, nullptr}};
    fx_context_attach(context, lua);
    pass_api_open(lua);
    luaL_newlib(lua, functions);
    preset_api_open(lua);
    lua_setglobal(lua, "fx");
}
