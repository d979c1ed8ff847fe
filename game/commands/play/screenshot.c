#include "commands/play/screenshot.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "base/files.h"
#include "image/image_file.h"

/* Creates an empty file, so that no other run can use the path. */
static char *reserve_path(const char *directory, GError **error) {
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *time = g_date_time_format(now, "%Y-%m-%d_%H-%M-%S");
    for (int number = 1;; number++) {
        g_autofree char *path = number == 1
                                    ? g_strdup_printf("%s/%s.png", directory, time)
                                    : g_strdup_printf("%s/%s_%d.png", directory, time, number);
        if (files_create_exclusive(path))
            return g_steal_pointer(&path);
        if (errno != EEXIST) {
            files_set_errno_error(path, error);
            return nullptr;
        }
    }
}

char *screenshot_save(const char *directory, const ng_image *frame, GError **error) {
    g_autofree char *path =
        files_create_directory(directory, error) ? reserve_path(directory, error) : nullptr;
    if (!path)
        return nullptr;
    if (image_save(path, frame, IMAGE_OPAQUE, error))
        return g_steal_pointer(&path);
    g_unlink(path);
    return nullptr;
}
