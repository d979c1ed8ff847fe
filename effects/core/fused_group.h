/* Pass fusion: one traversal of the frame runs any pass and the row-local passes after it. */
#pragma once

#include "core/catalog.h"

/* The state of one worker during a fused group. */
typedef struct {
    alignas(NG_ALIGNMENT) int next_row;
    double milliseconds[NG_MAX_PASSES];
} ng_worker_state;

/* The state that persists from one fused group to the next. */
typedef struct {
    ng_workers *workers;
    const ng_catalog *catalog;
    ng_worker_state *worker_states;
    ng_image unmixed_rows; /* one row per worker, for a pass's output before `mix` is applied */
    bool is_profiling;
    ng_interrupt *interrupt;
    void *interrupt_context;
    _Atomic bool is_interrupted;
} ng_executor;

typedef struct {
    ng_executor *executor;
    ng_pass *const *passes; /* a group of no passes is an opaque copy */
    int count;
    ng_image source, target, planes; /* padded, and not overlapping */
    double time;
} ng_fused_group;

void ng_fused_group_run(ng_fused_group *group);
