/* A sandbox's access to files: path search, the read policy, replay bundles and dependencies. */
#pragma once

#include "base/file_bundle.h"
#include "script/sandbox/origins.h"
#include "script/sandbox/read_policy.h"
#include "script/sandbox/state.h"

/* Bounds the memory that a script can use by probing or requiring many names. */
constexpr guint SANDBOX_MAX_FILE_COUNT = 4096;

/* Pushes and returns the path of `name`, searched beside the running script and then in assets/.
 * Raises an error if it is in neither, or if the read policy denies it. */
const char *sandbox_push_path(lua_State *lua, const char *name);

/* Adds to the read policy. `directories` is nullptr or null-terminated. */
void sandbox_allow_directories(Sandbox *sandbox, const char *const *directories);
ReadPolicy *sandbox_get_read_policy(Sandbox *sandbox);
/* Borrows a replay's files, or nullptr. They take precedence over the file system, scripts among
 * them run as SANDBOX_RECORDED, and sandbox_run_file reads only them and the shipped files. */
void sandbox_set_file_bundle(Sandbox *sandbox, const FileBundle *bundle);
/* Borrows `log`, and adds to it each script that is read afterward. */
void sandbox_set_script_log(Sandbox *sandbox, FileBundle *log);

/* Every path (char *) that the sandbox has read or probed, also after a failure. */
const GPtrArray *sandbox_get_dependencies(const Sandbox *sandbox);
void sandbox_add_dependency(Sandbox *sandbox, const char *path);

/* ---- Private to the sandbox ---- */

FileAccess *file_access_create(void);
void file_access_destroy(FileAccess *access);
OriginTable *file_access_get_origins(lua_State *lua);
bool file_access_is_bundled(lua_State *lua, const char *path);
/* Whether a replay is active, and `path` is neither bundled nor shipped. */
bool file_access_is_outside_replay(lua_State *lua, const char *path);
/* Free the result with g_free. */
char *file_access_read_script(lua_State *lua, const char *path, size_t *length, GError **error);
/* Pushes a copy of `text` and frees it, so that a Lua error cannot leak it. */
const char *file_access_push_string(lua_State *lua, char *text);

/* A search for one name in several directories. */
typedef struct {
    const Origin *origin;
    const char *name;
    int denial_index; /* the stack slot of the first denial's message; nil until then */
} FileSearch;

FileSearch file_search_begin(lua_State *lua, const char *name);
/* Pushes `directory`/`file`, and returns whether it exists and may be read. */
bool file_search_probe(lua_State *lua, const FileSearch *search, const char *directory,
                       const char *file);
void file_search_raise_denial(lua_State *lua, const FileSearch *search);
