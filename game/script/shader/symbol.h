/* Symbolic values, with which a Lua shader function builds an expression graph. Every function
 * here requires the running C closure to have the ShaderRecorder as its first upvalue. */
#pragma once

#include "nightglass_shader.h"
#include "script/shader/branches.h"
#include "script/shader/trace.h"

/* A userdata, one for each FxContext. */
typedef struct {
    ng_graph *graph;
    ShaderTrace *trace;
    unsigned context_serial;
    const ng_effect *effect; /* whose shader function is running, or nullptr */
    unsigned recording_id;   /* increases when a shader function starts */
    int effect_count;
    size_t effect_bytes;
} ShaderRecorder;

/* The indices of its user values. */
enum { SYMBOL_METATABLE = 1, TRACKED_SYMBOLS, RECORDER_USER_VALUE_COUNT = TRACKED_SYMBOLS };

typedef struct {
    ng_expr expr;
    int trace_id;
    const ng_param *choice; /* for a choice parameter; valid only during recording_id */
    unsigned recording_id;
    const char *condition; /* its description, if leaving it unused is an error */
    int line;              /* where a condition was created; its user value is the file name */
    bool is_used;
    bool is_from_call; /* false for an operator or a field, of which one line can have many */
    SymbolSite site;
} Symbol;

#define NO_BRANCH_REASON "a shader's function runs once, before its values are known"

static inline ShaderRecorder *get_shader_recorder(lua_State *lua) {
    return lua_touserdata(lua, lua_upvalueindex(1));
}

/* Raises `error` if `expr` failed. A constant float is pushed as a Lua number. */
void symbol_push(lua_State *lua, ng_expr expr, const ng_error *error);
/* As symbol_push, for the result of `token`: an operator, a field, or nullptr for a call. */
void symbol_push_result(lua_State *lua, ng_expr expr, const ng_error *error, const char *token);
/* For a value that a script could mistake for a Lua boolean. `what` must be a string literal. */
Symbol *symbol_push_condition(lua_State *lua, ng_expr expr, const ng_error *error,
                              const char *what);
/* Traces the operation that produced the top of the stack, unless that is a Lua number. Its
 * operands are the `operand_count` values from index 1. */
void symbol_trace(lua_State *lua, TraceKind kind, const char *name, int operand_count);
/* Marks the symbol at `index` as used and returns it, or returns nullptr for any other value. */
Symbol *symbol_use(lua_State *lua, int index);
/* Call this before a shader function runs. */
void symbols_reset_tracking(lua_State *lua);
/* Raises an error at the first unused condition, or the first branch on a symbol. */
void symbols_check_branches(lua_State *lua);
