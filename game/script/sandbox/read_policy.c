#include "script/sandbox/read_policy.h"

#include "base/files.h"
#include "base/paths.h"

#define DENIAL_TEXT "is hidden, or outside the directories that scripts may read; --allow-read"

constexpr int MAX_SYMLINK_COUNT = 40;

struct ReadPolicy {
    GPtrArray *roots; /* resolved paths */
};

/* The part of `path` below `root`: "" or "/a/b". Returns nullptr if `path` is not in that tree. */
static const char *find_relative_path(const char *root, const char *path) {
    size_t length = g_str_equal(root, "/") ? 0 : strlen(root);
    bool is_inside = strncmp(path, root, length) == 0 && (!path[length] || path[length] == '/');
    return is_inside ? path + length : nullptr;
}

ReadPolicy *read_policy_create(void) {
    ReadPolicy *policy = g_new(ReadPolicy, 1);
    policy->roots = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *scripts = paths_get_shipped("scripts");
    g_autofree char *assets = paths_get_shipped("assets");
    g_autofree char *configuration = paths_get_user_config("");
    const char *directories[] = {scripts, assets, configuration, "."};
    for (size_t i = 0; i < G_N_ELEMENTS(directories); i++)
        read_policy_add_implicit_directory(policy, directories[i]);
    return policy;
}

void read_policy_destroy(ReadPolicy *policy) {
    g_ptr_array_unref(policy->roots);
    g_free(policy);
}

void read_policy_add_directory(ReadPolicy *policy, const char *directory) {
    g_autofree char *root = files_resolve_existing(directory);
    if (root && !g_ptr_array_find_with_equal_func(policy->roots, root, g_str_equal, nullptr))
        g_ptr_array_add(policy->roots, g_steal_pointer(&root));
}

void read_policy_add_implicit_directory(ReadPolicy *policy, const char *directory) {
    g_autofree char *root = files_resolve_existing(directory);
    g_autofree char *home = files_resolve_existing(g_get_home_dir());
    if (root && !g_str_equal(root, "/") && g_strcmp0(root, home) != 0)
        read_policy_add_directory(policy, root);
}

static bool is_visible_in_tree(const GPtrArray *roots, const char *path) {
    for (guint i = 0; i < roots->len; i++) {
        const char *relative = find_relative_path(roots->pdata[i], path);
        if (relative && !strstr(relative, "/."))
            return true;
    }
    return false;
}

static bool is_ancestor_of_root(const GPtrArray *roots, const char *directory) {
    g_autofree char *working_directory = g_get_current_dir();
    for (guint i = 0; i < roots->len; i++)
        if (find_relative_path(directory, roots->pdata[i]))
            return true;
    return find_relative_path(directory, working_directory) != nullptr;
}

/* Appends `path` to `resolved`, as realpath would, but accepts missing components. Fails on a link
 * cycle, and on a ".." out of a denied directory, which would reveal that the directory exists. */
static bool resolve_path(const GPtrArray *roots, GString *resolved, const char *path,
                         int *symlink_count) {
    if (g_path_is_absolute(path))
        g_string_truncate(resolved, 0);
    g_auto(GStrv) components = g_strsplit(path, "/", -1);
    for (char **component = components; *component; component++) {
        if (!**component || g_str_equal(*component, "."))
            continue;
        if (g_str_equal(*component, "..")) {
            if (!is_visible_in_tree(roots, resolved->str) &&
                !is_ancestor_of_root(roots, resolved->str))
                return false;
            if (resolved->len > 0)
                g_string_truncate(resolved, strrchr(resolved->str, '/') - resolved->str);
            continue;
        }
        size_t parent_length = resolved->len;
        g_string_append_printf(resolved, "/%s", *component);
        if (resolved->len >= PATH_MAX)
            return false;
        g_autofree char *target = g_file_read_link(resolved->str, nullptr);
        if (!target)
            continue;
        g_string_truncate(resolved, parent_length);
        if (++*symlink_count > MAX_SYMLINK_COUNT ||
            !resolve_path(roots, resolved, target, symlink_count))
            return false;
    }
    return true;
}

bool read_policy_check(const ReadPolicy *policy, const char *script_directory, const char *path,
                       GError **error) {
    g_autoptr(GPtrArray) roots = g_ptr_array_new();
    g_ptr_array_extend(roots, policy->roots, nullptr, nullptr);
    g_autofree char *script_root =
        script_directory ? files_resolve_existing(script_directory) : nullptr;
    if (script_root)
        g_ptr_array_add(roots, script_root);
    g_autofree char *working_directory = files_resolve_existing(".");
    g_autoptr(GString) resolved =
        g_string_new(g_strcmp0(working_directory, "/") == 0 ? "" : working_directory);
    int symlink_count = 0;
    if ((working_directory || g_path_is_absolute(path)) &&
        resolve_path(roots, resolved, path, &symlink_count) &&
        is_visible_in_tree(roots, resolved->str))
        return true;
    return error_set(error, "%.600s: this path " DENIAL_TEXT " DIRECTORY adds one", path);
}

bool read_policy_is_refusal(const char *message) {
    return strstr(message, DENIAL_TEXT) != nullptr;
}

bool read_policy_is_user_file(const char *path) {
    g_autofree char *configuration = paths_get_user_config("");
    /* Dotfile managers fill that directory with links, which are the user's whatever their target.
     */
    const char *relative = find_relative_path(configuration, path);
    if (relative && !strstr(relative, "/../"))
        return true;
    g_autofree char *root = files_resolve_existing(configuration);
    g_autofree char *resolved = files_resolve_existing(path);
    return root && resolved && find_relative_path(root, resolved);
}

bool read_policy_check_script_name(const char *path, GError **error) {
    if (!g_str_has_suffix(path, ".lua"))
        return error_set(error, "%s: a script's name must end in .lua", path);
    g_autofree char *resolved = files_resolve_existing(path);
    if (resolved && !g_str_has_suffix(resolved, ".lua"))
        return error_set(error, "%s: links to a file whose name does not end in .lua", path);
    return true;
}
