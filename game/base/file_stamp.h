/* File change detection, for cache invalidation and the file watcher. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* The metadata of one file. All zeros if it does not exist. */
typedef struct {
    uint64_t hash;          /* of its inode, size and timestamps */
    int64_t change_time_ns; /* on the real-time clock */
    bool exists, is_empty;
    bool has_coarse_time; /* another write now could leave the timestamps unchanged */
} FileVersion;

FileVersion file_version_query(const char *path);

/* The combined version of a list of files. */
typedef struct {
    uint64_t hash;
    bool is_racy; /* a write was too close to the read for timestamps to order them */
} FileStamp;

/* `read_at` is g_get_real_time() from before the files were read. They need not exist. */
FileStamp file_stamp_compute(const GPtrArray *paths, int64_t read_at);
/* Whether the files are provably unchanged. */
bool file_stamp_is_current(FileStamp stamp, const GPtrArray *paths);

/* Appends a copy of each of `paths` to `list`. */
void file_list_add_all(GPtrArray *list, const GPtrArray *paths);
