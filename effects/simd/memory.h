/* Aligned memory allocation. */
#pragma once

#include "nightglass.h"

/* The block is aligned for any vector and already paged in. Free it with free(). */
[[nodiscard]] void *ng_allocate_zeroed(size_t bytes, ng_error *error);
