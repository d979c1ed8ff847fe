/* Constructors, fields and methods of pass handles. A handle accesses the pass's override while it
 * has one. */
#include "script/fx/pass_api.h"

#include "effect_stack/pass_list.h"
#include "effect_stack/preset_registry.h"
#include "effect_stack/stack_components.h"
#include "script/fx/arguments.h"
#include "script/fx/context.h"
#include "script/fx/handles.h"
#include "script/sandbox/errors.h"
#include "script/sandbox/iteration_order.h"

#include <string.h>

static PassList *get_pass_list(lua_State *lua) {
    return stack_get_pass_list(fx_context_get(lua)->stack);
}

/* Returns the pass at `index`, or its override. */
static Pass *check_effective_pass(lua_State *lua, int index) {
    return pass_resolve_override(handle_check(lua, index, PASS_KIND), PASS_ENABLED);
}

static int check_param(lua_State *lua, const Pass *pass, int index) {
    if (lua_type(lua, index) != LUA_TSTRING)
        sandbox_raise_error(lua, "%s's values need names, as in { mix = 0.5 }", pass->effect->name);
    Suggestion names = {.unknown_name = lua_tostring(lua, index)};
    int param = 0;
    if (pass_find_param(pass, names.unknown_name, &param))
        return param;
    for (param = pass->effect->param_count - 1; param >= PASS_FIRST_PARAM; param--)
        suggestion_add_candidate(&names, pass_get_param(pass, param)->name);
    suggestion_add_candidate(&names, "name");
    sandbox_raise_unknown_name(lua, lua_pushfstring(lua, "%s parameter", pass->effect->name),
                               &names);
}

/* Assigns the field whose key and value are on top of the Lua stack. */
static void set_field(lua_State *lua, Pass *pass, ValueRange range) {
    if (is_string_equal(lua, -2, "name")) {
        g_strlcpy(pass->name, read_name(lua, -1, "a pass's name"), sizeof pass->name);
        pass->is_named = true;
        return;
    }
    if (is_string_equal(lua, -2, "dormant") && !pass->pipeline_pass &&
        ng_effect_find_param(pass->effect, "dormant") < 0) {
        pass->is_dormant = lua_toboolean(lua, -1);
        return;
    }
    if (is_string_equal(lua, -2, "occurrence") && !pass->pipeline_pass &&
        ng_effect_find_param(pass->effect, "occurrence") < 0) {
        double occurrence = read_number(lua, -1, "occurrence");
        pass->occurrence = (int)CLAMP(occurrence, 0, NG_MAX_PASSES);
        return;
    }
    int param = check_param(lua, pass, -2);
    ng_value value = value_read(lua, -1, pass->effect->name, pass_get_param(pass, param), range);
    GError *error = nullptr;
    if (param == PASS_ENABLED)
        fx_context_set_pass_enabled(fx_context_get(lua), pass, value.v[0] != 0);
    else if (!pass_set_value(pass_resolve_override(pass, param), param, value, &error))
        sandbox_raise_gerror(lua, error);
}

void pass_read_fields(lua_State *lua, Pass *pass, int table, int skip_count, ValueRange range) {
    luaL_checktype(lua, table, LUA_TTABLE);
    for (TableIterator fields = table_iterator_begin(lua, table, skip_count);
         table_iterator_next(lua, &fields);)
        set_field(lua, pass, range);
}

Pass *pass_push_default(lua_State *lua, int index) {
    const ng_pipeline *pipeline = stack_get_pipeline(fx_context_get(lua)->stack);
    Suggestion names = {.unknown_name = read_string(lua, index, "the effect's name")};
    const ng_effect *effect = ng_pipeline_find_effect(pipeline, names.unknown_name);
    if (effect)
        return handle_push_new(lua, effect, nullptr);
    if (preset_registry_find(stack_get_presets(fx_context_get(lua)->stack), names.unknown_name,
                             nullptr))
        sandbox_raise_error(lua, "'%s' is a preset, not an effect: use fx.use or fx.add_preset",
                            names.unknown_name);
    for (int i = 0; i < ng_pipeline_effect_count(pipeline); i++)
        suggestion_add_candidate(&names, ng_pipeline_effect(pipeline, i)->name);
    sandbox_raise_unknown_name(lua, "effect", &names);
}

Pass *pass_push_from_entry(lua_State *lua, int entry) {
    entry = lua_absindex(lua, entry);
    if (!lua_istable(lua, entry))
        raise_type_error(lua, entry, "a pass", "a table such as { \"blur\", sigma = 2 }");
    lua_rawgeti(lua, entry, 1);
    Pass *pass = pass_push_default(lua, -1);
    lua_remove(lua, -2);
    pass_read_fields(lua, pass, entry, 1, VALUE_REJECT_OUT_OF_RANGE);
    return pass;
}

static int check_numeric_param(lua_State *lua, const Pass *pass, int index) {
    int param = check_param(lua, pass, index);
    const ng_param *descriptor = pass_get_param(pass, param);
    if (!param_is_numeric(descriptor))
        sandbox_raise_error(
            lua, "%s.%s is a %s; only numbers, colors and pairs can be tweened or scaled",
            pass->effect->name, descriptor->name, ng_type_name(descriptor->type));
    return param;
}

/* Clamped so that no product of factors and values is NaN. */
static ng_value read_factor(lua_State *lua, int index) {
    constexpr double limit = 1e9;
    double factor = read_number(lua, index, "a scale");
    return value_from_number(CLAMP(factor, -limit, limit));
}

/* pass:tween(values, seconds, easing) and pass.scale:tween. */
static int tween_fields(lua_State *lua, const char *kind) {
    Pass *pass = handle_check(lua, 1, kind);
    luaL_checktype(lua, 2, LUA_TTABLE);
    read_number(lua, 3, "a tween's time in seconds");
    double seconds = read_seconds(lua, 3, 0);
    const char *easing_name =
        lua_isnoneornil(lua, 4) ? "linear" : read_string(lua, 4, "the easing");
    Easing easing = check_option(lua, easing_name, "easing", easing_names);
    for (TableIterator fields = table_iterator_begin(lua, 2, 0);
         table_iterator_next(lua, &fields);) {
        int param = check_numeric_param(lua, pass, -2);
        if (strcmp(kind, SCALE_KIND) == 0)
            tween_start(&pass_get_param_state(pass, param)->scale, read_factor(lua, -1), seconds,
                        easing);
        else
            tween_start(
                &pass_get_param_state(pass_resolve_override(pass, param), param)->value,
                value_read(lua, -1, pass->effect->name, pass_get_param(pass, param), VALUE_CLAMP),
                seconds, easing);
    }
    lua_settop(lua, 1);
    return 1;
}

static int method_tween(lua_State *lua) {
    return tween_fields(lua, PASS_KIND);
}

static int method_set(lua_State *lua) {
    pass_read_fields(lua, handle_check(lua, 1, PASS_KIND), 2, 0, VALUE_CLAMP);
    lua_settop(lua, 1);
    return 1;
}

static int method_toggle(lua_State *lua) {
    Pass *pass = handle_check(lua, 1, PASS_KIND);
    fx_context_set_pass_enabled(fx_context_get(lua), pass, !pass_is_effectively_enabled(pass));
    lua_pushboolean(lua, pass_is_effectively_enabled(pass));
    return 1;
}

static int check_index(lua_State *lua, int argument) {
    Pass *pass = check_effective_pass(lua, argument);
    int index = pass_list_get_index(get_pass_list(lua), pass);
    if (index < 0)
        sandbox_raise_error(lua, "the pass '%s' is not in the stack", pass->name);
    return index;
}

static int move_pass(lua_State *lua, int index) {
    Pass *pass = check_effective_pass(lua, 1);
    pass_list_move(get_pass_list(lua), pass, index);
    lua_settop(lua, 1);
    return 1;
}

static int method_move(lua_State *lua) {
    handle_check(lua, 1, PASS_KIND);
    lua_Integer lua_index = luaL_checkinteger(lua, 2);
    return move_pass(lua, (int)CLAMP(lua_index, 1, NG_MAX_PASSES) - 1);
}

static int method_move_before(lua_State *lua) {
    int index = check_index(lua, 1);
    int other_index = check_index(lua, 2);
    return move_pass(lua, other_index - (index < other_index));
}

static int method_move_after(lua_State *lua) {
    int index = check_index(lua, 1);
    int other_index = check_index(lua, 2);
    return move_pass(lua, other_index + (index > other_index));
}

static int method_remove(lua_State *lua) {
    Pass *pass = handle_check(lua, 1, PASS_KIND);
    pass_list_remove(get_pass_list(lua), pass);
    return 0;
}

static int method_reset(lua_State *lua) {
    Pass *pass = check_effective_pass(lua, 1);
    if (pass->pipeline_pass)
        ng_pass_reset(pass->pipeline_pass);
    return 0;
}

static const luaL_Reg methods[] = {
    {"tween", method_tween},
    {"set", method_set},
    {"toggle", method_toggle},
    {"move", method_move},
    {"move_before", method_move_before},
    {"move_after", method_move_after},
    {"remove", method_remove},
    {"reset", method_reset},
};

/* Pushes the method or built-in field that argument 2 names, if there is one. */
static bool push_member(lua_State *lua, Pass *pass) {
    int top = lua_gettop(lua);
    for (size_t i = 0; i < G_N_ELEMENTS(methods); i++)
        if (is_string_equal(lua, 2, methods[i].name))
            lua_pushcfunction(lua, methods[i].func);
    if (is_string_equal(lua, 2, "name")) {
        lua_pushstring(lua, pass->name);
    } else if (is_string_equal(lua, 2, "effect")) {
        lua_pushstring(lua, pass->effect->name);
    } else if (is_string_equal(lua, 2, "scale")) {
        handle_push_scale(lua, 1);
    } else if (is_string_equal(lua, 2, "index")) {
        int index =
            pass_list_get_index(get_pass_list(lua), pass_resolve_override(pass, PASS_ENABLED));
        if (index < 0)
            lua_pushnil(lua);
        else
            lua_pushinteger(lua, index + 1);
    }
    return lua_gettop(lua) > top;
}

/* A parameter takes precedence over a method or built-in field with the same name. */
static int pass_index(lua_State *lua) {
    Pass *pass = handle_check(lua, 1, PASS_KIND);
    int param = 0;
    if (lua_type(lua, 2) != LUA_TSTRING || !pass_find_param(pass, lua_tostring(lua, 2), &param)) {
        if (push_member(lua, pass))
            return 1;
        param = check_param(lua, pass, 2);
    }
    value_push(lua, pass_get_param(pass, param),
               pass_get_value(pass_resolve_override(pass, param), param));
    return 1;
}

static int pass_newindex(lua_State *lua) {
    set_field(lua, handle_check(lua, 1, PASS_KIND), VALUE_CLAMP);
    return 0;
}

static int pass_tostring(lua_State *lua) {
    const Pass *pass = handle_check(lua, 1, PASS_KIND);
    lua_pushfstring(lua, "pass '%s' (%s)", pass->name, pass->effect->name);
    return 1;
}

static int scale_tween(lua_State *lua) {
    return tween_fields(lua, SCALE_KIND);
}

static int scale_index(lua_State *lua) {
    const Pass *pass = handle_check(lua, 1, SCALE_KIND);
    if (is_string_equal(lua, 2, "tween"))
        lua_pushcfunction(lua, scale_tween);
    else
        lua_pushnumber(
            lua, pass_get_param_state(pass, check_numeric_param(lua, pass, 2))->scale.current.v[0]);
    return 1;
}

static int scale_newindex(lua_State *lua) {
    const Pass *pass = handle_check(lua, 1, SCALE_KIND);
    int param = check_numeric_param(lua, pass, 2);
    pass_get_param_state(pass, param)->scale = tween_make_constant(read_factor(lua, 3));
    return 0;
}

void pass_api_open(lua_State *lua) {
    static const luaL_Reg pass_metamethods[] = {{"__index", pass_index},
                                                {"__newindex", pass_newindex},
                                                {"__tostring", pass_tostring},
                                                {nullptr, nullptr}};
    static const luaL_Reg scale_metamethods[] = {
        {"__index", scale_index}, {"__newindex", scale_newindex}, {nullptr, nullptr}};
    handles_open(lua);
    luaL_getmetatable(lua, PASS_KIND);
    luaL_setfuncs(lua, pass_metamethods, 0);
    luaL_getmetatable(lua, SCALE_KIND);
    luaL_setfuncs(lua, scale_metamethods, 0);
    lua_pop(lua, 2);
}
