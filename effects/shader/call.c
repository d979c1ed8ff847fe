/* Function calls in shaders: name lookup, argument checks and dispatch, and matrix arithmetic. */
#include <string.h>

#include "core/error.h"
#include "shader/functions.h"
#include "simd/scalar_math.h"

const char *ng_graph_function(int index) {
    const ng_function *const tables[] = {ng_scalar_functions, ng_vector_functions};
    for (int i = 0; i < NG_COUNT(tables); i++) {
        for (const ng_function *function = tables[i]; function->name; function++) {
            if (index == 0)
                return function->name;
            index--;
        }
    }
    return nullptr;
}

/* A vec2 is a row vector as the left operand, and a column vector as the right. */
static ng_expr emit_matrix_product(const ng_call *call) {
    const ng_expr *left = &call->arguments[0], *right = &call->arguments[1];
    int rows = left->size / 2, columns = right->size / 2;
    ng_expr result = {.kind = rows == columns ? NG_EXPR_MATRIX : NG_EXPR_VECTOR,
                      .size = rows * columns};
    for (int i = 0; i < result.size; i++) {
        int row = i % rows, column = i / rows;
        ng_term first = ng_apply2(call->graph, OP_MUL, left->parts[row], right->parts[2 * column]);
        ng_term second =
            ng_apply2(call->graph, OP_MUL, left->parts[rows + row], right->parts[2 * column + 1]);
        result.parts[i] = ng_apply2(call->graph, OP_ADD, first, second);
    }
    return result;
}

static ng_expr emit_matrix_arithmetic(const ng_call *call) {
    ng_expr operands[] = {call->arguments[0], call->arguments[1]};
    const ng_expr *other = &operands[operands[0].kind == NG_EXPR_MATRIX];
    bool is_matrix = other->kind == NG_EXPR_MATRIX;
    if (call->function->immediate == OP_MUL && (is_matrix || other->size == 2))
        return emit_matrix_product(call);
    if (!is_matrix && (other->kind != NG_EXPR_VECTOR || other->size > 1))
        return ng_set_type_error(call, "a mat2 with a float or a mat2, or a mat2 times a vec2");
    operands[0].kind = operands[1].kind = NG_EXPR_VECTOR;
    ng_expr result = ng_call_componentwise(call, call->function->name, operands, 2);
    result.kind = NG_EXPR_MATRIX;
    return result;
}

static ng_expr dispatch_call(const ng_call *call) {
    const ng_function *function = call->function;
    if (function->emit_vector)
        return function->emit_vector(call);
    if (strchr("+-*/", function->name[0]) && !function->emit_scalar &&
        (call->arguments[0].kind == NG_EXPR_MATRIX || call->arguments[1].kind == NG_EXPR_MATRIX))
        return emit_matrix_arithmetic(call);
    return ng_call_componentwise(call, function->name, call->arguments, call->count);
}

static bool check_argument_count(const ng_call *call) {
    const ng_function *function = call->function;
    if (call->count >= function->min_arity && call->count <= function->max_arity)
        return true;
    if (function->min_arity < function->max_arity)
        return ng_set_error(call->error, "%s takes %d to %d arguments, not %d", function->name,
                            function->min_arity, function->max_arity, call->count);
    return ng_set_error(call->error, "%s takes %d argument%s, not %d", function->name,
                        function->max_arity, function->max_arity == 1 ? "" : "s", call->count);
}

/* Inputs and constructors do not count toward NG_MAX_OPERATIONS. */
static bool count_operation(const ng_call *call) {
    ng_graph *graph = call->graph;
    if (call->function->max_arity == 0 || call->function->is_constructor)
        return true;
    if (graph->call_count - graph->call_count_at_restart == NG_MAX_OPERATIONS)
        return ng_set_operation_limit_error(call->error);
    graph->call_count++;
    return true;
}

ng_expr ng_graph_call(ng_graph *graph, const char *function, const ng_expr *arguments, int count,
                      ng_error *error) {
    for (int i = 0; i < count; i++) {
        if (arguments[i].kind == NG_EXPR_FAILED)
            return FAILED_EXPR;
    }
    const ng_function *found = ng_find_function(ng_scalar_functions, function);
    ng_call call = {graph, found ? found : ng_find_function(ng_vector_functions, function),
                    arguments, count, error};
    if (!call.function) {
        ng_set_error(error, "unknown function '%s'", function);
        return FAILED_EXPR;
    }
    if (!check_argument_count(&call) || !count_operation(&call))
        return FAILED_EXPR;
    ng_expr result = dispatch_call(&call);
    return ng_graph_check_capacity(graph, error) ? result : FAILED_EXPR;
}

ng_expr ng_graph_param(ng_graph *graph, int index, ng_type type, ng_error *error) {
    if (index < 0 || index >= MAX_NODES) {
        ng_set_error(error, "parameter index %d is out of range", index);
        return FAILED_EXPR;
    }
    bool is_file = type == NG_FILE;
    ng_expr result = {.kind = is_file ? NG_EXPR_FILE : NG_EXPR_VECTOR,
                      .size = ng_type_components(type)};
    for (int i = 0; i < result.size; i++)
        result.parts[i] = ng_emit_param(graph, is_file ? OP_FILE : OP_PARAM, 3 * index + i);
    return ng_graph_check_capacity(graph, error) ? result : FAILED_EXPR;
}
