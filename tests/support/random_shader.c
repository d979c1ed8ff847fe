/* Decodes bytes as a sequence of shader function calls, and renders the result. */
#include "support/random_shader.h"

#include <glib.h>
#include <math.h>

constexpr int MAX_VALUES = 160;
constexpr int RECENT_COUNT = 6;

static const ng_param params[] = {{"amount", NG_NUMBER, {0.3}, .max = 1},
                                  {"tint", NG_COLOR, {0.9, 0.5, 0.1}, .max = 1},
                                  {"image", NG_FILE, {2}, .choices = ng_graph_textures}};

typedef struct {
    const uint8_t *next, *end;
    ng_graph *graph;
    ng_expr values[MAX_VALUES];
    int count;
} ShaderGenerator;

static int read_choice(ShaderGenerator *generator, int choices) {
    return generator->next < generator->end && choices > 0 ? *generator->next++ % choices : 0;
}

static void append_value(ShaderGenerator *generator, ng_expr value) {
    if (value.kind != NG_EXPR_FAILED)
        generator->values[generator->count++] = value;
}

/* Prefers recent values, so that dependency chains are long. */
static ng_expr choose_argument(ShaderGenerator *generator) {
    static const double numbers[] = {0,   -0.0, 1,     -1,  0.5,  2,     3,        0.1,       7.3,
                                     -40, 1e-3, 1e-42, 3e9, 1e30, 1e300, INFINITY, -INFINITY, NAN};
    static const char *const swizzles[] = {"x", "y", "z", "xy", "yx", "zx", "xx", "zxy"};
    int kind = read_choice(generator, 8);
    if (kind == 0)
        return ng_expr_number(numbers[read_choice(generator, G_N_ELEMENTS(numbers))]);
    ng_expr value =
        generator->values[generator->count - 1 -
                          read_choice(generator, kind < 4 ? generator->count : RECENT_COUNT)];
    const char *letters = swizzles[read_choice(generator, G_N_ELEMENTS(swizzles))];
    ng_expr swizzled = ng_expr_swizzle(value, letters, nullptr);
    return kind % 2 && swizzled.kind != NG_EXPR_FAILED ? swizzled : value;
}

static void add_call(ShaderGenerator *generator) {
    constexpr int OPERATOR_COUNT = 4;
    int function_count = 0;
    while (ng_graph_function(function_count))
        function_count++;
    int choices = read_choice(generator, 3) ? function_count : OPERATOR_COUNT;
    const char *name = ng_graph_function(read_choice(generator, choices));
    ng_expr arguments[4], result = {.kind = NG_EXPR_FAILED};
    for (int i = 0; i < 4; i++)
        arguments[i] = choose_argument(generator);
    if (g_str_equal(name, "texture"))
        arguments[0] = generator->values[G_N_ELEMENTS(params) - 1];
    for (int count = 4; count >= 0 && result.kind == NG_EXPR_FAILED; count--)
        result = ng_graph_call(generator->graph, name, arguments, count, nullptr);
    append_value(generator, result);
}

/* Returns fract() of three of the last values, which amplifies any difference between two runs. */
static ng_expr generate_color(ShaderGenerator *generator) {
    for (int i = 0; i < (int)G_N_ELEMENTS(params); i++)
        append_value(generator, ng_graph_param(generator->graph, i, params[i].type, nullptr));
    append_value(generator, ng_graph_call(generator->graph, "time", nullptr, 0, nullptr));
    append_value(generator, ng_graph_call(generator->graph, "uv", nullptr, 0, nullptr));
    append_value(generator, ng_graph_call(generator->graph, "scene",
                                          &generator->values[generator->count - 1], 1, nullptr));
    while (generator->next < generator->end && generator->count < MAX_VALUES)
        add_call(generator);
    ng_expr color = {NG_EXPR_VECTOR, .size = 3};
    for (int i = generator->count - 1, found = 0; found < 3; i--) {
        if (generator->values[i].kind == NG_EXPR_VECTOR)
            color.parts[found++] = generator->values[i].parts[generator->values[i].size - 1];
    }
    return ng_graph_call(generator->graph, "fract", &color, 1, nullptr);
}

static ng_image wrap_frame(RandomShaderFrame *frame) {
    return (ng_image){frame->pixels, RANDOM_SHADER_WIDTH, RANDOM_SHADER_HEIGHT,
                      RANDOM_SHADER_WIDTH};
}

RandomShaderFrame random_shader_render(const uint8_t *bytes, size_t count, ng_graph_mode mode,
                                       ng_options options) {
    ShaderGenerator generator = {bytes, bytes + count, .graph = ng_graph_create(mode, nullptr)};
    double time = read_choice(&generator, 2) ? 1.7 : 2592047.3;
    ng_effect effect = {"random", .params = params, .param_count = G_N_ELEMENTS(params)};
    ng_pipeline *pipeline = ng_pipeline_create(&options, nullptr);
    ng_error error;
    if (!ng_graph_define(generator.graph, generate_color(&generator), &effect, pipeline, &error) ||
        !ng_pipeline_add(pipeline, effect.name, &error))
        g_error("%s", error.message);
    RandomShaderFrame color, planes, result;
    for (int frame = 0; frame < 2; frame++) {
        for (size_t i = 0; i < G_N_ELEMENTS(color.pixels); i++) {
            uint64_t bits = ng_random(frame, i);
            color.pixels[i] = (uint32_t)bits;
            planes.pixels[i] = (uint32_t)(bits >> 32);
        }
        ng_frame input = {wrap_frame(&color), wrap_frame(&planes)};
        ng_image output = wrap_frame(&result);
        if (!ng_pipeline_run(pipeline, &input, &output, time + frame / 60.0, &error))
            g_error("%s", error.message);
    }
    ng_pipeline_destroy(pipeline);
    ng_graph_destroy(generator.graph);
    return result;
}
