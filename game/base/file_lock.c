#include "base/file_lock.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* False if the previous holder deleted the file while this process waited for it. */
static bool is_linked_at(int descriptor, const char *path) {
    struct stat opened;
    struct stat linked;
    return fstat(descriptor, &opened) == 0 && lstat(path, &linked) == 0 &&
           opened.st_ino == linked.st_ino;
}

FileLock *file_lock_acquire(const char *directory, const char *name) {
    g_autofree char *path = g_strdup_printf("%s/.nightglass-%s-%u", directory, name, getuid());
    for (;;) {
        int descriptor = open(path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600);
        if (descriptor < 0)
            return nullptr;
        /* Any error but EINTR means a file system without locks, which must still be writable. */
        while (flock(descriptor, LOCK_EX) != 0 && errno == EINTR)
            continue;
        if (is_linked_at(descriptor, path)) {
            FileLock lock = {g_steal_pointer(&path), descriptor};
            return g_memdup2(&lock, sizeof lock);
        }
        close(descriptor);
    }
}

void file_lock_release(FileLock *lock) {
    if (!lock)
        return;
    unlink(lock->path);
    close(lock->descriptor);
    g_free(lock->path);
    g_free(lock);
}
