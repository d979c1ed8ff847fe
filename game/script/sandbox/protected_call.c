#include "script/sandbox/protected_call.h"

#include "script/sandbox/diagnostics.h"
#include "script/sandbox/file_access.h"

constexpr int MAX_NESTING_DEPTH = 8;

typedef struct {
    SandboxBody *body;
    void *context;
    int argument_count, result_count;
    SandboxBudget *budget;
} Call;

/* The registry keys of one thread for each nesting depth. A failed thread retains its stack, which
 * gives the line even of an error that runs no handler, such as an allocation failure. */
static const char thread_keys[MAX_NESTING_DEPTH] = {};

static lua_State *acquire_thread(lua_State *lua, const void *key) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, key);
    lua_State *thread = lua_tothread(lua, -1);
    lua_pop(lua, 1);
    return thread ? thread : limits_create_thread(lua, key);
}

static int run_body(lua_State *lua) {
    const Call *call = lua_touserdata(lua, -1);
    lua_pop(lua, 1);
    call->body(lua, call->context);
    return call->result_count;
}

static bool run_protected(Sandbox *sandbox, Call call, GError **error) {
    lua_State *lua = sandbox_get_lua(sandbox);
    int depth = limits_get_nesting_depth(lua);
    if (depth == MAX_NESTING_DEPTH) {
        lua_pop(lua, call.argument_count);
        return error_set(error, "callbacks are nested more than %d deep", MAX_NESTING_DEPTH);
    }
    lua_State *thread = acquire_thread(lua, &thread_keys[depth]);
    lua_pushcfunction(thread, run_body);
    lua_xmove(lua, thread, call.argument_count);
    lua_pushlightuserdata(thread, &call);
    g_autofree char *message = nullptr;
    int status = limits_resume_thread(thread, call.argument_count + 1, call.budget, &message);
    if (!message && status == LUA_OK) {
        lua_xmove(thread, lua, call.result_count);
        return true;
    }
    if (!message)
        message = diagnostics_format_error(thread, status, sandbox_get_dependencies(sandbox));
    /* Hooks stay disabled on a thread that failed inside one, so it cannot be reused. */
    lua_pushnil(lua);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &thread_keys[depth]);
    return error_set(error, "%s", message);
}

bool sandbox_call_protected(Sandbox *sandbox, SandboxBody *body, void *context, int argument_count,
                            GError **error) {
    return run_protected(sandbox, (Call){body, context, argument_count, 0, nullptr}, error);
}

bool sandbox_call_with_results(Sandbox *sandbox, SandboxBody *body, void *context, int result_count,
                               GError **error) {
    return run_protected(sandbox, (Call){body, context, 0, result_count, nullptr}, error);
}

bool sandbox_call_with_budget(Sandbox *sandbox, SandboxBudget *budget, SandboxBody *body,
                              void *context, GError **error) {
    return run_protected(sandbox, (Call){body, context, 0, 0, budget}, error);
}
