/* Polls by path, because inotify misses renames, symbolic links and network file systems. */
#include "base/file_watcher.h"

#include "base/file_stamp.h"
#include "base/files.h"

constexpr double POLL_INTERVAL_SECONDS = 0.03;
constexpr double DEBOUNCE_SECONDS = 0.05;
/* A missing or empty file is probably being saved. */
constexpr double MISSING_DEBOUNCE_SECONDS = 1;
constexpr double EMPTY_DEBOUNCE_SECONDS = 2;

typedef struct {
    uint64_t version_hash;
    guint content_hash; /* 0 unless the version has a coarse time */
    guint poll_index;   /* of the last poll that listed the file */
    double deadline;    /* when to report its change; 0 if there is none */
} WatchedFile;

struct FileWatcher {
    GHashTable *files; /* path -> WatchedFile */
    guint poll_index;
    double next_poll_time;
    int64_t last_poll_time_ns; /* on the real-time clock */
};

FileWatcher *file_watcher_create(void) {
    FileWatcher *watcher = g_new0(FileWatcher, 1);
    watcher->files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    watcher->last_poll_time_ns = g_get_real_time() * 1000;
    return watcher;
}

void file_watcher_destroy(FileWatcher *watcher) {
    g_hash_table_unref(watcher->files);
    g_free(watcher);
}

static guint hash_contents(const char *path) {
    g_autofree char *text = files_read(path, MEBIBYTE, nullptr, nullptr);
    return text ? g_str_hash(text) : 0;
}

static void poll_file(FileWatcher *watcher, const char *path, double now) {
    FileVersion version = file_version_query(path);
    guint content_hash = version.has_coarse_time ? hash_contents(path) : 0;
    WatchedFile *file = g_hash_table_lookup(watcher->files, path);
    bool has_changed;
    if (file) {
        has_changed = file->version_hash != version.hash ||
                      (file->content_hash && content_hash && file->content_hash != content_hash);
    } else {
        /* A newly listed file was read since the last poll, possibly just before a write. */
        has_changed = version.change_time_ns > watcher->last_poll_time_ns;
        file = g_new0(WatchedFile, 1);
        g_hash_table_insert(watcher->files, g_strdup(path), file);
    }
    double delay = !version.exists    ? MISSING_DEBOUNCE_SECONDS
                   : version.is_empty ? EMPTY_DEBOUNCE_SECONDS
                                      : DEBOUNCE_SECONDS;
    *file = (WatchedFile){version.hash, content_hash, watcher->poll_index,
                          has_changed ? now + delay : file->deadline};
}

/* Returns the latest deadline of the files that remain, or 0. */
static double remove_unlisted_files(FileWatcher *watcher) {
    double deadline = 0;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, watcher->files);
    for (WatchedFile *file; g_hash_table_iter_next(&iterator, nullptr, (void **)&file);) {
        if (file->poll_index == watcher->poll_index)
            deadline = MAX(deadline, file->deadline);
        else
            g_hash_table_iter_remove(&iterator);
    }
    return deadline;
}

static void clear_deadline(void *, void *file, void *) {
    ((WatchedFile *)file)->deadline = 0;
}

bool file_watcher_poll(FileWatcher *watcher, const GPtrArray *paths, double now) {
    if (now < watcher->next_poll_time)
        return false;
    watcher->next_poll_time = now + POLL_INTERVAL_SECONDS;
    watcher->poll_index++;
    int64_t start_time_ns = g_get_real_time() * 1000;
    for (guint i = 0; i < paths->len; i++)
        poll_file(watcher, paths->pdata[i], now);
    watcher->last_poll_time_ns = start_time_ns;
    double deadline = remove_unlisted_files(watcher);
    if (deadline == 0 || now < deadline)
        return false;
    g_hash_table_foreach(watcher->files, clear_deadline, nullptr);
    return true;
}
