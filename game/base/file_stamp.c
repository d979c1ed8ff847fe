#include "base/file_stamp.h"

#include <sys/stat.h>

#include "nightglass.h"

/* Twice the longest tick of the clock that file systems take timestamps from. */
constexpr int64_t RACY_MICROSECONDS = 20000;
/* The coarsest file systems round timestamps to two seconds. */
constexpr int COARSE_SECONDS = 3;

static int64_t convert_to_nanoseconds(struct timespec time) {
    return time.tv_sec * INT64_C(1000000000) + time.tv_nsec;
}

FileVersion file_version_query(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return (FileVersion){};
    bool is_regular = S_ISREG(status.st_mode);
    FileVersion version = {.change_time_ns = convert_to_nanoseconds(status.st_ctim),
                           .exists = true,
                           .is_empty = is_regular && status.st_size == 0};
    version.has_coarse_time = is_regular && status.st_mtim.tv_nsec == 0 &&
                              labs(time(nullptr) - status.st_mtim.tv_sec) <= COARSE_SECONDS;
    const uint64_t fields[] = {status.st_ino, status.st_size, version.change_time_ns,
                               convert_to_nanoseconds(status.st_mtim)};
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        version.hash = ng_random(version.hash, fields[i]);
    return version;
}

FileStamp file_stamp_compute(const GPtrArray *paths, int64_t read_at) {
    FileStamp stamp = {};
    for (guint i = 0; i < paths->len; i++) {
        FileVersion version = file_version_query(paths->pdata[i]);
        stamp.hash = ng_random(stamp.hash, version.hash);
        stamp.is_racy |= version.change_time_ns / 1000 > read_at - RACY_MICROSECONDS;
    }
    return stamp;
}

bool file_stamp_is_current(FileStamp stamp, const GPtrArray *paths) {
    return !stamp.is_racy && stamp.hash == file_stamp_compute(paths, 0).hash;
}

void file_list_add_all(GPtrArray *list, const GPtrArray *paths) {
    for (guint i = 0; i < paths->len; i++)
        g_ptr_array_add(list, g_strdup(paths->pdata[i]));
}
