/* The shader IR: an append-only graph of scalar nodes, so always in topological order. */
#pragma once

#include "nightglass_shader.h"
#include "shader/operations.h"

/* Bounds nodes plus compiled instructions, summed over all effects of a graph. */
constexpr int MAX_NODES = 1 << 21;

/* The value of ng_node.band for a node that can change on every row. */
constexpr int32_t NO_BAND = -1;

typedef struct {
    ng_op op;
    uint8_t rate;
    bool depends_on_time; /* it can grow with time beyond a float's precision */
    int32_t in[3];
    int32_t immediate;
    /* The index of the one DISCRETE node, such as floor(8 * v), through which this node depends
     * on y; 0 if it does not depend on y. */
    int32_t band;
    int32_t next_in_bucket;
    uint32_t call_index; /* the ng_graph_call that created it */
    double number;       /* a constant's value; for a parameter, the graph's restart_count */
} ng_node;

struct ng_graph {
    ng_graph_mode mode;
    ng_node *nodes; /* index 0 is the null node */
    int32_t *buckets;
    int count, capacity;
    int count_at_restart, instruction_count;
    bool is_full; /* a node could not be added */
    uint32_t call_count, call_count_at_restart, restart_count;
};

static inline ng_term ng_literal(double number) {
    return (ng_term){.number = number};
}

#define NO_TERM ((ng_term){})

static inline bool ng_is_literal(ng_term term, double number) {
    return !term.node && term.number == number;
}

static inline bool ng_is_constant(const ng_graph *graph, ng_term term) {
    return !graph->nodes[term.node].rate;
}

/* Whether `term` has one value for the whole frame, and so is a double. */
static inline bool ng_is_uniform(const ng_graph *graph, ng_term term) {
    return !(graph->nodes[term.node].rate & RATE_FLOAT);
}

/* Appends a node, unless the result is a constant or an identical node exists. */
ng_term ng_emit(ng_graph *graph, ng_op op, int immediate, ng_term a, ng_term b, ng_term c);
/* `op` is OP_PARAM or OP_FILE. */
ng_term ng_emit_param(ng_graph *graph, ng_op op, int immediate);
/* Fails if a node could not be added since the last check, and clears is_full. */
[[nodiscard]] bool ng_graph_check_capacity(ng_graph *graph, ng_error *error);
bool ng_set_operation_limit_error(ng_error *error);

static inline ng_term ng_emit1(ng_graph *graph, ng_op op, ng_term a) {
    return ng_emit(graph, op, 0, a, NO_TERM, NO_TERM);
}

static inline ng_term ng_emit2(ng_graph *graph, ng_op op, ng_term a, ng_term b) {
    return ng_emit(graph, op, 0, a, b, NO_TERM);
}
