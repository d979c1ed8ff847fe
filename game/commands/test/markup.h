/* Escaping of untrusted strings in HTML and XML. */
#pragma once

#include "base/error.h"

/* Appends `pattern`, replacing each %s with an escaped argument, which need not be valid UTF-8. No
 * other conversion is supported. */
void markup_append(GString *markup, const char *pattern, ...) G_GNUC_PRINTF(2, 3);
