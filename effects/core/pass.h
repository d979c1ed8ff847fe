/* A pass: one instance of an effect, with its parameter values and buffers. */
#pragma once

#include "core/kernel.h"

/* The memory accounting and the scratch buffer that the passes of one pipeline share. */
typedef struct {
    size_t allocated_bytes;
    void *scratch;
    size_t scratch_bytes;
} ng_pass_heap;

struct ng_pass {
    ng_job job; /* first, so that a job pointer converts to its pass */
    bool is_enabled, is_parked;
    bool is_allocated, are_params_applied;
    double mix, milliseconds;

    ng_pass_heap *heap;
    struct ng_allocation *allocations; /* a linked list */
    size_t allocated_bytes, scratch_bytes;
    char *worker_scratch;
    size_t worker_scratch_bytes;
    ng_error *allocation_error; /* valid during allocate_buffers */

    ng_value values[];
};

[[nodiscard]] ng_pass *ng_pass_create(const ng_effect *effect, const ng_options *options,
                                      ng_pass_heap *heap, ng_error *error);
void ng_pass_destroy(ng_pass *pass);
/* Calls the kernel's allocate_buffers and apply_params if their results are out of date. */
[[nodiscard]] bool ng_pass_update_buffers(ng_pass *pass, int width, int height, ng_error *error);
void ng_pass_free_buffers(ng_pass *pass);
