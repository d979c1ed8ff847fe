/* Spools file contents to an unlinked temporary file, and commits them with rename. */
#include "base/file_spool.h"

#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "base/signals.h"

typedef struct {
    char *target_path; /* with symbolic links resolved */
    size_t length;
} SpoolEntry;

struct FileSpool {
    pthread_mutex_t mutex;
    int descriptor;  /* -1 until the first entry */
    GArray *entries; /* of SpoolEntry, in spool file order */
};

static void clear_entry(void *entry) {
    g_free(((SpoolEntry *)entry)->target_path);
}

FileSpool *file_spool_create(void) {
    FileSpool *spool = g_new(FileSpool, 1);
    *spool = (FileSpool){.mutex = PTHREAD_MUTEX_INITIALIZER,
                         .descriptor = -1,
                         .entries = g_array_new(false, false, sizeof(SpoolEntry))};
    g_array_set_clear_func(spool->entries, clear_entry);
    return spool;
}

void file_spool_destroy(FileSpool *spool) {
    if (spool->descriptor >= 0)
        close(spool->descriptor);
    g_array_unref(spool->entries);
    pthread_mutex_destroy(&spool->mutex);
    g_free(spool);
}

static char *format_temporary_path(const FileSpool *spool, const SpoolEntry *entry) {
    g_autofree char *directory = g_path_get_dirname(entry->target_path);
    return g_strdup_printf("%s/.nightglass-%d-%td", directory, getpid(),
                           entry - (const SpoolEntry *)spool->entries->data);
}

/* The spool file is created in the target's directory, because /tmp may be a tmpfs. */
static bool open_spool_file(FileSpool *spool, const char *target_path, GError **error) {
    g_autofree char *directory = g_path_get_dirname(target_path);
    g_autofree char *path = g_build_filename(directory, ".nightglass-XXXXXX", nullptr);
    signals_defer_termination();
    spool->descriptor = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600);
    bool ok =
        (spool->descriptor >= 0 && unlink(path) == 0) || files_set_errno_error(target_path, error);
    signals_allow_termination();
    return ok;
}

bool file_spool_add(FileSpool *spool, const char *path, const void *data, size_t length,
                    GError **error) {
    g_autofree char *target_path = files_resolve_regular(path);
    if (!target_path)
        return files_write(path, data, length, error);
    if (!files_check_writable(target_path, error))
        return false;
    pthread_mutex_lock(&spool->mutex);
    bool ok = (spool->descriptor >= 0 || open_spool_file(spool, target_path, error)) &&
              files_write_to(spool->descriptor, path, data, length, error);
    SpoolEntry entry = {g_steal_pointer(&target_path), length};
    g_array_append_val(spool->entries, entry);
    pthread_mutex_unlock(&spool->mutex);
    return ok;
}

/* Moves the last entry to its temporary file and truncates the spool file, to bound disk usage. */
static bool extract_last_entry(const FileSpool *spool, const SpoolEntry *entry, GError **error) {
    g_autofree char *temporary_path = format_temporary_path(spool, entry);
    g_autofree char *data = g_malloc(entry->length);
    off_t offset = lseek(spool->descriptor, -(off_t)entry->length, SEEK_END);
    if (pread(spool->descriptor, data, entry->length, offset) != (ssize_t)entry->length ||
        ftruncate(spool->descriptor, offset) != 0)
        return files_set_errno_error(entry->target_path, error);
    if (!files_write_unsynced(temporary_path, data, entry->length, error))
        return false;
    struct stat target_status;
    if (stat(entry->target_path, &target_status) == 0)
        chmod(temporary_path, target_status.st_mode & ACCESSPERMS);
    return true;
}

bool file_spool_commit(FileSpool *spool, GError **error) {
    const SpoolEntry *entries = (const SpoolEntry *)spool->entries->data;
    bool ok = true;
    for (guint i = spool->entries->len; ok && i > 0; i--)
        ok = extract_last_entry(spool, &entries[i - 1], error);
    for (guint i = 0; i < spool->entries->len; i++) {
        g_autofree char *temporary_path = format_temporary_path(spool, &entries[i]);
        if (ok && rename(temporary_path, entries[i].target_path) != 0)
            ok = files_set_errno_error(entries[i].target_path, error);
        if (!ok)
            unlink(temporary_path);
    }
    return ok;
}
