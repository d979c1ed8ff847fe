/* Compiles and runs scripts, and implements `require`. */
#pragma once

#include "script/sandbox/origins.h"
#include "script/sandbox/state.h"

/* These are protected calls. A success leaves `result_count` values on the main stack. */
bool sandbox_run_file(Sandbox *sandbox, const char *path, int result_count, GError **error);
/* Errors identify `text` as `name`, and its paths are relative to the working directory. */
bool sandbox_run_text(Sandbox *sandbox, const char *name, const char *text, SandboxTrust trust,
                      int result_count, GError **error);

/* The frame's chunk name, valid for the sandbox's lifetime; nullptr for a chunk from `load`. */
const char *sandbox_intern_chunk_name(lua_State *lua, const lua_Debug *frame);
/* The latest source text with that name, or "" if it was too large to store. */
const char *sandbox_get_chunk_text(lua_State *lua, const char *chunk_name);

void loader_install_require(lua_State *lua);
void loader_clear_modules(lua_State *lua);
