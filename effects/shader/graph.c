/* IR construction: constant folding, common subexpression elimination (by hash consing), algebraic
 * simplification, and inference of each node's rate. */
#include "shader/graph.h"

#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "simd/scalar_math.h"

constexpr int INITIAL_CAPACITY = 1024;

static uint64_t get_bits(double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static int32_t *get_bucket(const ng_graph *graph, const ng_node *node) {
    const uint64_t fields[] = {node->op,    node->immediate, node->in[0],
                               node->in[1], node->in[2],     get_bits(node->number)};
    uint64_t hash = 0;
    for (int i = 0; i < NG_COUNT(fields); i++) {
        hash = (hash + fields[i]) * 0x9E3779B97F4A7C15U;
        hash ^= hash >> 32;
    }
    return &graph->buckets[hash & (graph->capacity - 1)];
}

static void insert_into_bucket(ng_graph *graph, int32_t index) {
    int32_t *bucket = get_bucket(graph, &graph->nodes[index]);
    graph->nodes[index].next_in_bucket = *bucket;
    *bucket = index;
}

static bool grow_storage(ng_graph *graph) {
    int capacity = ng_max(2 * graph->capacity, INITIAL_CAPACITY);
    ng_node *nodes = realloc(graph->nodes, capacity * sizeof *nodes);
    if (!nodes)
        return false;
    graph->nodes = nodes;
    int32_t *buckets = calloc(capacity, sizeof *buckets);
    if (!buckets)
        return false;
    free(graph->buckets);
    graph->buckets = buckets;
    graph->capacity = capacity;
    for (int i = 1; i < graph->count; i++)
        insert_into_bucket(graph, i);
    return true;
}

static int32_t find_duplicate(const ng_graph *graph, const ng_node *node) {
    for (int32_t i = *get_bucket(graph, node); i; i = graph->nodes[i].next_in_bucket) {
        const ng_node *other = &graph->nodes[i];
        if (other->op == node->op && other->immediate == node->immediate &&
            !memcmp(other->in, node->in, sizeof node->in) &&
            get_bits(other->number) == get_bits(node->number))
            return i;
    }
    return 0;
}

static void infer_rate(const ng_graph *graph, ng_node *node) {
    bool uses_time = false;
    node->rate = ng_op_info[node->op].traits & (RATE_FRAME | RATE_PIXEL);
    node->band = node->rate & RATE_Y ? NO_BAND : 0;
    for (int i = 0; i < NG_COUNT(node->in); i++) {
        const ng_node *operand = &graph->nodes[node->in[i]];
        node->rate |= operand->rate;
        uses_time |= operand->depends_on_time;
        if (operand->band && operand->band != node->band)
            node->band = node->band ? NO_BAND : operand->band;
    }
    if (node->band == NO_BAND && !(node->rate & RATE_X) && ng_op_has_trait(node->op, DISCRETE))
        node->band = graph->count;
    node->depends_on_time =
        node->op == OP_TIME || node->op == OP_SPLIT ||
        (uses_time && ng_op_has_trait(node->op, UNBOUNDED) && !(node->rate & RATE_FLOAT));
}

static int32_t add_node(ng_graph *graph, ng_node node) {
    int32_t duplicate = graph->mode == NG_OPTIMISED ? find_duplicate(graph, &node) : 0;
    if (duplicate)
        return duplicate;
    graph->is_full |= graph->count + graph->instruction_count >= MAX_NODES ||
                      (graph->count == graph->capacity && !grow_storage(graph));
    if (graph->is_full)
        return 0;
    infer_rate(graph, &node);
    node.call_index = graph->call_count;
    graph->nodes[graph->count] = node;
    insert_into_bucket(graph, graph->count);
    return graph->count++;
}

/* Returns the index of the node that computes `term`, adding a constant node for a literal. */
static int32_t materialize_term(ng_graph *graph, ng_term term) {
    if (!term.node)
        return add_node(graph, (ng_node){.op = OP_CONSTANT, .number = term.number});
    const ng_node *node = &graph->nodes[term.node];
    return node->op == OP_SPLIT ? node->in[2] : term.node;
}

/* Division by a power of two is exactly multiplication by its reciprocal. */
static bool is_power_of_two(ng_term term) {
    int exponent = 0;
    return !term.node && frexp(term.number, &exponent) == 0.5 && abs(exponent) < 100;
}

ng_term ng_emit(ng_graph *graph, ng_op op, int immediate, ng_term a, ng_term b, ng_term c) {
    bool is_constant = !(ng_op_info[op].traits & (RATE_FRAME | RATE_FLOAT)) &&
                       ng_is_constant(graph, a) && ng_is_constant(graph, b) &&
                       ng_is_constant(graph, c);
    double number = is_constant ? ng_op_evaluate(op, immediate, a.number, b.number, c.number) : 0;
    if (graph->mode == NG_OPTIMISED) {
        if (is_constant)
            return ng_literal(number);
        if (op == OP_DIV && is_power_of_two(b)) {
            op = OP_MUL;
            b.number = 1 / b.number;
        }
        if (op == OP_MUL && (ng_is_literal(a, 1) || ng_is_literal(b, 1)))
            return (ng_term){.node = materialize_term(graph, a.node ? a : b)};
    }
    const ng_term operands[] = {a, b, c};
    ng_node node = {.op = op, .immediate = immediate, .number = number};
    for (int i = 0; i < ng_min(ng_op_info[op].operand_count, NG_COUNT(operands)); i++)
        node.in[i] = materialize_term(graph, operands[i]);
    return (ng_term){add_node(graph, node), number};
}

ng_term ng_emit_param(ng_graph *graph, ng_op op, int immediate) {
    ng_node node = {.op = op, .immediate = immediate, .number = graph->restart_count};
    return (ng_term){.node = add_node(graph, node)};
}

bool ng_graph_check_capacity(ng_graph *graph, ng_error *error) {
    bool was_full = graph->is_full;
    graph->is_full = false;
    return !was_full ||
           ng_set_error(error, "out of memory for shaders: the limit is %d nodes in total",
                        MAX_NODES);
}

bool ng_set_operation_limit_error(ng_error *error) {
    return ng_set_error(error, "too many operations: the limit is %d, with loops unrolled",
                        NG_MAX_OPERATIONS);
}

ng_graph *ng_graph_create(ng_graph_mode mode, ng_error *error) {
    ng_graph *graph = calloc(1, sizeof *graph);
    if (!graph || !grow_storage(graph)) {
        ng_graph_destroy(graph);
        ng_set_error(error, "out of memory");
        return nullptr;
    }
    graph->mode = mode;
    graph->nodes[graph->count++] = (ng_node){};
    return graph;
}

void ng_graph_destroy(ng_graph *graph) {
    if (!graph)
        return;
    free(graph->nodes);
    free(graph->buckets);
    free(graph);
}

void ng_graph_restart(ng_graph *graph) {
    graph->call_count_at_restart = graph->call_count;
    graph->count_at_restart = graph->count;
    graph->restart_count++;
}
