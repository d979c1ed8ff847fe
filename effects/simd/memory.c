/* Aligned memory allocation, on huge pages for large blocks. */
#include "simd/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "simd/isa.h"

constexpr size_t HUGE_PAGE_BYTES = 2 << 20;

void *ng_allocate_zeroed(size_t bytes, ng_error *error) {
    /* Huge pages save page faults now, and TLB misses when the block is sampled. */
    bool is_huge = bytes >= HUGE_PAGE_BYTES;
    void *memory = nullptr;
    if (posix_memalign(&memory, is_huge ? HUGE_PAGE_BYTES : NG_ALIGNMENT, bytes ? bytes : 1) != 0) {
        if (error)
            snprintf(error->message, sizeof error->message, "out of memory (%zu more bytes needed)",
                     bytes);
        return nullptr;
    }
    if (is_huge)
        madvise(memory, bytes, MADV_HUGEPAGE);
    return memset(memory, 0, bytes);
}
