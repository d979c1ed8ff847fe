/* The arena allocator of a pass. Allocations count against NG_MAX_PASS_BYTES. */
#include <stdlib.h>

#include "core/error.h"
#include "core/pass.h"
#include "simd/memory.h"

typedef struct ng_allocation {
    struct ng_allocation *next;
    alignas(NG_ALIGNMENT) char memory[];
} ng_allocation;

static bool check_memory_limit(const ng_pass *pass, size_t bytes) {
    return bytes <= NG_MAX_PASS_BYTES - pass->heap->allocated_bytes ||
           ng_set_error(pass->allocation_error,
                        "%s at %dx%d exceeds the limit of 2 GiB for all textures and history",
                        pass->job.effect->name, pass->job.width, pass->job.height);
}

void *ng_pass_allocate(ng_job *job, size_t bytes) {
    ng_pass *pass = (ng_pass *)job;
    if (!check_memory_limit(pass, bytes))
        return nullptr;
    ng_allocation *allocation =
        ng_allocate_zeroed(sizeof *allocation + bytes, pass->allocation_error);
    if (!allocation)
        return nullptr;
    allocation->next = pass->allocations;
    pass->allocations = allocation;
    pass->allocated_bytes += bytes;
    pass->heap->allocated_bytes += bytes;
    return allocation->memory;
}

bool ng_pass_allocate_image(ng_job *job, ng_image *image, int width, int height) {
    int stride = ng_pad_width(width);
    *image = (ng_image){ng_pass_allocate(job, sizeof(uint32_t) * stride * height), width, height,
                        stride};
    return image->pixels != nullptr;
}

bool ng_pass_allocate_per_worker(ng_job *job, size_t bytes) {
    ng_pass *pass = (ng_pass *)job;
    pass->worker_scratch_bytes = (bytes + NG_ALIGNMENT - 1) / NG_ALIGNMENT * NG_ALIGNMENT;
    pass->worker_scratch =
        ng_pass_allocate(job, pass->worker_scratch_bytes * ng_workers_count(job->workers));
    return pass->worker_scratch != nullptr;
}

void *ng_pass_get_worker_scratch(const ng_job *job, int worker) {
    const ng_pass *pass = (const ng_pass *)job;
    return pass->worker_scratch ? pass->worker_scratch + worker * pass->worker_scratch_bytes
                                : nullptr;
}

void ng_pass_reserve_scratch(ng_job *job, size_t bytes) {
    ((ng_pass *)job)->scratch_bytes = bytes;
}

void ng_pass_free_buffers(ng_pass *pass) {
    while (pass->allocations) {
        ng_allocation *allocation = pass->allocations;
        pass->allocations = allocation->next;
        free(allocation);
    }
    pass->heap->allocated_bytes -= pass->allocated_bytes;
    pass->allocated_bytes = pass->scratch_bytes = 0;
    pass->worker_scratch = nullptr;
    pass->is_allocated = pass->are_params_applied = false;
    pass->job.frame_count = 0;
}

static bool grow_scratch(ng_pass_heap *heap, size_t bytes, ng_error *error) {
    if (bytes <= heap->scratch_bytes)
        return true;
    free(heap->scratch);
    heap->scratch = ng_allocate_zeroed(bytes, error);
    heap->scratch_bytes = heap->scratch ? bytes : 0;
    return heap->scratch != nullptr;
}

bool ng_pass_update_buffers(ng_pass *pass, int width, int height, ng_error *error) {
    ng_job *job = &pass->job;
    const ng_kernel *kernel = job->effect->kernel;
    if (!pass->is_allocated || job->width != width || job->height != height) {
        ng_pass_free_buffers(pass);
        job->width = width;
        job->height = height;
        pass->allocation_error = error;
        job->state = ng_pass_allocate(job, kernel->state_size);
        pass->is_allocated =
            job->state && (!kernel->allocate_buffers || kernel->allocate_buffers(job));
    }
    if (!pass->is_allocated || !grow_scratch(pass->heap, pass->scratch_bytes, error)) {
        ng_pass_free_buffers(pass);
        return false;
    }
    if (!pass->are_params_applied && kernel->apply_params)
        kernel->apply_params(job);
    pass->are_params_applied = true;
    return true;
}
