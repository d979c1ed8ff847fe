/* Deletes the temporary file of a g_file_set_contents_full call whose process was killed. GLib
 * names it FILE.XXXXXX, which could also be a user's backup, so a journal records each write in
 * progress. */
#pragma once

#include "base/file_lock.h"

/* Cleans up after an interrupted write in the directory of `path`, and records that `path` is being
 * written until the lock is released. Returns nullptr if the journal cannot be created. */
[[nodiscard]] FileLock *write_journal_begin(const char *path);
