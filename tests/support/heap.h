/* Heap usage measurement, for leak and allocation tests. */
#pragma once

#include <stddef.h>

/* The number of bytes that are currently allocated. */
size_t heap_get_allocated_bytes(void);
