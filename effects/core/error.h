/* Error reporting inside the library. */
#pragma once

#include "nightglass.h"

/* Formats the message into `error`, unless it is null. Always returns false. */
[[gnu::format(printf, 2, 3)]] bool ng_set_error(ng_error *error, const char *format, ...);
