/* A debounced file watcher, for hot reloading. */
#pragma once

#include <glib.h>

typedef struct FileWatcher FileWatcher;

/* Create it before the files are first read, so that it misses no change. */
FileWatcher *file_watcher_create(void);
void file_watcher_destroy(FileWatcher *watcher);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FileWatcher, file_watcher_destroy)

/* Call every frame, with the paths (char *) in use and a monotonic time in seconds. Returns true
 * once for each burst of changes, when the files should be reloaded. */
bool file_watcher_poll(FileWatcher *watcher, const GPtrArray *paths, double now);
