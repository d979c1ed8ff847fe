/* Exposes the library's shader functions to Lua, under the same names. */
#include "script/shader/sl.h"

#include "script/fx/arguments.h"
#include "script/fx/values.h"
#include "script/sandbox/errors.h"
#include "script/shader/symbol.h"

#include <string.h>

static bool is_comparison(const char *function) {
    static const char *const names[] = {"lt", "le", "gt", "ge", "eq", "ne", nullptr};
    return g_strv_contains(names, function);
}

/* In sl.eq(p.mode, "name"), replaces the choice name with its index. */
static void replace_choice_name(lua_State *lua, int name, int other) {
    const ShaderRecorder *recorder = get_shader_recorder(lua);
    const Symbol *symbol = symbol_use(lua, other);
    if (lua_type(lua, name) != LUA_TSTRING || !symbol || !symbol->choice || !recorder->effect ||
        symbol->recording_id != recorder->recording_id)
        return;
    const char *owner = recorder->effect->name;
    lua_pushnumber(lua, value_read(lua, name, owner, symbol->choice, VALUE_CLAMP).v[0]);
    lua_replace(lua, name);
}

static ng_expr read_argument(lua_State *lua, int index, const char *function) {
    if (lua_type(lua, index) == LUA_TNUMBER)
        return ng_expr_number(lua_tonumber(lua, index));
    const Symbol *symbol = symbol_use(lua, index);
    if (symbol)
        return symbol->expr;
    char what[64];
    if (g_ascii_isalpha(function[0]))
        g_snprintf(what, sizeof what, "argument %d of sl.%s", index, function);
    else
        g_snprintf(what, sizeof what, "the %s side of %s", index == 1 ? "left" : "right", function);
    if (lua_isboolean(lua, index))
        sandbox_raise_error(
            lua,
            "%s is a Lua boolean. == and ~= cannot see into a symbolic value: use sl.eq "
            "or sl.ne, and 1 or 0 for a constant",
            what);
    raise_type_error(lua, index, what, "a number or a vector from sl");
}

int sl_call(lua_State *lua, const char *function) {
    const ShaderRecorder *recorder = get_shader_recorder(lua);
    const int count = lua_gettop(lua);
    if (count > TRACE_MAX_OPERANDS)
        sandbox_raise_error(lua, "too many arguments for sl.%s", function);
    bool is_condition = is_comparison(function);
    for (int side = 1; is_condition && count == 2 && side <= 2; side++)
        replace_choice_name(lua, side, 3 - side);
    ng_expr arguments[TRACE_MAX_OPERANDS];
    for (int i = 0; i < count; i++)
        arguments[i] = read_argument(lua, i + 1, function);
    /* An expression built outside a shader counts toward the limits of only the shaders that use
     * it. */
    if (!recorder->effect)
        ng_graph_restart(recorder->graph);
    ng_error error;
    ng_expr result = ng_graph_call(recorder->graph, function, arguments, count, &error);
    if (is_condition)
        symbol_push_condition(lua, result, &error, "comparison");
    else
        symbol_push_result(lua, result, &error, g_ascii_isalpha(function[0]) ? nullptr : function);
    symbol_trace(lua, TRACE_CALL, function, count);
    return 1;
}

int sl_call_upvalue(lua_State *lua) {
    return sl_call(lua, lua_tostring(lua, lua_upvalueindex(2)));
}

static bool is_sl_member(const char *function) {
    return g_ascii_isalpha(function[0]) && strcmp(function, "uv") != 0;
}

static int raise_unknown_function(lua_State *lua) {
    Suggestion names = {.unknown_name = read_string(lua, 2, "a name in sl")};
    for (int i = 0; ng_graph_function(i); i++) {
        if (is_sl_member(ng_graph_function(i)))
            suggestion_add_candidate(&names, ng_graph_function(i));
    }
    sandbox_raise_unknown_name(lua, "sl function", &names);
}

static void push_member(lua_State *lua, const char *name) {
    static const char *const values[] = {"time", "delta", "size", nullptr};
    if (g_strv_contains(values, name)) {
        ng_error error;
        symbol_push(lua, ng_graph_call(get_shader_recorder(lua)->graph, name, nullptr, 0, &error),
                    &error);
        char expression[16];
        g_snprintf(expression, sizeof expression, "sl.%s", name);
        symbol_trace(lua, TRACE_INPUT, expression, 0);
        return;
    }
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_pushstring(lua, name);
    lua_pushcclosure(lua, sl_call_upvalue, 2);
}

void sl_open(lua_State *lua) {
    lua_newtable(lua);
    for (int i = 0; ng_graph_function(i); i++) {
        const char *name = ng_graph_function(i);
        if (is_sl_member(name)) {
            push_member(lua, name);
            lua_setfield(lua, -2, name);
        }
    }
    lua_newtable(lua);
    lua_pushcfunction(lua, raise_unknown_function);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
    lua_setglobal(lua, "sl");
}
