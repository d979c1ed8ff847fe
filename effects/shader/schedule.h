/* The schedule: the live IR nodes with their stages, and the compiler passes that work on it. */
#pragma once

#include "shader/graph.h"
#include "shader/program.h"

typedef struct {
    const ng_node *node;
    ng_op op;
    int in[MAX_OPERANDS];
    int stage;
    int use_count;       /* register allocation decrements it at each use */
    bool crosses_stages; /* another stage reads it, so it is stored in a table */
    bool is_fused;       /* merged into its only user */
    int channels[3];     /* for a color: the indices of the green and blue entries, or 0 */
    ng_slot slot;
} ng_schedule_entry;

typedef struct {
    ng_schedule_entry *entries; /* index 0 is the null entry */
    int count;
    int band_keys[MAX_BANDS], band_count;
    bool is_optimized;
} ng_schedule;

/* Schedules the nodes that `root` depends on; the caller frees `entries`. False: out of memory. */
[[nodiscard]] bool ng_schedule_build(ng_schedule *schedule, const ng_graph *graph, int32_t root);
/* Each fusion saves a store and a load, and changes no result. */
void ng_fuse_instructions(ng_schedule *schedule);
/* Assigns each entry a slot and emits the instructions. Returns false if out of memory. */
[[nodiscard]] bool ng_allocate_registers(ng_schedule *schedule, ng_program *program);
