/* Built-in shader functions that are component-wise. */
#include "shader/functions.h"
#include "simd/scalar_math.h"

/* Integer exponents up to this use repeated squaring, which is faster and more accurate. */
constexpr int MAX_MULTIPLIED_POWER = 64;

static ng_term emit_scale(ng_graph *graph, ng_term x, double factor) {
    return ng_apply2(graph, OP_MUL, x, ng_literal(factor));
}

static ng_term emit_reciprocal(ng_graph *graph, ng_term x) {
    return ng_apply2(graph, OP_DIV, ng_literal(1), x);
}

static ng_term emit_integer_power(ng_graph *graph, ng_term base, int exponent) {
    if (exponent <= 1)
        return exponent ? base : ng_literal(1);
    ng_term half = emit_integer_power(graph, base, exponent / 2);
    ng_term even = ng_apply2(graph, OP_MUL, half, half);
    return exponent % 2 ? ng_apply2(graph, OP_MUL, even, base) : even;
}

static ng_term emit_pow(ng_graph *graph, const ng_term *x) {
    double exponent = ng_is_constant(graph, x[1]) ? x[1].number : NAN;
    if (exponent == 0.5)
        return ng_apply1(graph, OP_SQRT, x[0]);
    if (ng_fract(exponent) > 0 && !ng_is_uniform(graph, x[0]))
        return ng_apply1(graph, OP_EXP2,
                         emit_scale(graph, ng_apply1(graph, OP_LOG2, x[0]), exponent));
    if (exponent != floor(exponent) || fabs(exponent) > MAX_MULTIPLIED_POWER)
        return ng_apply2(graph, OP_POW, x[0], x[1]);
    ng_term product = emit_integer_power(graph, x[0], (int)fabs(exponent));
    return exponent < 0 ? emit_reciprocal(graph, product) : product;
}

static ng_term emit_floor_div(ng_graph *graph, const ng_term *x) {
    return ng_apply1(graph, OP_FLOOR, ng_apply2(graph, OP_DIV, x[0], x[1]));
}

static ng_term emit_tan(ng_graph *graph, const ng_term *x) {
    return ng_apply2(graph, OP_DIV, ng_apply1(graph, OP_SIN, x[0]), ng_apply1(graph, OP_COS, x[0]));
}

static ng_term emit_cos_from_sin(ng_graph *graph, ng_term sine) {
    ng_term square = ng_apply2(graph, OP_MUL, sine, sine);
    return ng_apply1(graph, OP_SQRT, ng_apply2(graph, OP_SUB, ng_literal(1), square));
}

static ng_term emit_asin(ng_graph *graph, const ng_term *x) {
    return ng_apply2(graph, OP_ATAN, x[0], emit_cos_from_sin(graph, x[0]));
}

static ng_term emit_acos(ng_graph *graph, const ng_term *x) {
    return ng_apply2(graph, OP_ATAN, emit_cos_from_sin(graph, x[0]), x[0]);
}

static ng_term emit_exp(ng_graph *graph, const ng_term *x) {
    return ng_apply1(graph, OP_EXP2, emit_scale(graph, x[0], M_LOG2E));
}

static ng_term emit_log(ng_graph *graph, const ng_term *x) {
    return emit_scale(graph, ng_apply1(graph, OP_LOG2, x[0]), M_LN2);
}

static ng_term emit_sign(ng_graph *graph, const ng_term *x) {
    return ng_apply2(graph, OP_SUB, ng_apply2(graph, OP_LT, ng_literal(0), x[0]),
                     ng_apply2(graph, OP_LT, x[0], ng_literal(0)));
}

static ng_term emit_ceil(ng_graph *graph, const ng_term *x) {
    ng_term negated = ng_apply1(graph, OP_FLOOR, emit_scale(graph, x[0], -1));
    return ng_apply2(graph, OP_SUB, ng_literal(0), negated);
}

static ng_term emit_round(ng_graph *graph, const ng_term *x) {
    return ng_apply1(graph, OP_FLOOR, ng_apply2(graph, OP_ADD, x[0], ng_literal(0.5)));
}

static ng_term emit_clamp(ng_graph *graph, const ng_term *x) {
    return ng_apply2(graph, OP_MIN, ng_apply2(graph, OP_MAX, x[0], x[1]), x[2]);
}

static ng_term emit_smoothstep(ng_graph *graph, const ng_term *x) {
    ng_term slope = emit_reciprocal(graph, ng_apply2(graph, OP_SUB, x[1], x[0]));
    return ng_apply1(graph, OP_SMOOTH,
                     ng_apply2(graph, OP_MUL, ng_apply2(graph, OP_SUB, x[2], x[0]), slope));
}

static ng_term emit_gt(ng_graph *graph, const ng_term *x) {
    return ng_apply2(graph, OP_LT, x[1], x[0]);
}

static ng_term emit_ge(ng_graph *graph, const ng_term *x) {
    return ng_apply2(graph, OP_LE, x[1], x[0]);
}

static ng_term emit_ne(ng_graph *graph, const ng_term *x) {
    return ng_apply2(graph, OP_SUB, ng_literal(1), ng_apply2(graph, OP_EQ, x[0], x[1]));
}

const ng_function ng_scalar_functions[] = {
    {"+", 2, 2, .immediate = OP_ADD},
    {"-", 2, 2, .immediate = OP_SUB},
    {"*", 2, 2, .immediate = OP_MUL},
    {"/", 2, 2, .immediate = OP_DIV},
    {"//", 2, 2, .emit_scalar = emit_floor_div},
    {"%", 2, 2, .immediate = OP_MOD},
    {"^", 2, 2, .emit_scalar = emit_pow},
    {"sin", 1, 1, .immediate = OP_SIN},
    {"cos", 1, 1, .immediate = OP_COS},
    {"tan", 1, 1, .emit_scalar = emit_tan},
    {"tanh", 1, 1, .immediate = OP_TANH},
    {"asin", 1, 1, .emit_scalar = emit_asin},
    {"acos", 1, 1, .emit_scalar = emit_acos},
    {"atan", 1, 2, .immediate = OP_ATAN},
    {"exp", 1, 1, .emit_scalar = emit_exp},
    {"exp2", 1, 1, .immediate = OP_EXP2},
    {"log", 1, 1, .emit_scalar = emit_log},
    {"log2", 1, 1, .immediate = OP_LOG2},
    {"pow", 2, 2, .emit_scalar = emit_pow},
    {"sqrt", 1, 1, .immediate = OP_SQRT},
    {"abs", 1, 1, .immediate = OP_ABS},
    {"sign", 1, 1, .emit_scalar = emit_sign},
    {"floor", 1, 1, .immediate = OP_FLOOR},
    {"ceil", 1, 1, .emit_scalar = emit_ceil},
    {"round", 1, 1, .emit_scalar = emit_round},
    {"fract", 1, 1, .immediate = OP_FRACT},
    {"mod", 2, 2, .immediate = OP_MOD},
    {"fmod", 2, 2, .immediate = OP_FMOD},
    {"min", 2, 2, .immediate = OP_MIN},
    {"max", 2, 2, .immediate = OP_MAX},
    {"clamp", 3, 3, .emit_scalar = emit_clamp},
    {"mix", 3, 3, .immediate = OP_MIX},
    {"step", 2, 2, .immediate = OP_LE},
    {"smoothstep", 3, 3, .emit_scalar = emit_smoothstep},
    {"lt", 2, 2, .immediate = OP_LT},
    {"le", 2, 2, .immediate = OP_LE},
    {"gt", 2, 2, .emit_scalar = emit_gt},
    {"ge", 2, 2, .emit_scalar = emit_ge},
    {"eq", 2, 2, .immediate = OP_EQ},
    {"ne", 2, 2, .emit_scalar = emit_ne},
    {"select", 3, 3, .immediate = OP_SELECT},
    {},
};
