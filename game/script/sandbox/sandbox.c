#include "script/sandbox/sandbox.h"

#include "script/sandbox/file_access.h"
#include "script/sandbox/iteration_order.h"
#include "script/sandbox/libraries.h"
#include "script/sandbox/loader.h"
#include "script/sandbox/protected_call.h"
#include "script/sandbox/weak_tables.h"

Sandbox *sandbox_create(uint64_t seed) {
    lua_State *lua = limits_create_lua();
    Sandbox *sandbox = sandbox_attach_state(lua, file_access_create());
    weak_tables_reserve(lua);
    base_library_open(lua);
    string_library_open(lua);
    table_library_open(lua);
    iteration_order_install(lua);
    math_library_open(lua, seed);
    loader_install_require(lua);
    return sandbox;
}

void sandbox_destroy(Sandbox *sandbox) {
    if (!sandbox)
        return;
    limits_close_lua(sandbox_get_lua(sandbox));
    file_access_destroy(sandbox_get_file_access(sandbox));
    g_free(sandbox);
}

static void reset_state(lua_State *lua, void *seed) {
    math_library_set_seed(lua, *(const uint64_t *)seed);
    loader_clear_modules(lua);
}

void sandbox_reset(Sandbox *sandbox, uint64_t seed) {
    sandbox_call_protected(sandbox, reset_state, &seed, 0, nullptr);
}
