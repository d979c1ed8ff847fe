/* Component-wise application of scalar functions, with broadcasting, and its type errors. */
#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "core/error.h"
#include "shader/functions.h"
#include "simd/scalar_math.h"

const ng_function *ng_find_function(const ng_function *table, const char *name) {
    while (table->name && strcmp(table->name, name) != 0)
        table++;
    return table->name ? table : nullptr;
}

/* Formats the call with its argument types: "vec2 + vec3" or "mix(vec3, vec2, float)". */
static void format_signature(const ng_call *call, char *text, size_t size) {
    const char *name = call->function->name;
    if (!isalpha((unsigned char)name[0])) {
        snprintf(text, size, "%s %s %s", ng_expr_type(call->arguments[0]), name,
                 ng_expr_type(call->arguments[1]));
        return;
    }
    int length = snprintf(text, size, "%s(", name);
    for (int i = 0; i < call->count; i++)
        length += snprintf(text + length, size - length, "%s%s", ng_expr_type(call->arguments[i]),
                           i + 1 < call->count ? ", " : ")");
}

ng_expr ng_set_type_error(const ng_call *call, const char *expected) {
    char signature[64];
    format_signature(call, signature, sizeof signature);
    bool has_file = false;
    for (int i = 0; i < call->count; i++)
        has_file |= call->arguments[i].kind == NG_EXPR_FILE;
    ng_set_error(call->error, "mismatched %s in %s: expected %s", has_file ? "types" : "sizes",
                 signature, expected);
    return FAILED_EXPR;
}

ng_expr ng_call_componentwise(const ng_call *call, const char *name, const ng_expr *arguments,
                              int count) {
    const ng_function *function = ng_find_function(ng_scalar_functions, name);
    ng_expr result = {.kind = NG_EXPR_VECTOR, .size = 1};
    for (int i = 0; i < count; i++) {
        const ng_expr *argument = &arguments[i];
        if (argument->kind != NG_EXPR_VECTOR ||
            (argument->size > 1 && result.size > 1 && argument->size != result.size))
            return ng_set_type_error(call, "floats, and vectors of one size");
        result.size = ng_max(result.size, argument->size);
    }
    for (int component = 0; component < result.size; component++) {
        /* atan(y) is atan(y, 1). */
        ng_term x[3] = {[1] = ng_literal(1)};
        for (int i = 0; i < count; i++)
            x[i] = arguments[i].parts[arguments[i].size > 1 ? component : 0];
        result.parts[component] =
            function->emit_scalar ? function->emit_scalar(call->graph, x)
                                  : ng_apply(call->graph, function->immediate, x[0], x[1], x[2]);
    }
    return result;
}
