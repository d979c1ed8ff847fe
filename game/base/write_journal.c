#include "base/write_journal.h"

#include <fcntl.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

/* A file modified later than this after the journal entry is not from that write. */
constexpr double MAX_WRITE_SECONDS = 2;

static double get_modification_time(const struct stat *status) {
    return (double)status->st_mtim.tv_sec + (double)status->st_mtim.tv_nsec / 1e9;
}

static void delete_temporary_files(const char *directory, const char *name, double start_time) {
    g_autoptr(GDir) entries = g_dir_open(directory, 0, nullptr);
    if (!entries)
        return;
    for (const char *entry = g_dir_read_name(entries); entry; entry = g_dir_read_name(entries)) {
        if (!g_str_has_prefix(entry, name) ||
            !g_regex_match_simple("^\\.[0-9A-Z]{6}$", entry + strlen(name), G_REGEX_RAW, 0))
            continue;
        g_autofree char *path = g_build_filename(directory, entry, nullptr);
        struct stat status;
        double delay = lstat(path, &status) == 0 ? get_modification_time(&status) - start_time : -1;
        if (delay >= 0 && delay <= MAX_WRITE_SECONDS)
            unlink(path);
    }
}

FileLock *write_journal_begin(const char *path) {
    g_autofree char *directory = g_path_get_dirname(path);
    FileLock *journal = file_lock_acquire(directory, "write");
    if (!journal)
        return nullptr;
    char interrupted_name[NAME_MAX + 1] = {};
    struct stat status;
    if (read(journal->descriptor, interrupted_name, NAME_MAX) > 0 &&
        fstat(journal->descriptor, &status) == 0)
        delete_temporary_files(directory, interrupted_name, get_modification_time(&status));
    /* The terminator truncates a longer, earlier entry. A failure only prevents a later cleanup. */
    g_autofree char *name = g_path_get_basename(path);
    [[maybe_unused]] ssize_t count = pwrite(journal->descriptor, name, strlen(name) + 1, 0);
    return journal;
}
