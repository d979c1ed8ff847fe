/* Screenshots, which never replace a file. */
#pragma once

#include "base/error.h"
#include "nightglass.h"

/* Writes a PNG named after the current time, and returns its path, to be freed with g_free. */
char *screenshot_save(const char *directory, const ng_image *frame, GError **error);
