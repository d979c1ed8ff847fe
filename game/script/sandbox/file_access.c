#include "script/sandbox/file_access.h"

#include "base/files.h"
#include "base/paths.h"
#include "script/sandbox/errors.h"

constexpr size_t MAX_SCRIPT_BYTES = 64 * MEBIBYTE;

struct FileAccess {
    ReadPolicy *read_policy;
    OriginTable origins;
    const FileBundle *bundle; /* or nullptr */
    FileBundle *script_log;   /* or nullptr */
    GPtrArray *dependencies;
    GHashTable *dependency_set;
};

static FileAccess *get_access(lua_State *lua) {
    return sandbox_get_file_access(sandbox_from_lua(lua));
}

FileAccess *file_access_create(void) {
    FileAccess access = {.read_policy = read_policy_create(),
                         .origins = origin_table_create(),
                         .dependencies = g_ptr_array_new_with_free_func(g_free),
                         .dependency_set = g_hash_table_new(g_str_hash, g_str_equal)};
    return g_memdup2(&access, sizeof access);
}

void file_access_destroy(FileAccess *access) {
    read_policy_destroy(access->read_policy);
    origin_table_clear(&access->origins);
    g_hash_table_unref(access->dependency_set);
    g_ptr_array_unref(access->dependencies);
    g_free(access);
}

OriginTable *file_access_get_origins(lua_State *lua) {
    return &get_access(lua)->origins;
}

void sandbox_allow_directories(Sandbox *sandbox, const char *const *directories) {
    for (; directories && *directories; directories++)
        read_policy_add_directory(sandbox_get_read_policy(sandbox), *directories);
}

ReadPolicy *sandbox_get_read_policy(Sandbox *sandbox) {
    return sandbox_get_file_access(sandbox)->read_policy;
}

void sandbox_set_file_bundle(Sandbox *sandbox, const FileBundle *bundle) {
    sandbox_get_file_access(sandbox)->bundle = bundle;
}

void sandbox_set_script_log(Sandbox *sandbox, FileBundle *log) {
    sandbox_get_file_access(sandbox)->script_log = log;
}

const GPtrArray *sandbox_get_dependencies(const Sandbox *sandbox) {
    return sandbox_get_file_access(sandbox)->dependencies;
}

void sandbox_add_dependency(Sandbox *sandbox, const char *path) {
    FileAccess *access = sandbox_get_file_access(sandbox);
    if (access->dependencies->len == SANDBOX_MAX_FILE_COUNT ||
        g_hash_table_contains(access->dependency_set, path))
        return;
    char *copy = g_strdup(path);
    g_ptr_array_add(access->dependencies, copy);
    g_hash_table_add(access->dependency_set, copy);
}

bool file_access_is_bundled(lua_State *lua, const char *path) {
    return get_access(lua)->bundle && file_bundle_find(get_access(lua)->bundle, path);
}

bool file_access_is_outside_replay(lua_State *lua, const char *path) {
    return get_access(lua)->bundle && !file_access_is_bundled(lua, path) && !paths_is_shipped(path);
}

char *file_access_read_script(lua_State *lua, const char *path, size_t *length, GError **error) {
    const FileAccess *access = get_access(lua);
    if (file_access_is_bundled(lua, path)) {
        const char *data = g_bytes_get_data(file_bundle_find(access->bundle, path), length);
        return g_string_free(g_string_new_len(data, (gssize)*length), false);
    }
    sandbox_add_dependency(sandbox_from_lua(lua), path);
    if (!read_policy_check_script_name(path, error))
        return nullptr;
    char *text = files_read_text(path, MAX_SCRIPT_BYTES, length, error);
    if (text && access->script_log) {
        g_autoptr(GBytes) contents = g_bytes_new(text, *length);
        file_bundle_add(access->script_log, path, contents);
    }
    return text;
}

const char *file_access_push_string(lua_State *lua, char *text) {
    char copy[2 * PATH_MAX];
    g_strlcpy(copy, text, sizeof copy);
    g_free(text);
    return lua_pushstring(lua, copy);
}

FileSearch file_search_begin(lua_State *lua, const char *name) {
    lua_pushnil(lua);
    return (FileSearch){origin_find_running(&get_access(lua)->origins, lua), name, lua_gettop(lua)};
}

static bool check_read(lua_State *lua, const FileSearch *search, const char *path, GError **error) {
    const FileAccess *access = get_access(lua);
    const Origin *origin = search->origin;
    bool has_rights = origin_is_path_source(&access->origins, lua, origin, search->name);
    return (has_rights && origin->author == AUTHOR_USER) ||
           read_policy_check(access->read_policy, has_rights ? origin->readable_root : nullptr,
                             path, error);
}

/* A denied path is not accessed. Any other becomes a dependency even if it is missing, because
 * creating it would change the result. */
bool file_search_probe(lua_State *lua, const FileSearch *search, const char *directory,
                       const char *file) {
    const char *path = g_path_is_absolute(file) || g_str_equal(directory, ".")
                           ? lua_pushstring(lua, file)
                           : lua_pushfstring(lua, "%s/%s", directory, file);
    if (file_access_is_bundled(lua, path))
        return true;
    if (search->origin->is_recorded && !paths_is_shipped(path))
        return false;
    GError *error = nullptr;
    if (check_read(lua, search, path, &error)) {
        sandbox_add_dependency(sandbox_from_lua(lua), path);
        return g_file_test(path, G_FILE_TEST_IS_REGULAR);
    }
    char *message = g_strdup(error->message);
    g_error_free(error);
    file_access_push_string(lua, message);
    if (lua_isnil(lua, search->denial_index))
        lua_copy(lua, -1, search->denial_index);
    lua_pop(lua, 1);
    return false;
}

void file_search_raise_denial(lua_State *lua, const FileSearch *search) {
    if (!lua_isnil(lua, search->denial_index))
        sandbox_raise_error(lua, "%s", lua_tostring(lua, search->denial_index));
}

const char *sandbox_push_path(lua_State *lua, const char *name) {
    int result = lua_gettop(lua) + 1;
    luaL_checkstack(lua, 8, nullptr);
    if (strlen(name) >= PATH_MAX)
        sandbox_raise_error(lua, "the path '%.40s...' is too long", name);
    FileSearch search = file_search_begin(lua, name);
    if (!file_search_probe(lua, &search, search.origin->directory, name)) {
        const char *local_path = lua_tostring(lua, -1);
        bool is_local_denied = !lua_isnil(lua, search.denial_index);
        const char *assets = file_access_push_string(lua, paths_get_shipped("assets"));
        if (!file_search_probe(lua, &search, assets, name)) {
            if (is_local_denied)
                file_search_raise_denial(lua, &search);
            sandbox_raise_error(lua, "%s: no such file, here or in assets/", local_path);
        }
    }
    lua_copy(lua, -1, result);
    lua_settop(lua, result);
    return lua_tostring(lua, result);
}
