/* Error reporting and exit statuses. A GError's message is ready to print: "file:line: cause". */
#pragma once

#include <glib.h>

#include "nightglass.h"

enum { EXIT_STATUS_OK = 0, EXIT_STATUS_MISMATCH = 1, EXIT_STATUS_BAD_INPUT = 2 };

/* Both set `error` and return false, for `return error_set(error, ...)`. */
[[gnu::format(printf, 2, 3)]] bool error_set(GError **error, const char *format, ...);
bool error_set_from_engine(GError **error, const ng_error *cause);
