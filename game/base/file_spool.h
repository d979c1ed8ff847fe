/* Transactional replacement of a set of files. Until the commit, their contents are in one unlinked
 * file, so a process that fails or is killed leaves no temporary file. */
#pragma once

#include "base/error.h"

typedef struct FileSpool FileSpool;

FileSpool *file_spool_create(void);
void file_spool_destroy(FileSpool *spool);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FileSpool, file_spool_destroy)

/* Thread-safe. A device or a pipe is written immediately. */
bool file_spool_add(FileSpool *spool, const char *path, const void *data, size_t length,
                    GError **error);
/* Writes every file under a temporary name, then renames them all. Like files_write, it follows
 * symbolic links and preserves permissions. */
bool file_spool_commit(FileSpool *spool, GError **error);
