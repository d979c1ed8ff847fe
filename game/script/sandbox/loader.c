#include "script/sandbox/loader.h"

#include "base/paths.h"
#include "script/sandbox/errors.h"
#include "script/sandbox/file_access.h"
#include "script/sandbox/protected_call.h"

/* A registry table from a script's absolute path to its result, or to false while it runs. */
static const char MODULE_CACHE[] = "nightglass.modules";

typedef struct {
    Origin *origin;
    const char *text; /* nullptr for a file */
    int result_count;
} Chunk;

static void push_compiled_file(lua_State *lua, Origin *origin) {
    const char *chunk_name = lua_pushfstring(lua, "@%s", origin->name);
    GError *error = nullptr;
    size_t length = 0;
    char *text = file_access_read_script(lua, origin->name, &length, &error);
    if (!text)
        sandbox_raise_gerror(lua, error);
    bool is_bytecode = text[0] == LUA_SIGNATURE[0];
    size_t shebang = g_str_has_prefix(text, "#!") ? strcspn(text, "\r\n") : 0;
    int status = limits_compile_text(lua, text + shebang, length - shebang, chunk_name);
    if (status == LUA_OK)
        origin_add_text(file_access_get_origins(lua), lua, origin, text + shebang,
                        length - shebang);
    g_free(text);
    if (is_bytecode)
        sandbox_raise_error(lua, "%s:1: this is a binary chunk (bytecode); scripts must be text",
                            origin->name);
    if (status != LUA_OK)
        lua_error(lua);
    lua_remove(lua, -2);
}

/* Pushes the cache entry of `path`, and returns its type. */
static int push_module(lua_State *lua, const char *path) {
    lua_getfield(lua, LUA_REGISTRYINDEX, MODULE_CACHE);
    file_access_push_string(lua, g_canonicalize_filename(path, nullptr));
    lua_rawget(lua, -2);
    lua_remove(lua, -2);
    return lua_type(lua, -1);
}

/* Pops a value into the cache entry of `path`. */
static void set_module(lua_State *lua, const char *path) {
    lua_getfield(lua, LUA_REGISTRYINDEX, MODULE_CACHE);
    file_access_push_string(lua, g_canonicalize_filename(path, nullptr));
    lua_rotate(lua, -3, -1);
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
}

/* Calls the compiled file below its arguments on the stack, and caches its first result. */
static void call_module(lua_State *lua, const char *path, int argument_count, int result_count) {
    lua_pushboolean(lua, false);
    set_module(lua, path);
    lua_call(lua, argument_count, result_count);
    if (lua_toboolean(lua, -result_count))
        lua_pushvalue(lua, -result_count);
    else
        lua_pushboolean(lua, true);
    set_module(lua, path);
}

static void run_file(lua_State *lua, void *context) {
    const Chunk *chunk = context;
    push_compiled_file(lua, chunk->origin);
    call_module(lua, chunk->origin->name, 0, MAX(chunk->result_count, 1));
}

static void run_text(lua_State *lua, void *context) {
    const Chunk *chunk = context;
    const char *name = chunk->origin->name;
    size_t length = strlen(chunk->text);
    if (chunk->text[0] == LUA_SIGNATURE[0])
        sandbox_raise_error(lua, "%s:1: this is a binary chunk; scripts must be text", name);
    if (limits_compile_text(lua, chunk->text, length, lua_pushfstring(lua, "@%s", name)) != LUA_OK)
        lua_error(lua);
    origin_add_text(file_access_get_origins(lua), lua, chunk->origin, chunk->text, length);
    lua_call(lua, 0, chunk->result_count);
}

static bool run_chunk(Sandbox *sandbox, Chunk chunk, GError **error) {
    OriginTable *origins = file_access_get_origins(sandbox_get_lua(sandbox));
    const Origin *outer_origin = origins->loading;
    origins->loading = chunk.origin;
    bool ok = sandbox_call_with_results(sandbox, chunk.text ? run_text : run_file, &chunk,
                                        chunk.result_count, error);
    origins->loading = outer_origin;
    if (!ok && error && !strstr((*error)->message, ".lua:") &&
        !strstr((*error)->message, chunk.origin->name))
        g_prefix_error(error, "%s: ", chunk.origin->name);
    return ok;
}

bool sandbox_run_file(Sandbox *sandbox, const char *path, int result_count, GError **error) {
    lua_State *lua = sandbox_get_lua(sandbox);
    if (file_access_is_outside_replay(lua, path))
        return error_set(error, "%s: the replay does not contain this file", path);
    Origin *origin = origin_register_file(file_access_get_origins(lua), path,
                                          file_access_is_bundled(lua, path), nullptr, nullptr);
    return run_chunk(sandbox, (Chunk){origin, nullptr, result_count}, error);
}

bool sandbox_run_text(Sandbox *sandbox, const char *name, const char *text, SandboxTrust trust,
                      int result_count, GError **error) {
    OriginTable *origins = file_access_get_origins(sandbox_get_lua(sandbox));
    Chunk chunk = {origin_register_text(origins, name, trust), text, result_count};
    return run_chunk(sandbox, chunk, error);
}

const char *sandbox_intern_chunk_name(lua_State *lua, const lua_Debug *frame) {
    const Origin *origin = origin_find_by_frame(file_access_get_origins(lua), frame);
    return origin ? origin->name : nullptr;
}

const char *sandbox_get_chunk_text(lua_State *lua, const char *chunk_name) {
    const Origin *origin = g_hash_table_lookup(file_access_get_origins(lua)->by_name, chunk_name);
    return origin->text ? origin->text : "";
}

/* Pushes "a/b.lua" for the module "a.b". */
static const char *push_module_file(lua_State *lua, const char *name, size_t length) {
    if (length == 0 || length > NAME_MAX || strlen(name) != length || strstr(name, "..") ||
        strchr("./", name[0]) || strchr(name, '\\'))
        sandbox_raise_error(lua,
                            "cannot require '%.100s': require searches only the script's own "
                            "directory and the shipped scripts",
                            name);
    return lua_pushfstring(lua, "%s.lua", luaL_gsub(lua, name, ".", "/"));
}

static int load_module(lua_State *lua, const char *path, const char *root, const Origin *requirer) {
    OriginTable *origins = file_access_get_origins(lua);
    if (g_hash_table_size(origins->by_name) >= SANDBOX_MAX_FILE_COUNT)
        sandbox_raise_error(lua, "require is past the limit of %u files", SANDBOX_MAX_FILE_COUNT);
    bool is_recorded = file_access_is_bundled(lua, path);
    push_compiled_file(lua, origin_register_file(origins, path, is_recorded, root, requirer));
    lua_pushvalue(lua, 1);
    call_module(lua, path, 1, 1);
    push_module(lua, path);
    return 1;
}

/* A script that is still running is skipped, so that a user's init.lua gets the shipped one. */
static int require_module(lua_State *lua) {
    size_t length = 0;
    const char *name = luaL_checklstring(lua, 1, &length);
    const char *file = push_module_file(lua, name, length);
    FileSearch search = file_search_begin(lua, name);
    const char *local = search.origin->directory;
    const char *root = search.origin->module_root;
    const char *shipped = file_access_push_string(lua, paths_get_shipped("scripts"));
    const char *directories[] = {local, root, shipped};
    bool is_running = false;
    for (size_t i = 0; i < G_N_ELEMENTS(directories); i++) {
        if (!file_search_probe(lua, &search, directories[i], file))
            continue;
        const char *path = lua_tostring(lua, -1);
        if (push_module(lua, path) == LUA_TNIL)
            return load_module(lua, path, directories[i] == shipped ? shipped : root,
                               search.origin);
        if (lua_toboolean(lua, -1))
            return 1;
        is_running = true;
    }
    if (is_running)
        sandbox_raise_error(lua, "module '%s' requires itself, or failed to load earlier", name);
    file_search_raise_denial(lua, &search);
    sandbox_raise_error(lua, "module '%s' not found: no %s in %s or in the shipped scripts", name,
                        file, g_str_equal(local, ".") ? "the working directory" : local);
}

void loader_clear_modules(lua_State *lua) {
    lua_newtable(lua);
    lua_setfield(lua, LUA_REGISTRYINDEX, MODULE_CACHE);
}

void loader_install_require(lua_State *lua) {
    loader_clear_modules(lua);
    lua_register(lua, "require", require_module);
}
