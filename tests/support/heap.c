/* Reads the heap usage from glibc or from a sanitizer's allocator. */
#include "support/heap.h"

#include <malloc.h>

/* A sanitizer replaces the allocator, so mallinfo2 does not count its allocations. */
// NOLINTNEXTLINE(bugprone-reserved-identifier)
__attribute__((weak)) size_t __sanitizer_get_current_allocated_bytes(void);

size_t heap_get_allocated_bytes(void) {
    if (__sanitizer_get_current_allocated_bytes)
        return __sanitizer_get_current_allocated_bytes();
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}
