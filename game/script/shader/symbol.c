/* Creates symbolic values, and reports the branches that a shader makes on them. */
#include "script/shader/symbol.h"

#include "script/sandbox/errors.h"

static Symbol *push_new_symbol(lua_State *lua, ng_expr expr, const ng_error *error,
                               int user_values) {
    if (expr.kind == NG_EXPR_FAILED)
        sandbox_raise_error(lua, "%s", error->message);
    Symbol *symbol = lua_newuserdatauv(lua, sizeof *symbol, user_values);
    *symbol = (Symbol){.expr = expr};
    lua_getiuservalue(lua, lua_upvalueindex(1), SYMBOL_METATABLE);
    lua_setmetatable(lua, -2);
    return symbol;
}

void symbol_push(lua_State *lua, ng_expr expr, const ng_error *error) {
    if (expr.kind == NG_EXPR_VECTOR && expr.size == 1 && !expr.parts[0].node)
        lua_pushnumber(lua, expr.parts[0].number);
    else
        push_new_symbol(lua, expr, error, 0);
}

void symbol_trace(lua_State *lua, TraceKind kind, const char *name, int operand_count) {
    Symbol *result = lua_touserdata(lua, -1);
    if (!result)
        return;
    TraceOperation operation = {kind, operand_count, name, {}};
    for (int i = 0; i < operand_count; i++) {
        const Symbol *operand = lua_touserdata(lua, i + 1);
        operation.operands[i] =
            (TraceOperand){operand ? operand->trace_id : 0, lua_tonumber(lua, i + 1)};
    }
    result->trace_id = trace_add(get_shader_recorder(lua)->trace, operation);
    if (!result->trace_id)
        sandbox_raise_error(lua,
                            "the scripts have reached the limit of %u shader operations in all",
                            TRACE_MAX_OPERATIONS);
}

Symbol *symbol_use(lua_State *lua, int index) {
    if (lua_type(lua, index) != LUA_TUSERDATA || !lua_getmetatable(lua, index))
        return nullptr;
    lua_getiuservalue(lua, lua_upvalueindex(1), SYMBOL_METATABLE);
    bool is_symbol = lua_rawequal(lua, -1, -2);
    lua_pop(lua, 2);
    Symbol *symbol = is_symbol ? lua_touserdata(lua, index) : nullptr;
    if (symbol)
        symbol->is_used = true;
    return symbol;
}

/* Lua treats any symbol as true without calling a metamethod, so a branch is detected only
 * afterwards. This adds the top of the stack to the list that symbols_check_branches examines. */
static void track_symbol(lua_State *lua) {
    lua_getiuservalue(lua, lua_upvalueindex(1), TRACKED_SYMBOLS);
    lua_pushvalue(lua, -2);
    lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
    lua_pop(lua, 1);
}

void symbol_push_result(lua_State *lua, ng_expr expr, const ng_error *error, const char *token) {
    symbol_push(lua, expr, error);
    Symbol *symbol = lua_touserdata(lua, -1);
    if (!symbol || !get_shader_recorder(lua)->effect)
        return;
    symbol->is_from_call = !token;
    branches_record_site(lua, token, &symbol->site);
    track_symbol(lua);
}

Symbol *symbol_push_condition(lua_State *lua, ng_expr expr, const ng_error *error,
                              const char *what) {
    Symbol *symbol = push_new_symbol(lua, expr, error, 1);
    lua_Debug caller;
    if (!get_shader_recorder(lua)->effect || !sandbox_find_script_frame(lua, &caller))
        return symbol;
    symbol->condition = what;
    symbol->line = caller.currentline;
    lua_pushstring(lua, sandbox_get_script_name(&caller));
    lua_setiuservalue(lua, -2, 1);
    track_symbol(lua);
    return symbol;
}

void symbols_reset_tracking(lua_State *lua) {
    lua_newtable(lua);
    lua_setiuservalue(lua, lua_upvalueindex(1), TRACKED_SYMBOLS);
}

static void reject_branch(lua_State *lua, int cache, const Symbol *symbol) {
    if (symbol->is_used && !symbol->is_from_call)
        return;
    const char *chunk_name = nullptr;
    int line = branches_find_test(lua, cache, &symbol->site, symbol->is_used, &chunk_name);
    if (line == 0)
        return;
    lua_pushfstring(lua,
                    "%s:%d: cannot branch on a symbolic value, since " NO_BRANCH_REASON
                    ": use sl.select(condition, a, b), with sl.eq for ==",
                    chunk_name, line);
    lua_error(lua);
}

void symbols_check_branches(lua_State *lua) {
    lua_newtable(lua);
    int cache = lua_gettop(lua);
    lua_getiuservalue(lua, lua_upvalueindex(1), TRACKED_SYMBOLS);
    for (int i = 1; lua_rawgeti(lua, -1, i) != LUA_TNIL; i++) {
        const Symbol *symbol = lua_touserdata(lua, -1);
        reject_branch(lua, cache, symbol);
        if (symbol->condition && !symbol->is_used) {
            lua_getiuservalue(lua, -1, 1);
            lua_pushfstring(lua,
                            "%s:%d: this %s is never used. Lua's if, and, or and == cannot branch "
                            "on a symbolic value, since " NO_BRANCH_REASON
                            ": use sl.select(condition, a, b)",
                            lua_tostring(lua, -1), symbol->line, symbol->condition);
            lua_error(lua);
        }
        lua_pop(lua, 1);
    }
    lua_pop(lua, 3);
}
