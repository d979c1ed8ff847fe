/* The built-in functions of the shader language, which are lowered to IR operations. */
#pragma once

#include "shader/extended_precision.h"

typedef struct ng_function ng_function;

typedef struct {
    ng_graph *graph;
    const ng_function *function;
    const ng_expr *arguments;
    int count;
    ng_error *error;
} ng_call;

struct ng_function {
    const char *name;
    int min_arity, max_arity;
    /* If set, emits the whole result. */
    ng_expr (*emit_vector)(const ng_call *call);
    /* Otherwise this is applied per component; if it is null too, the opcode `immediate` is. */
    ng_term (*emit_scalar)(ng_graph *graph, const ng_term *x);
    int immediate;
    bool is_constructor;
};

/* Both tables end with a null name. */
extern const ng_function ng_scalar_functions[], ng_vector_functions[];

#define FAILED_EXPR ((ng_expr){.kind = NG_EXPR_FAILED})

static inline ng_expr ng_expr_from_term(ng_term term) {
    return (ng_expr){NG_EXPR_VECTOR, 1, {term}};
}

/* Returns the entry of `table` with this name, or nullptr. */
const ng_function *ng_find_function(const ng_function *table, const char *name);
/* Applies the scalar function `name` to each component. An error names the function of `call`. */
ng_expr ng_call_componentwise(const ng_call *call, const char *name, const ng_expr *arguments,
                              int count);
/* Reports the call's signature and the `expected` argument types. Returns FAILED_EXPR. */
ng_expr ng_set_type_error(const ng_call *call, const char *expected);
