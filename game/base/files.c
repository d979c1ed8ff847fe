#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/paths.h"
#include "base/signals.h"
#include "base/write_journal.h"

constexpr size_t MIN_READ_BYTES = 4096;
constexpr int MAX_SYMLINK_COUNT = 40;

bool files_set_errno_error(const char *path, GError **error) {
    return error_set(error, "%s: %s", path, g_strerror(errno));
}

/* Reads until end of file or past `limit`. `length` starts as the expected size. */
static bool read_up_to(int descriptor, const char *path, size_t limit, char **data, size_t *length,
                       GError **error) {
    size_t capacity = MAX(*length + 1, MIN_READ_BYTES);
    for (*length = 0;; capacity = MIN(capacity * 2, limit + 1)) {
        *data = g_realloc(*data, capacity + 1);
        size_t count;
        if (!files_read_from(descriptor, path, *data + *length, capacity - *length, &count, error))
            return false;
        *length += count;
        (*data)[*length] = '\0';
        if (*length < capacity || *length > limit)
            return true;
    }
}

char *files_read(const char *path, size_t limit, size_t *length, GError **error) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        files_set_errno_error(path, error);
        return nullptr;
    }
    struct stat status;
    size_t size = fstat(descriptor, &status) == 0 ? status.st_size : 0;
    char *data = nullptr;
    bool ok = size > limit || read_up_to(descriptor, path, limit, &data, &size, error);
    close(descriptor);
    if (ok && size > limit) {
        g_autofree char *limit_text = g_format_size_full(limit, G_FORMAT_SIZE_IEC_UNITS);
        ok = error_set(error, "%s: the file is larger than the limit of %s", path, limit_text);
    }
    if (!ok)
        g_clear_pointer(&data, g_free);
    if (length)
        *length = ok ? size : 0;
    return data;
}

char *files_read_text(const char *path, size_t limit, size_t *length, GError **error) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    size_t size = 0;
    char *text = files_read(path, limit, &size, error);
    if (text && g_str_has_prefix(text, byte_order_mark)) {
        size -= strlen(byte_order_mark);
        memmove(text, text + strlen(byte_order_mark), size + 1);
    }
    if (length)
        *length = size;
    return text;
}

/* After a failed read or write, returns whether to retry. On an O_NONBLOCK descriptor it first
 * waits for `event`; clearing that flag instead would affect the other processes that share it. */
static bool wait_for_retry(int descriptor, short event) {
    if (errno == EAGAIN && poll(&(struct pollfd){.fd = descriptor, .events = event}, 1, -1) >= 0)
        return true;
    return errno == EINTR;
}

bool files_read_from(int descriptor, const char *name, void *data, size_t capacity, size_t *length,
                     GError **error) {
    *length = 0;
    for (ssize_t count = -1; count != 0 && *length < capacity; *length += MAX(count, 0)) {
        count = read(descriptor, (char *)data + *length, capacity - *length);
        if (count < 0 && !wait_for_retry(descriptor, POLLIN))
            return files_set_errno_error(name, error);
    }
    return true;
}

bool files_write_to(int descriptor, const char *name, const void *data, size_t length,
                    GError **error) {
    for (size_t offset = 0; offset < length;) {
        ssize_t count = write(descriptor, (const char *)data + offset, length - offset);
        if (count < 0 && !wait_for_retry(descriptor, POLLOUT))
            return files_set_errno_error(name, error);
        offset += MAX(count, 0);
    }
    return true;
}

bool files_is_readable_now(int descriptor) {
    return poll(&(struct pollfd){.fd = descriptor, .events = POLLIN}, 1, 0) > 0;
}

char *files_resolve_existing(const char *path) {
    char resolved[PATH_MAX];
    return realpath(path, resolved) ? g_strdup(resolved) : nullptr;
}

/* The final target of a symbolic link chain, which need not exist. Returns nullptr if the chain
 * enters /proc, as /dev/stdout does: that is an open stream, which must not be replaced. */
static char *follow_links(const char *path) {
    char *current = g_strdup(path);
    for (int i = 0; i < MAX_SYMLINK_COUNT; i++) {
        g_autofree char *link = g_file_read_link(current, nullptr);
        if (!link)
            break;
        g_autofree char *directory = g_path_get_dirname(current);
        g_free(current);
        g_autofree char *resolved = files_resolve_existing(directory);
        if (resolved && g_str_has_prefix(resolved, "/proc/"))
            return nullptr;
        current = g_build_filename(g_path_is_absolute(link) ? "" : directory, link, nullptr);
    }
    return current;
}

char *files_resolve_regular(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode) ? nullptr : follow_links(path);
}

static bool write_stream(const char *path, const void *data, size_t length, GError **error) {
    int descriptor = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    if (descriptor < 0)
        return files_set_errno_error(path, error);
    bool ok = files_write_to(descriptor, path, data, length, error);
    close(descriptor);
    return ok;
}

/* Errors identify the file as `name`. */
static bool set_contents(const char *name, const char *path, const void *data, size_t length,
                         GFileSetContentsFlags flags, GError **error) {
    struct stat old;
    bool exists = stat(name, &old) == 0;
    int mode = exists ? (int)(old.st_mode & 0777) : 0666;
    g_autoptr(GError) cause = nullptr;
    if (!g_file_set_contents_full(path, data, (gssize)length, flags, mode, &cause)) {
        /* GLib's message names its temporary file, and ends with the system's error text. */
        const char *separator = g_strrstr(cause->message, ": ");
        return error_set(error, "%s: %s", name, separator ? separator + 2 : cause->message);
    }
    if (exists)
        chmod(path, mode); /* restores the bits that the umask cleared */
    return true;
}

bool files_write_unsynced(const char *path, const void *data, size_t length, GError **error) {
    return set_contents(path, path, data, length, G_FILE_SET_CONTENTS_NONE, error);
}

bool files_write(const char *path, const void *data, size_t length, GError **error) {
    if (access(path, W_OK) != 0 && errno != ENOENT)
        return files_set_errno_error(path, error);
    g_autofree char *target = files_resolve_regular(path);
    if (!target)
        return write_stream(path, data, length, error);
    signals_defer_termination();
    FileLock *journal = write_journal_begin(target);
    bool ok =
        set_contents(path, target, data, length,
                     G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, error);
    file_lock_release(journal);
    signals_allow_termination();
    return ok;
}

bool files_check_writable(const char *path, GError **error) {
    g_autofree char *directory = g_path_get_dirname(path);
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        errno = EISDIR;
    else if (access(access(path, F_OK) == 0 ? path : directory, W_OK) == 0)
        return true;
    return files_set_errno_error(path, error);
}

GPtrArray *files_list_directory(const char *directory, const char *suffix) {
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) entries = g_dir_open(directory, 0, nullptr);
    if (!entries)
        return paths;
    for (const char *name = g_dir_read_name(entries); name; name = g_dir_read_name(entries))
        if (name[0] != '.' && g_str_has_suffix(name, suffix))
            g_ptr_array_add(paths, g_build_filename(directory, name, nullptr));
    paths_sort(paths);
    return paths;
}

void files_append_stems(GPtrArray *names, const char *directory, const char *suffix) {
    g_autoptr(GPtrArray) paths = files_list_directory(directory, suffix);
    for (guint i = 0; i < paths->len; i++) {
        const char *file = strrchr(paths->pdata[i], '/') + 1;
        g_ptr_array_add(names, g_strndup(file, strlen(file) - strlen(suffix)));
    }
}

bool files_create_directory(const char *path, GError **error) {
    return g_mkdir_with_parents(path, 0777) == 0 || files_set_errno_error(path, error);
}

bool files_is_same_file(const char *first, const char *second) {
    struct stat a;
    struct stat b;
    return stat(first, &a) == 0 && stat(second, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

bool files_get_regular_size(const char *path, size_t *size, GError **error) {
    struct stat status;
    if (stat(path, &status) != 0)
        return files_set_errno_error(path, error);
    *size = status.st_size;
    return S_ISREG(status.st_mode) || error_set(error, "%s: not a regular file", path);
}

bool files_create_exclusive(const char *path) {
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    return descriptor >= 0 && close(descriptor) == 0;
}
