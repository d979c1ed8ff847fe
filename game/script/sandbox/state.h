/* The Sandbox handle, and its mapping to and from a lua_State. */
#pragma once

#include <lauxlib.h>

typedef struct Sandbox Sandbox;
typedef struct FileAccess FileAccess;

/* Borrows both arguments. Free the result with g_free. */
Sandbox *sandbox_attach_state(lua_State *lua, FileAccess *file_access);
/* The main thread, whose stack holds the arguments and results of protected calls. Code runs on
 * other Lua threads, so a C function must use its own lua_State, and lua_call. */
lua_State *sandbox_get_lua(const Sandbox *sandbox);
Sandbox *sandbox_from_lua(lua_State *lua);
FileAccess *sandbox_get_file_access(const Sandbox *sandbox);
