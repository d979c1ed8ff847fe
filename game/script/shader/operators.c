/* Metamethods of symbolic values: arithmetic operators, swizzles and unsupported operations. */
#include "script/shader/operators.h"

#include "script/sandbox/errors.h"
#include "script/shader/sl.h"
#include "script/shader/symbol.h"

static int negate_symbol(lua_State *lua) {
    lua_settop(lua, 1);
    lua_pushnumber(lua, -1);
    return sl_call(lua, "*");
}

static int reject_comparison(lua_State *lua) {
    sandbox_raise_error(lua,
                        "cannot branch on a symbolic value, since " NO_BRANCH_REASON
                        ": use sl.select(sl.%s(a, b), yes, no)",
                        lua_tostring(lua, lua_upvalueindex(2)));
}

static int swizzle_symbol(lua_State *lua) {
    ng_expr vector = symbol_use(lua, 1)->expr;
    if (lua_type(lua, 2) != LUA_TSTRING)
        sandbox_raise_error(lua, "bad swizzle: pick components by letter, as in v.x or c.rgb");
    ng_error error;
    const char *letters = lua_tostring(lua, 2);
    symbol_push_result(lua, ng_expr_swizzle(vector, letters, &error), &error, letters);
    symbol_trace(lua, TRACE_SWIZZLE, letters, 1);
    return 1;
}

static int reject_assignment(lua_State *lua) {
    sandbox_raise_error(lua, "cannot assign to a component: make a new vector, as in "
                             "c = sl.vec3(red, c.g, c.b)");
}

static int format_symbol(lua_State *lua) {
    const Symbol *symbol = lua_touserdata(lua, 1);
    lua_pushfstring(lua, "symbolic %s", ng_expr_type(symbol->expr));
    return 1;
}

void operators_open(lua_State *lua) {
    static const struct {
        const char *event;
        lua_CFunction function;
        const char *argument;
    } events[] = {
        {"__add", sl_call_upvalue, "+"},        {"__sub", sl_call_upvalue, "-"},
        {"__mul", sl_call_upvalue, "*"},        {"__div", sl_call_upvalue, "/"},
        {"__idiv", sl_call_upvalue, "//"},      {"__mod", sl_call_upvalue, "%"},
        {"__pow", sl_call_upvalue, "^"},        {"__lt", reject_comparison, "lt"},
        {"__le", reject_comparison, "le"},      {"__eq", reject_comparison, "eq"},
        {"__unm", negate_symbol, nullptr},      {"__index", swizzle_symbol, nullptr},
        {"__tostring", format_symbol, nullptr}, {"__newindex", reject_assignment, nullptr},
    };
    lua_newtable(lua);
    for (size_t i = 0; i < G_N_ELEMENTS(events); i++) {
        lua_pushvalue(lua, lua_upvalueindex(1));
        lua_pushstring(lua, events[i].argument);
        lua_pushcclosure(lua, events[i].function, 2);
        lua_setfield(lua, -2, events[i].event);
    }
    /* Lua's own errors use __name, for example when math.sin receives a symbol. */
    lua_pushliteral(lua, "symbolic");
    lua_setfield(lua, -2, "__name");
    lua_pushliteral(lua, "symbol");
    lua_setfield(lua, -2, "__metatable");
    lua_setiuservalue(lua, lua_upvalueindex(1), SYMBOL_METATABLE);
}
