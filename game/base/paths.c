#include "base/paths.h"

char *paths_get_shipped(const char *relative) {
    g_autofree char *program = g_file_read_link("/proc/self/exe", nullptr);
    g_autofree char *directory = g_path_get_dirname(program ? program : ".");
    g_autofree char *prefix = g_path_get_dirname(directory);
    g_autofree char *installed = g_build_filename(prefix, "share", "nightglass", nullptr);
    const char *root = g_file_test(installed, G_FILE_TEST_IS_DIR) ? installed : prefix;
    return g_build_filename(root, relative, nullptr);
}

char *paths_get_user_config(const char *relative) {
    return g_build_filename(g_get_user_config_dir(), "nightglass", relative, nullptr);
}

bool paths_is_shipped(const char *path) {
    g_autofree char *absolute = g_canonicalize_filename(path, nullptr);
    g_autofree char *scripts = paths_get_shipped("scripts/");
    g_autofree char *assets = paths_get_shipped("assets/");
    return g_str_has_prefix(absolute, scripts) || g_str_has_prefix(absolute, assets);
}

static int compare_paths(const void *first, const void *second) {
    return strcmp(*(char *const *)first, *(char *const *)second);
}

void paths_sort(GPtrArray *paths) {
    g_ptr_array_sort(paths, compare_paths);
}
