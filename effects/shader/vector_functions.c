/* Built-in shader functions of whole vectors: inputs, constructors, geometry and sampling. */
#include "core/error.h"
#include "shader/functions.h"
#include "shader/noise.h"

/* Whether every argument is a vector of `size` components. With 0, any common size is accepted. */
static bool are_vectors(const ng_call *call, int size) {
    size = size ? size : call->arguments[0].size;
    for (int i = 0; i < call->count; i++) {
        if (call->arguments[i].kind != NG_EXPR_VECTOR || call->arguments[i].size != size)
            return false;
    }
    return true;
}

static ng_expr emit_binary(const ng_call *call, const char *name, ng_expr a, ng_expr b) {
    return ng_call_componentwise(call, name, (ng_expr[]){a, b}, 2);
}

/* ---- Inputs and constructors ---- */

static ng_expr emit_input(const ng_call *call) {
    return ng_expr_from_term(ng_emit1(call->graph, call->function->immediate, NO_TERM));
}

static ng_expr emit_uv(const ng_call *call) {
    ng_term u = ng_emit1(call->graph, OP_U, NO_TERM), v = ng_emit1(call->graph, OP_V, NO_TERM);
    return (ng_expr){NG_EXPR_VECTOR, 2, {u, v}};
}

static ng_expr emit_size(const ng_call *call) {
    ng_expr result = {.kind = NG_EXPR_VECTOR, .size = 2};
    for (int axis = 0; axis < 2; axis++)
        result.parts[axis] = ng_emit(call->graph, OP_SIZE, axis, NO_TERM, NO_TERM, NO_TERM);
    return result;
}

/* As in GLSL, a single float is broadcast, and a single longer vector is truncated. */
static ng_expr construct_vector(const ng_call *call) {
    ng_expr result = {.kind = NG_EXPR_VECTOR, .size = call->function->immediate};
    int component_count = 0;
    for (int i = 0; i < call->count; i++) {
        const ng_expr *argument = &call->arguments[i];
        if (argument->kind == NG_EXPR_FILE)
            return ng_set_type_error(call, "floats and vectors");
        for (int j = 0; j < argument->size && component_count + j < result.size; j++)
            result.parts[component_count + j] = argument->parts[j];
        component_count += argument->size;
    }
    for (int i = 1; component_count == 1 && i < result.size; i++)
        result.parts[i] = result.parts[0];
    if (component_count == 1 || component_count == result.size ||
        (component_count > result.size && call->count == 1))
        return result;
    ng_set_error(call->error, "mismatched sizes: %s takes %d components, not %d",
                 call->function->name, result.size, component_count);
    return FAILED_EXPR;
}

static ng_expr construct_matrix(const ng_call *call) {
    ng_expr result = construct_vector(call);
    if (result.kind == NG_EXPR_FAILED)
        return result;
    if (call->count == 1 && call->arguments[0].size == 1)
        result.parts[1] = result.parts[2] = ng_literal(0);
    result.kind = NG_EXPR_MATRIX;
    return result;
}

/* ---- Geometry ---- */

static ng_expr compute_dot(const ng_call *call, ng_expr a, ng_expr b) {
    ng_term sum = ng_apply2(call->graph, OP_MUL, a.parts[0], b.parts[0]);
    for (int i = 1; i < a.size; i++) {
        ng_term product = ng_apply2(call->graph, OP_MUL, a.parts[i], b.parts[i]);
        sum = ng_apply2(call->graph, OP_ADD, sum, product);
    }
    return ng_expr_from_term(sum);
}

static ng_expr compute_length(const ng_call *call, ng_expr a) {
    if (a.size == 1)
        return ng_expr_from_term(ng_apply1(call->graph, OP_ABS, a.parts[0]));
    return ng_expr_from_term(ng_apply1(call->graph, OP_SQRT, compute_dot(call, a, a).parts[0]));
}

static ng_expr emit_dot(const ng_call *call) {
    if (!are_vectors(call, 0))
        return ng_set_type_error(call, "two vectors of the same size");
    return compute_dot(call, call->arguments[0], call->arguments[1]);
}

static ng_expr emit_length(const ng_call *call) {
    if (!are_vectors(call, 0))
        return ng_set_type_error(call, "a vector");
    return compute_length(call, call->arguments[0]);
}

static ng_expr emit_distance(const ng_call *call) {
    ng_expr difference = ng_call_componentwise(call, "-", call->arguments, 2);
    return difference.kind == NG_EXPR_FAILED ? difference : compute_length(call, difference);
}

static ng_expr emit_normalize(const ng_call *call) {
    ng_expr divisor = emit_length(call);
    return divisor.kind == NG_EXPR_FAILED ? divisor
                                          : emit_binary(call, "/", call->arguments[0], divisor);
}

static ng_expr emit_cross(const ng_call *call) {
    if (!are_vectors(call, 3))
        return ng_set_type_error(call, "two vec3s");
    ng_expr a = call->arguments[0], b = call->arguments[1];
    ng_expr minuend = emit_binary(call, "*", ng_expr_swizzle(a, "yzx", nullptr),
                                  ng_expr_swizzle(b, "zxy", nullptr));
    ng_expr subtrahend = emit_binary(call, "*", ng_expr_swizzle(a, "zxy", nullptr),
                                     ng_expr_swizzle(b, "yzx", nullptr));
    return emit_binary(call, "-", minuend, subtrahend);
}

static ng_expr emit_luma(const ng_call *call) {
    if (!are_vectors(call, 3) && !are_vectors(call, 4))
        return ng_set_type_error(call, "a color (vec3)");
    ng_expr weights = {NG_EXPR_VECTOR, 3, {ng_literal(0.30), ng_literal(0.59), ng_literal(0.11)}};
    return compute_dot(call, weights, call->arguments[0]);
}

static ng_expr emit_random(const ng_call *call) {
    auto emit = call->function->immediate == OP_HASH ? ng_emit_hash : ng_emit_noise;
    return are_vectors(call, 0) ? ng_expr_from_term(emit(call->graph, call->arguments))
                                : ng_set_type_error(call, "a float or a vector");
}

/* ---- Sampling ---- */

static ng_expr extract_channels(ng_graph *graph, ng_term red) {
    ng_expr color = {NG_EXPR_VECTOR, 3, {red}};
    for (int channel = 1; channel < 3; channel++)
        color.parts[channel] = ng_emit(graph, OP_CHANNEL, channel, red, NO_TERM, NO_TERM);
    return color;
}

static ng_expr emit_sample(const ng_call *call) {
    if (!are_vectors(call, 2))
        return ng_set_type_error(call, "a coordinate (vec2)");
    ng_graph *graph = call->graph;
    const ng_term *uv = call->arguments[0].parts;
    ng_source source = call->function->immediate;
    bool is_color = source == SOURCE_SCENE || source == SOURCE_PREVIOUS;
    bool is_current_pixel = graph->mode == NG_OPTIMISED && graph->nodes[uv[0].node].op == OP_U &&
                            graph->nodes[uv[1].node].op == OP_V;
    ng_term coords[2] = {};
    for (int axis = 0; axis < 2 && !is_current_pixel; axis++)
        coords[axis] = ng_emit(graph, OP_PIXEL_COORD, axis, uv[axis], NO_TERM, NO_TERM);
    ng_op op = is_color ? (is_current_pixel ? OP_SAMPLE_CURRENT : OP_SAMPLE)
                        : (is_current_pixel ? OP_PLANE_CURRENT : OP_PLANE);
    ng_term sample = ng_emit(graph, op, source, coords[0], coords[1], NO_TERM);
    return is_color ? extract_channels(graph, sample) : ng_expr_from_term(sample);
}

static ng_expr emit_texture(const ng_call *call) {
    const ng_expr *file = &call->arguments[0], *uv = &call->arguments[1];
    if (file->kind != NG_EXPR_FILE || uv->kind != NG_EXPR_VECTOR || uv->size != 2)
        return ng_set_type_error(call, "a file parameter and a coordinate (vec2)");
    ng_graph *graph = call->graph;
    ng_term coords[2];
    for (int axis = 0; axis < 2; axis++) {
        ng_term fraction = ng_split_integer_part(graph, uv->parts[axis]).low;
        coords[axis] = ng_emit(graph, OP_TEXEL_COORD, axis, fraction, file->parts[0], NO_TERM);
    }
    return extract_channels(graph,
                            ng_emit(graph, OP_TEXTURE, 0, coords[0], coords[1], file->parts[0]));
}

const ng_function ng_vector_functions[] = {
    {"uv", 0, 0, .emit_vector = emit_uv},
    {"size", 0, 0, .emit_vector = emit_size},
    {"time", 0, 0, emit_input, .immediate = OP_TIME},
    {"delta", 0, 0, emit_input, .immediate = OP_DELTA},
    {"vec2", 1, 4, construct_vector, .immediate = 2, .is_constructor = true},
    {"vec3", 1, 4, construct_vector, .immediate = 3, .is_constructor = true},
    {"vec4", 1, 4, construct_vector, .immediate = 4, .is_constructor = true},
    {"mat2", 1, 4, construct_matrix, .immediate = 4, .is_constructor = true},
    {"dot", 2, 2, .emit_vector = emit_dot},
    {"length", 1, 1, .emit_vector = emit_length},
    {"distance", 2, 2, .emit_vector = emit_distance},
    {"normalize", 1, 1, .emit_vector = emit_normalize},
    {"cross", 2, 2, .emit_vector = emit_cross},
    {"luma", 1, 1, .emit_vector = emit_luma},
    {"hash", 1, 1, emit_random, .immediate = OP_HASH},
    {"noise", 1, 1, emit_random, .immediate = OP_NOISE},
    {"scene", 1, 1, emit_sample, .immediate = SOURCE_SCENE},
    {"previous", 1, 1, emit_sample, .immediate = SOURCE_PREVIOUS},
    {"depth", 1, 1, emit_sample, .immediate = SOURCE_DEPTH},
    {"heat", 1, 1, emit_sample, .immediate = SOURCE_HEAT},
    {"texture", 2, 2, .emit_vector = emit_texture},
    {},
};
