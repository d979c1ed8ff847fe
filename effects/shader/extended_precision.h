/* Extended-precision arithmetic for values that depend on time, which grows without bound. */
#pragma once

#include "shader/graph.h"

/* The value high + low. `high` is exact at any magnitude; `low` is a small float. */
typedef struct {
    ng_term high, low;
} ng_split;

/* As ng_emit, but preserves the precision of operands that depend on time. */
ng_term ng_apply(ng_graph *graph, ng_op op, ng_term a, ng_term b, ng_term c);
/* Splits `term` into an integer and the remainder. The integer is 0 unless it depends on time. */
ng_split ng_split_integer_part(ng_graph *graph, ng_term term);

static inline ng_term ng_apply1(ng_graph *graph, ng_op op, ng_term a) {
    return ng_apply(graph, op, a, NO_TERM, NO_TERM);
}

static inline ng_term ng_apply2(ng_graph *graph, ng_op op, ng_term a, ng_term b) {
    return ng_apply(graph, op, a, b, NO_TERM);
}
