/* Expression operations that need no graph: literals, type names and swizzles. */
#include <string.h>

#include "core/error.h"
#include "shader/functions.h"

ng_expr ng_expr_number(double number) {
    return ng_expr_from_term(ng_literal(number));
}

const char *ng_expr_type(ng_expr expr) {
    static const char *const names[] = {"nothing", "float", "vec2", "vec3", "vec4"};
    return expr.kind == NG_EXPR_MATRIX ? "mat2"
           : expr.kind == NG_EXPR_FILE ? "file"
                                       : names[expr.size];
}

static ng_expr set_swizzle_error(const char *letters, const char *cause, ng_error *error) {
    ng_set_error(error, "bad swizzle '.%.40s': %s", letters, cause);
    return FAILED_EXPR;
}

ng_expr ng_expr_swizzle(ng_expr vector, const char *letters, ng_error *error) {
    if (vector.kind == NG_EXPR_FAILED)
        return vector;
    if (vector.kind != NG_EXPR_VECTOR)
        return set_swizzle_error(letters, "only a vector has components", error);
    size_t count = strlen(letters);
    const char *names = strspn(letters, "rgba") ? "rgba" : "xyzw";
    if (count < 1 || count > 4 || strspn(letters, names) != count)
        return set_swizzle_error(letters, "use one to four letters, all from xyzw or all from rgba",
                                 error);
    ng_expr result = {.kind = NG_EXPR_VECTOR, .size = (int)count};
    for (int i = 0; i < result.size; i++) {
        ptrdiff_t component = strchr(names, letters[i]) - names;
        if (component >= vector.size) {
            ng_set_error(error, "bad swizzle '.%s': a %s has no %c, only %.*s", letters,
                         ng_expr_type(vector), letters[i], vector.size, names);
            return FAILED_EXPR;
        }
        result.parts[i] = vector.parts[component];
    }
    return result;
}
