/* The shader compiler's API: defines effects at run time from an expression for a pixel's color.
 *
 *     ng_graph *graph = ng_graph_create(NG_OPTIMISED, &error);
 *     ng_expr uv = ng_graph_call(graph, "uv", NULL, 0, &error);
 *     ng_expr operands[] = {ng_expr_number(1), ng_graph_call(graph, "scene", &uv, 1, &error)};
 *     ng_expr negative = ng_graph_call(graph, "-", operands, 2, &error);
 *     ng_graph_define(graph, negative, &(ng_effect){.name = "negative"}, pipeline, &error);
 *     ng_graph_destroy(graph);
 *
 * docs/shaders.md describes the functions. Use each graph from one thread at a time. */
#ifndef NIGHTGLASS_SHADER_H
#define NIGHTGLASS_SHADER_H

#include "nightglass.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* Each ng_graph_call is one operation, except for inputs and constructors. */
#define NG_MAX_OPERATIONS 16384

typedef struct ng_graph ng_graph;

/* One component of an expression: a node's index, or the literal `number` if `node` is 0. */
typedef struct {
    int32_t node;
    double number;
} ng_term;

typedef enum { NG_EXPR_FAILED, NG_EXPR_VECTOR, NG_EXPR_MATRIX, NG_EXPR_FILE } ng_expr_kind;

/* A float is a vector of size 1, and a mat2 is column-major. A call with a failed argument also
 * fails and does not modify `error`, so a chain of calls needs only one check, at its end. */
typedef struct {
    ng_expr_kind kind;
    int size;
    ng_term parts[4];
} ng_expr;

ng_expr ng_expr_number(double number);
/* Selects components by `letters`, all from "xyzw" or all from "rgba". */
ng_expr ng_expr_swizzle(ng_expr vector, const char *letters, ng_error *error);
/* "float", "vec2", "vec3", "vec4", "mat2" or "file". */
const char *ng_expr_type(ng_expr expr);

/* Both modes give identical output. NG_AS_WRITTEN disables optimization, to test the optimizer. */
typedef enum { NG_OPTIMISED, NG_AS_WRITTEN } ng_graph_mode;

ng_graph *ng_graph_create(ng_graph_mode mode, ng_error *error);
void ng_graph_destroy(ng_graph *graph);
/* Begins the next effect: resets the operation count to 0. Earlier expressions remain valid,
 * unless they depend on a parameter. */
void ng_graph_restart(ng_graph *graph);

/* The value of the effect's parameter `index`. A choice evaluates to its zero-based index. */
ng_expr ng_graph_param(ng_graph *graph, int index, ng_type type, ng_error *error);
/* Applies an operator ("+"), a function ("sin"), a constructor ("vec3") or an input ("uv"). */
ng_expr ng_graph_call(ng_graph *graph, const char *function, const ng_expr *arguments, int count,
                      ng_error *error);
/* Returns the function name at `index` for ng_graph_call, or NULL past the last. */
const char *ng_graph_function(int index);

/* The built-in textures that every file parameter accepts; NULL-terminated. */
extern const char *const ng_graph_textures[];

/* Compiles `color`, a vec3 or a vec4, and registers it with `pipeline` as an effect. Copies the
 * name, help and parameters of `description`; the effect does not refer to `graph`. */
const ng_effect *ng_graph_define(ng_graph *graph, ng_expr color, const ng_effect *description,
                                 ng_pipeline *pipeline, ng_error *error);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
