/* An interprocess file lock. Its file exists only while it is held, or if its holder was killed. */
#pragma once

#include <glib.h>

typedef struct {
    char *path;
    int descriptor; /* open for reading and writing */
} FileLock;

/* Locks `directory`/.nightglass-`name`-UID, and blocks until that succeeds. Returns nullptr, with
 * errno set, if the file cannot be opened. */
[[nodiscard]] FileLock *file_lock_acquire(const char *directory, const char *name);
/* Deletes the lock file. Accepts nullptr. */
void file_lock_release(FileLock *lock);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FileLock, file_lock_release)
