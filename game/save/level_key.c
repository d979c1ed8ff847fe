/* Canonicalizes a level's name or path. */
#include "save/level_key.h"

#include "base/files.h"
#include "base/paths.h"

#define LEVEL_SUFFIX ".lua"

char *level_key_create(const char *level) {
    g_autofree char *shipped_directory = paths_get_shipped("scripts/levels");
    g_autofree char *shipped_path =
        g_strconcat(shipped_directory, "/", level, LEVEL_SUFFIX, nullptr);
    if (!strpbrk(level, "/.") && (g_file_test(shipped_path, G_FILE_TEST_EXISTS) ||
                                  !g_file_test(level, G_FILE_TEST_IS_REGULAR)))
        return g_strdup(level);
    g_autofree char *path = files_resolve_existing(level);
    if (!path)
        return g_canonicalize_filename(level, nullptr);
    g_autofree char *directory = g_path_get_dirname(path);
    if (!files_is_same_file(directory, shipped_directory) || !g_str_has_suffix(path, LEVEL_SUFFIX))
        return g_strdup(path);
    const char *name = strrchr(path, '/') + 1;
    return g_strndup(name, strlen(name) - strlen(LEVEL_SUFFIX));
}
