/* Recursive search for *_test.lua files and their golden directories. */
#include "commands/test/scenario_suite.h"

#include <glib/gstdio.h>

#include "base/files.h"
#include "commands/test/golden.h"

static void add_unused_goldens(ScenarioSuite *suite, const char *directory,
                               GHashTable *used_paths) {
    g_autoptr(GPtrArray) paths = files_list_directory(directory, ".png");
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        if (!used_paths || !g_hash_table_contains(used_paths, path))
            g_ptr_array_add(suite->unused_goldens, g_strdup(path));
    }
}

void scenario_suite_add_unused_goldens(ScenarioSuite *suite, const ScenarioResult *result) {
    if (result->error)
        return;
    g_autoptr(GHashTable) used_paths = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < result->frames->len; i++)
        g_hash_table_add(used_paths, ((FrameResult *)result->frames->pdata[i])->golden_path);
    g_autofree char *directory = golden_get_directory(result->path);
    add_unused_goldens(suite, directory, used_paths);
}

static bool search_directory(ScenarioSuite *suite, const char *directory, GError **error) {
    if (g_access(directory, R_OK) != 0)
        return files_set_errno_error(directory, error);
    g_autoptr(GPtrArray) paths = files_list_directory(directory, "");
    size_t prefix_length = g_str_equal(directory, ".") ? strlen("./") : 0;
    for (guint i = 0; i < paths->len; i++) {
        const char *path = (const char *)paths->pdata[i] + prefix_length;
        g_autofree char *scenario_path = g_strconcat(path, ".lua", nullptr);
        if (!g_file_test(path, G_FILE_TEST_IS_DIR)) {
            if (g_str_has_suffix(path, "_test.lua"))
                g_ptr_array_add(suite->scenario_paths, g_strdup(path));
            continue;
        }
        if (g_str_has_suffix(path, "_test") && !g_file_test(scenario_path, G_FILE_TEST_EXISTS))
            add_unused_goldens(suite, path, nullptr);
        /* Symbolic links to directories are not followed, because they can form a cycle. */
        if (!g_file_test(path, G_FILE_TEST_IS_SYMLINK) && !search_directory(suite, path, error))
            return false;
    }
    return true;
}

static bool add_path(ScenarioSuite *suite, const char *path, GError **error) {
    if (g_access(path, F_OK) != 0)
        return files_set_errno_error(path, error);
    if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        guint previous_count = suite->scenario_paths->len;
        return search_directory(suite, path, error) &&
               (suite->scenario_paths->len > previous_count ||
                error_set(error, "%s: no scenarios (*_test.lua) in this directory", path));
    }
    if (!g_str_has_suffix(path, ".lua"))
        return error_set(error, "%s: a scenario is a .lua file", path);
    g_ptr_array_add(suite->scenario_paths, g_strdup(path));
    return true;
}

static void remove_duplicates(GPtrArray *paths) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    for (guint i = 0; i < paths->len;) {
        if (g_hash_table_add(seen, g_canonicalize_filename(paths->pdata[i], nullptr)))
            i++;
        else
            g_ptr_array_remove_index(paths, i);
    }
}

bool scenario_suite_discover(ScenarioSuite *suite, char *const *paths, int count, GError **error) {
    suite->scenario_paths = g_ptr_array_new_with_free_func(g_free);
    suite->unused_goldens = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; i < MAX(count, 1); i++)
        if (!add_path(suite, count ? paths[i] : ".", error))
            return false;
    remove_duplicates(suite->scenario_paths);
    remove_duplicates(suite->unused_goldens);
    return true;
}

void scenario_suite_clear(ScenarioSuite *suite) {
    g_clear_pointer(&suite->scenario_paths, g_ptr_array_unref);
    g_clear_pointer(&suite->unused_goldens, g_ptr_array_unref);
}
