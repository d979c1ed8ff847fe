#include "script/sandbox/state.h"

#include <glib.h>

struct Sandbox {
    lua_State *lua;
    FileAccess *file_access;
};

Sandbox *sandbox_attach_state(lua_State *lua, FileAccess *file_access) {
    Sandbox *sandbox = g_memdup2(&(Sandbox){lua, file_access}, sizeof(Sandbox));
    *(Sandbox **)lua_getextraspace(lua) = sandbox;
    return sandbox;
}

lua_State *sandbox_get_lua(const Sandbox *sandbox) {
    return sandbox->lua;
}

Sandbox *sandbox_from_lua(lua_State *lua) {
    return *(Sandbox **)lua_getextraspace(lua);
}

FileAccess *sandbox_get_file_access(const Sandbox *sandbox) {
    return sandbox->file_access;
}
