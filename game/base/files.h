/* File I/O: whole-file reads, atomic writes and directory listings. Errors read "path: cause". */
#pragma once

#include "base/error.h"

constexpr size_t MEBIBYTE = 1 << 20;

/* Returns the contents and a terminating NUL, or fails if they exceed `limit` bytes. `length` may
 * be nullptr. Free the result with g_free. */
char *files_read(const char *path, size_t limit, size_t *length, GError **error);
/* As files_read, but strips a UTF-8 byte-order mark. Line endings are unchanged. */
char *files_read_text(const char *path, size_t limit, size_t *length, GError **error);

/* Atomically creates or replaces a file in an existing directory. It follows symbolic links,
 * preserves permissions, and writes directly to a device or a pipe. */
bool files_write(const char *path, const void *data, size_t length, GError **error);
/* Overwrites a regular file, not atomically: for output that a second run would regenerate. */
bool files_write_unsynced(const char *path, const void *data, size_t length, GError **error);
/* Predicts whether files_write can write `path`, so that a long job fails before it starts. */
bool files_check_writable(const char *path, GError **error);

/* These two block even if O_NONBLOCK is set, and errors identify the descriptor as `name`. The
 * first reads `capacity` bytes, or fewer at end of file. */
bool files_read_from(int descriptor, const char *name, void *data, size_t capacity, size_t *length,
                     GError **error);
bool files_write_to(int descriptor, const char *name, const void *data, size_t length,
                    GError **error);
/* Whether a read would return without blocking. */
bool files_is_readable_now(int descriptor);

/* The regular file that files_write would create or replace, or nullptr if `path` is another type,
 * such as a pipe. Free it with g_free. */
char *files_resolve_regular(const char *path);
/* The absolute path with no symbolic links, or nullptr if no file exists. Free it with g_free. */
char *files_resolve_existing(const char *path);
/* Fails for anything but a regular file. */
bool files_get_regular_size(const char *path, size_t *size, GError **error);
/* Creates an empty file, and fails with errno set to EEXIST if `path` exists. */
bool files_create_exclusive(const char *path);
/* Whether both paths resolve to the same existing file. */
bool files_is_same_file(const char *first, const char *second);

/* The sorted paths (char *) of the entries that end in `suffix` and are not hidden. An unreadable
 * directory gives an empty list. */
GPtrArray *files_list_directory(const char *directory, const char *suffix);
/* Appends the names of the same entries, without `directory` or `suffix`. */
void files_append_stems(GPtrArray *names, const char *directory, const char *suffix);
/* Also creates missing parent directories. */
bool files_create_directory(const char *path, GError **error);
/* Sets "path: cause" from errno, and returns false. */
bool files_set_errno_error(const char *path, GError **error);
