/* An in-memory file system: file contents by path. */
#pragma once

#include <glib.h>

typedef struct FileBundle FileBundle;

/* Relative paths are resolved against `working_directory`, or the process's if that is nullptr. */
FileBundle *file_bundle_create(const char *working_directory);
void file_bundle_destroy(FileBundle *bundle);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FileBundle, file_bundle_destroy)

/* Adds a reference to `contents`. */
void file_bundle_add(FileBundle *bundle, const char *path, GBytes *contents);
/* Borrowed; nullptr if the bundle has no such file. */
GBytes *file_bundle_find(const FileBundle *bundle, const char *path);

/* Borrowed paths (char *), sorted. */
GPtrArray *file_bundle_list_paths(const FileBundle *bundle);
