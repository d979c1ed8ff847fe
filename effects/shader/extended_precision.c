/* Extended precision for time: after 30 days, a float resolves it only to 0.25 s. So where time
 * meets a varying value, the result is a SPLIT node of three operands: a high part, a low part and
 * the plain float approximation. Sums and products propagate both parts. A periodic function does
 * range reduction on the high part before it adds them; any other operation reads the
 * approximation. Dead code elimination removes the unused operands.
 *
 * The high part is a uniform double, at no cost per pixel, until it is multiplied by a varying
 * value. From then on it is a float, and the low part accumulates its rounding error.
 *
 * C does not specify the evaluation order of arguments, so node indices may differ between
 * compilers. No result depends on them. */
#include "shader/extended_precision.h"

static bool depends_on_time(const ng_graph *graph, ng_term term) {
    return graph->nodes[term.node].depends_on_time;
}

static bool is_split(const ng_graph *graph, ng_term term) {
    return graph->nodes[term.node].op == OP_SPLIT;
}

static ng_term get_operand(const ng_graph *graph, ng_term term, int index) {
    int32_t operand = graph->nodes[term.node].in[index];
    const ng_node *node = &graph->nodes[operand];
    return node->rate ? (ng_term){.node = operand} : ng_literal(node->number);
}

static ng_split split_term(const ng_graph *graph, ng_term term) {
    if (is_split(graph, term))
        return (ng_split){get_operand(graph, term, 0), get_operand(graph, term, 1)};
    return depends_on_time(graph, term) ? (ng_split){.high = term} : (ng_split){.low = term};
}

static ng_term join_parts(ng_graph *graph, ng_split parts, ng_term approximation) {
    return ng_emit(graph, OP_SPLIT, 0, parts.high, parts.low, approximation);
}

/* ---- Term arithmetic that omits zero operands ---- */

static bool is_zero(const ng_graph *graph, ng_term term) {
    return ng_is_constant(graph, term) && term.number == 0;
}

static ng_term emit_add(ng_graph *graph, ng_term a, ng_term b) {
    return is_zero(graph, a) ? b : is_zero(graph, b) ? a : ng_emit2(graph, OP_ADD, a, b);
}

static ng_term emit_mul(ng_graph *graph, ng_term a, ng_term b) {
    return is_zero(graph, a) || is_zero(graph, b) ? NO_TERM : ng_emit2(graph, OP_MUL, a, b);
}

static ng_term emit_negation(ng_graph *graph, ng_term term) {
    return emit_mul(graph, term, ng_literal(-1));
}

/* The rounding error of converting a uniform double to float. */
static ng_term emit_float_error(ng_graph *graph, ng_term term) {
    return ng_is_uniform(graph, term) ? ng_emit1(graph, OP_FLOAT_ERROR, term) : NO_TERM;
}

static bool are_uniform(const ng_graph *graph, ng_term a, ng_term b) {
    return ng_is_uniform(graph, a) && ng_is_uniform(graph, b);
}

static ng_term emit_product_error(ng_graph *graph, ng_term a, ng_term b) {
    if (are_uniform(graph, a, b))
        return NO_TERM;
    ng_term operand_error = emit_add(graph, emit_mul(graph, emit_float_error(graph, a), b),
                                     emit_mul(graph, a, emit_float_error(graph, b)));
    return emit_add(graph, ng_emit2(graph, OP_PRODUCT_ERROR, a, b), operand_error);
}

/* high - count * period, compensated for catastrophic cancellation. */
static ng_term emit_residual(ng_graph *graph, ng_term high, ng_term count, ng_term period) {
    ng_term difference = ng_emit2(graph, OP_SUB, high, ng_emit2(graph, OP_MUL, count, period));
    return emit_add(graph,
                    ng_emit2(graph, OP_SUB, difference, emit_product_error(graph, count, period)),
                    emit_float_error(graph, high));
}

/* ---- Split arithmetic ---- */

static ng_split add_splits(ng_graph *graph, ng_split a, ng_split b) {
    ng_split total = {emit_add(graph, a.high, b.high), emit_add(graph, a.low, b.low)};
    if (is_zero(graph, a.high) || is_zero(graph, b.high) || are_uniform(graph, a.high, b.high))
        return total;
    ng_term error =
        emit_add(graph, emit_float_error(graph, a.high), emit_float_error(graph, b.high));
    error = emit_add(graph, error, ng_emit2(graph, OP_SUM_ERROR, a.high, b.high));
    return (ng_split){total.high, emit_add(graph, total.low, error)};
}

static ng_split scale_split(ng_graph *graph, ng_split parts, ng_term factor) {
    return (ng_split){emit_mul(graph, parts.high, factor),
                      emit_add(graph, emit_mul(graph, parts.low, factor),
                               emit_product_error(graph, parts.high, factor))};
}

static ng_split divide_split(ng_graph *graph, ng_split parts, ng_term divisor) {
    ng_term quotient = ng_emit2(graph, OP_DIV, parts.high, divisor);
    if (!are_uniform(graph, parts.high, divisor))
        parts.low = emit_add(graph, parts.low, emit_residual(graph, parts.high, quotient, divisor));
    return (ng_split){quotient, ng_emit2(graph, OP_DIV, parts.low, divisor)};
}

/* Returns a small value that is congruent to `term` modulo `period`. */
static ng_term reduce_range(ng_graph *graph, ng_term term, ng_term period) {
    ng_split parts = split_term(graph, term);
    if (are_uniform(graph, parts.high, period))
        return emit_add(graph, parts.low, ng_emit2(graph, OP_MOD, parts.high, period));
    ng_term count = ng_emit1(graph, OP_FLOOR, ng_emit2(graph, OP_DIV, parts.high, period));
    return emit_add(graph, parts.low, emit_residual(graph, parts.high, count, period));
}

ng_split ng_split_integer_part(ng_graph *graph, ng_term term) {
    ng_split parts = split_term(graph, term);
    if (!depends_on_time(graph, term))
        return parts;
    return (ng_split){ng_emit1(graph, OP_FLOOR, parts.high),
                      emit_add(graph, parts.low, ng_emit1(graph, OP_FRACT, parts.high))};
}

/* ---- Operations ---- */

static ng_term apply_sum(ng_graph *graph, ng_op op, ng_term a, ng_term b) {
    ng_split second = split_term(graph, b);
    if (op == OP_SUB)
        second = (ng_split){emit_negation(graph, second.high), emit_negation(graph, second.low)};
    ng_split total = add_splits(graph, split_term(graph, a), second);
    bool may_cancel = depends_on_time(graph, a) && depends_on_time(graph, b);
    return join_parts(graph, total,
                      may_cancel ? emit_add(graph, total.high, total.low)
                                 : ng_emit2(graph, op, a, b));
}

static ng_term apply_product(ng_graph *graph, ng_term a, ng_term b) {
    bool scales_b = is_split(graph, b) || !depends_on_time(graph, a);
    return join_parts(graph,
                      scale_split(graph, split_term(graph, scales_b ? b : a), scales_b ? a : b),
                      ng_emit2(graph, OP_MUL, a, b));
}

static ng_term apply_select(ng_graph *graph, ng_term condition, ng_term if_true, ng_term if_false) {
    ng_split a = split_term(graph, if_true), b = split_term(graph, if_false);
    ng_term high = ng_emit(graph, OP_SELECT, 0, condition, a.high, b.high);
    if (!ng_is_uniform(graph, high)) {
        a.low = emit_add(graph, a.low, emit_float_error(graph, a.high));
        b.low = emit_add(graph, b.low, emit_float_error(graph, b.high));
    }
    return join_parts(graph,
                      (ng_split){high, ng_emit(graph, OP_SELECT, 0, condition, a.low, b.low)},
                      ng_emit(graph, OP_SELECT, 0, condition, if_true, if_false));
}

static ng_term apply_floor(ng_graph *graph, ng_term term) {
    ng_split parts = ng_split_integer_part(graph, term);
    parts.low = ng_emit1(graph, OP_FLOOR, parts.low);
    return join_parts(graph, parts, emit_add(graph, parts.high, parts.low));
}

static ng_term apply_fmod(ng_graph *graph, ng_term a, ng_term b) {
    ng_term modulus = ng_emit1(graph, OP_ABS, b);
    ng_term remainder = ng_emit2(graph, OP_MOD, reduce_range(graph, a, modulus), modulus);
    ng_term wraps = emit_mul(graph, ng_emit2(graph, OP_LT, a, ng_literal(0)),
                             ng_emit2(graph, OP_LT, ng_literal(0), remainder));
    return ng_emit(graph, OP_SELECT, 0, wraps, ng_emit2(graph, OP_SUB, remainder, modulus),
                   remainder);
}

/* For operations whose first operand depends on time. */
static ng_term apply_to_time(ng_graph *graph, ng_op op, ng_term a, ng_term b, ng_term c) {
    switch (op) {
    case OP_DIV:
        return join_parts(graph, divide_split(graph, split_term(graph, a), b),
                          ng_emit2(graph, op, a, b));
    case OP_ABS:
        return apply_select(graph, ng_emit2(graph, OP_LT, a, ng_literal(0)),
                            apply_product(graph, a, ng_literal(-1)), a);
    case OP_FLOOR:
        return apply_floor(graph, a);
    case OP_FRACT:
        return ng_emit1(graph, op, ng_split_integer_part(graph, a).low);
    case OP_SIN:
    case OP_COS:
        return ng_emit1(graph, op, reduce_range(graph, a, ng_literal(2 * NG_PI)));
    case OP_MOD:
        return ng_emit2(graph, op, reduce_range(graph, a, b), b);
    case OP_FMOD:
        return apply_fmod(graph, a, b);
    default:
        return ng_emit(graph, op, 0, a, b, c);
    }
}

ng_term ng_apply(ng_graph *graph, ng_op op, ng_term a, ng_term b, ng_term c) {
    bool uses_time =
        depends_on_time(graph, a) || depends_on_time(graph, b) || depends_on_time(graph, c);
    if (!uses_time || (are_uniform(graph, a, b) && ng_is_uniform(graph, c)))
        return ng_emit(graph, op, 0, a, b, c);
    switch (op) {
    case OP_ADD:
    case OP_SUB:
        return apply_sum(graph, op, a, b);
    case OP_MUL:
        return apply_product(graph, a, b);
    case OP_SELECT:
        return apply_select(graph, a, b, c);
    case OP_MIN:
        return apply_select(graph, ng_emit2(graph, OP_LT, a, b), a, b);
    case OP_MAX:
        return apply_select(graph, ng_emit2(graph, OP_LT, b, a), a, b);
    case OP_MIX:
        return ng_apply2(graph, OP_ADD, a,
                         ng_apply2(graph, OP_MUL, ng_apply2(graph, OP_SUB, b, a), c));
    default:
        return depends_on_time(graph, a) ? apply_to_time(graph, op, a, b, c)
                                         : ng_emit(graph, op, 0, a, b, c);
    }
}
