/* Error message formatting. */
#include "core/error.h"

#include <stdarg.h>
#include <stdio.h>

bool ng_set_error(ng_error *error, const char *format, ...) {
    if (error) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(error->message, sizeof error->message, format, arguments);
        va_end(arguments);
    }
    return false;
}
