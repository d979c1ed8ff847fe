/* Hash and value noise. A point's key is the sum of per-axis keys, and an integer step adds a fixed
 * stride. So each axis is hoisted separately, and time's integer part never becomes a float. */
#include "shader/noise.h"

#include "shader/extended_precision.h"

static ng_term add_key(ng_graph *graph, ng_term key, ng_term coordinate, int axis) {
    return ng_emit2(graph, OP_KEY_ADD, key,
                    ng_emit(graph, OP_TO_KEY, axis, coordinate, NO_TERM, NO_TERM));
}

/* Returns the key of the seed and of the time-dependent integer part of `point`. */
static ng_term emit_base_key(ng_graph *graph, const ng_expr *point, ng_term remainder[4]) {
    ng_term key = ng_emit1(graph, OP_SEED, NO_TERM);
    for (int axis = 0; axis < point->size; axis++) {
        ng_split parts = ng_split_integer_part(graph, point->parts[axis]);
        remainder[axis] = parts.low;
        if (!ng_is_literal(parts.high, 0))
            key = add_key(graph, key, parts.high, axis);
    }
    return key;
}

ng_term ng_emit_hash(ng_graph *graph, const ng_expr *point) {
    ng_term remainder[4], key = emit_base_key(graph, point, remainder);
    /* Starts at the last axis, which is the most likely to be uniform. */
    for (int axis = point->size - 1; axis >= 0; axis--)
        key = add_key(graph, key, remainder[axis], axis);
    return ng_emit1(graph, OP_HASH, key);
}

static bool is_per_pixel(const ng_graph *graph, ng_term term) {
    return (graph->nodes[term.node].rate & RATE_PIXEL) == RATE_PIXEL;
}

/* Axis-aligned noise is expanded into primitive operations, nearly all of which are hoisted. */
static ng_term emit_value_noise(ng_graph *graph, const ng_term *point, int axis_count,
                                ng_term key) {
    if (axis_count == 0)
        return ng_emit1(graph, OP_LATTICE, key);
    if (axis_count == 2 && (is_per_pixel(graph, point[0]) || is_per_pixel(graph, point[1])))
        return ng_emit(graph, OP_NOISE, 0, point[0], point[1], key);
    int axis = axis_count - 1;
    ng_term cell_key = add_key(graph, key, ng_emit1(graph, OP_FLOOR, point[axis]), axis);
    ng_term from = emit_value_noise(graph, point, axis, cell_key);
    ng_term to =
        emit_value_noise(graph, point, axis, add_key(graph, cell_key, ng_literal(1), axis));
    ng_term weight = ng_emit1(graph, OP_SMOOTH, ng_emit1(graph, OP_FRACT, point[axis]));
    return ng_emit(graph, OP_MIX, 0, from, to, weight);
}

ng_term ng_emit_noise(ng_graph *graph, const ng_expr *point) {
    ng_term remainder[4], key = emit_base_key(graph, point, remainder);
    return emit_value_noise(graph, remainder, point->size, key);
}
