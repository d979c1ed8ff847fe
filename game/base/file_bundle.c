#include "base/file_bundle.h"

#include "base/paths.h"

struct FileBundle {
    char *working_directory;
    GHashTable *files; /* absolute path -> GBytes */
};

static void unref_bytes(void *bytes) {
    g_bytes_unref(bytes);
}

FileBundle *file_bundle_create(const char *working_directory) {
    FileBundle *bundle = g_new(FileBundle, 1);
    bundle->working_directory =
        g_canonicalize_filename(working_directory ? working_directory : ".", nullptr);
    bundle->files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, unref_bytes);
    return bundle;
}

void file_bundle_destroy(FileBundle *bundle) {
    if (!bundle)
        return;
    g_hash_table_unref(bundle->files);
    g_free(bundle->working_directory);
    g_free(bundle);
}

void file_bundle_add(FileBundle *bundle, const char *path, GBytes *contents) {
    g_hash_table_insert(bundle->files, g_canonicalize_filename(path, bundle->working_directory),
                        g_bytes_ref(contents));
}

GBytes *file_bundle_find(const FileBundle *bundle, const char *path) {
    g_autofree char *absolute = g_canonicalize_filename(path, bundle->working_directory);
    return g_hash_table_lookup(bundle->files, absolute);
}

GPtrArray *file_bundle_list_paths(const FileBundle *bundle) {
    GPtrArray *paths = g_ptr_array_new();
    GHashTableIter files;
    g_hash_table_iter_init(&files, bundle->files);
    for (void *path = nullptr; g_hash_table_iter_next(&files, &path, nullptr);)
        g_ptr_array_add(paths, path);
    paths_sort(paths);
    return paths;
}
