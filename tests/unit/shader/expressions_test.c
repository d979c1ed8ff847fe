/* Differential tests of random shaders: against a reference, and across modes and ISAs. */
#include <glib.h>
#include <math.h>
#include <string.h>

#include "support/pipeline_fixture.h"
#include "support/random_shader.h"

static double clamp(double x, double low, double high) {
    return fmin(fmax(x, low), high);
}

static double hermite(double t) {
    return t * t * (3 - 2 * t);
}

// clang-format off
#define FOR_EACH_FUNCTION(X) \
    X("+", 2, a + b) X("-", 2, a - b) X("*", 2, a * b) X("/", 2, a / b) \
    X("+", 2, a + b) X("-", 2, a - b) X("*", 2, a * b) \
    X("//", 2, floor(a / b)) X("%", 2, a - b * floor(a / b)) X("fmod", 2, fmod(a, b)) \
    X("pow", 2, pow(a, b)) X("sqrt", 1, sqrt(a)) X("exp", 1, exp(a)) X("exp2", 1, exp2(a)) \
    X("log", 1, log(a)) X("log2", 1, log2(a)) X("sin", 1, sin(a)) X("cos", 1, cos(a)) \
    X("tan", 1, tan(a)) X("tanh", 1, tanh(a)) X("asin", 1, asin(a)) X("acos", 1, acos(a)) \
    X("atan", 2, atan2(a, b)) X("abs", 1, fabs(a)) X("sign", 1, (a > 0) - (a < 0)) \
    X("floor", 1, floor(a)) X("ceil", 1, ceil(a)) X("round", 1, floor(a + 0.5)) \
    X("fract", 1, a - floor(a)) X("min", 2, fmin(a, b)) X("max", 2, fmax(a, b)) \
    X("clamp", 3, clamp(a, b, c)) X("mix", 3, a + (b - a) * c) X("step", 2, b >= a) \
    X("smoothstep", 3, hermite(clamp((c - a) / (b - a), 0, 1))) \
    X("lt", 2, a < b) X("le", 2, a <= b) X("gt", 2, a > b) X("ge", 2, a >= b) \
    X("select", 3, a != 0 ? b : c)
// clang-format on

#define DESCRIBE(name, operands, result) {name, operands},
static const struct {
    const char *name;
    int operands;
} functions[] = {FOR_EACH_FUNCTION(DESCRIBE)};

#define RESULT(name, operands, result) (result),
static double apply_function(int function, double a, double b, double c) {
    const double results[] = {FOR_EACH_FUNCTION(RESULT)};
    return results[function];
}

enum { U, V, TIME, AMOUNT, SCENE_RED, CONSTANT, INPUT_COUNT = CONSTANT + 2 };
constexpr int VALUE_COUNT = INPUT_COUNT + 14;
constexpr int LOOKUP = G_N_ELEMENTS(functions);
constexpr int WIDTH = 19;
constexpr int HEIGHT = 7;
constexpr double frame_time = 2.37;
constexpr double amount = 0.61;

/* Each value is a function of earlier ones; the last three are the output color. */
typedef struct {
    int function[VALUE_COUNT], in[VALUE_COUNT][3];
    double constants[2];
} Expression;

static Expression generate_expression(GRand *random) {
    Expression expression = {
        .constants = {g_rand_double_range(random, 0, 2), g_rand_double_range(random, -4, 4)}};
    for (int i = INPUT_COUNT; i < VALUE_COUNT; i++) {
        int function = g_rand_int_range(random, 0, LOOKUP + 3);
        expression.function[i] = MIN(function, LOOKUP);
        for (int k = 0; k < 3; k++)
            expression.in[i][k] = g_rand_int_range(random, 0, i);
    }
    return expression;
}

static double sample_green(const ng_image *scene, double x, double y) {
    x = clamp(x - 0.5, 0, WIDTH - 1);
    y = clamp(y - 0.5, 0, HEIGHT - 1);
    double sum = 0;
    for (int row = (int)y; row <= (int)y + 1; row++)
        for (int column = (int)x; column <= (int)x + 1; column++)
            sum += (1 - fabs(x - column)) * (1 - fabs(y - row)) *
                   test_image_get_sample(scene, column, row, GREEN);
    return sum / 255;
}

/* With `perturbation`, adds the worst-case error of single precision and sampling to each value. */
static double evaluate_reference(const Expression *expression, const ng_image *scene, int x, int y,
                                 int last, GRand *perturbation) {
    double values[VALUE_COUNT] = {(x + 0.5) / WIDTH,
                                  (y + 0.5) / HEIGHT,
                                  frame_time,
                                  amount,
                                  test_image_get_sample(scene, x, y, RED) / 255.0,
                                  expression->constants[0],
                                  expression->constants[1]};
    for (int i = 0; i <= last; i++) {
        double error_sign = perturbation ? g_rand_boolean(perturbation) * 2 - 1 : 0;
        const int *in = expression->in[i];
        double a = values[in[0]], b = values[in[1]], c = values[in[2]];
        if (i >= INPUT_COUNT) {
            bool is_lookup = expression->function[i] == LOOKUP;
            bool is_in_range = fabs(a) + fabs(b) + fabs(c) < 1e6;
            values[i] = !is_in_range ? NAN
                        : is_lookup  ? sample_green(scene, a * WIDTH, b * HEIGHT) + error_sign / 255
                                     : apply_function(expression->function[i], a, b, c);
        }
        values[i] += error_sign * 2e-6 * (1 + fabs(values[i]));
    }
    return values[last];
}

static ng_image render_expression(const Expression *expression, const ng_image *scene) {
    static const ng_param param = {"amount", NG_NUMBER, .max = 1};
    ng_graph *graph = ng_graph_create(NG_OPTIMISED, nullptr);
    ng_expr uv = ng_graph_call(graph, "uv", nullptr, 0, nullptr);
    ng_expr values[VALUE_COUNT] = {
        ng_expr_swizzle(uv, "x", nullptr),
        ng_expr_swizzle(uv, "y", nullptr),
        ng_graph_call(graph, "time", nullptr, 0, nullptr),
        ng_graph_param(graph, 0, NG_NUMBER, nullptr),
        ng_expr_swizzle(ng_graph_call(graph, "scene", &uv, 1, nullptr), "r", nullptr),
        ng_expr_number(expression->constants[0]),
        ng_expr_number(expression->constants[1])};
    for (int i = INPUT_COUNT; i < VALUE_COUNT; i++) {
        const int *in = expression->in[i], function = expression->function[i];
        ng_expr operands[] = {values[in[0]], values[in[1]], values[in[2]]};
        if (function == LOOKUP) {
            ng_expr coords = ng_graph_call(graph, "vec2", operands, 2, nullptr);
            values[i] =
                ng_expr_swizzle(ng_graph_call(graph, "scene", &coords, 1, nullptr), "g", nullptr);
        } else {
            values[i] = ng_graph_call(graph, functions[function].name, operands,
                                      functions[function].operands, nullptr);
        }
    }
    PipelineFixture *fixture = pipeline_fixture_wrap(ng_pipeline_create(nullptr, nullptr));
    ng_expr color = ng_graph_call(graph, "vec3", values + VALUE_COUNT - 3, 3, nullptr);
    ng_graph_define(graph, color, &(ng_effect){"random", .params = &param, .param_count = 1},
                    fixture->pipeline, nullptr);
    ng_graph_destroy(graph);
    pipeline_fixture_apply(fixture, "random");
    ng_pass_set_number(fixture->pass, "amount", amount, nullptr);
    return pipeline_fixture_render(fixture, scene, frame_time);
}

/* A value near a discontinuity, or outside a function's domain, has no single correct result. */
static bool is_well_conditioned(const Expression *expression, const ng_image *scene, int x, int y,
                                int last, double level, GRand *random) {
    for (int trial = 0; trial < 40; trial++) {
        double perturbed = evaluate_reference(expression, scene, x, y, last, random);
        if (!(fabs(255 * clamp(perturbed, 0, 1) - level) <= 1.01) || isnan(perturbed))
            return false;
    }
    return true;
}

TEST(random_expressions_match_reference_evaluator) {
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    ng_image scene = test_image_create_photo(WIDTH, HEIGHT);
    constexpr int round_count = 300;
    int match_count = 0;
    for (int round = 0; round < round_count; round++) {
        Expression expression = generate_expression(random);
        ng_image result = render_expression(&expression, &scene);
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            int x = i % WIDTH, y = i / WIDTH, channel = (x + y) % 3,
                last = VALUE_COUNT - 3 + channel;
            double exact = evaluate_reference(&expression, &scene, x, y, last, nullptr);
            double level = 255 * clamp(exact, 0, 1);
            int actual = test_image_get_sample(&result, x, y, channel);
            if (isnan(exact))
                continue;
            if (fabs(actual - level) <= 1.6)
                match_count++;
            else if (is_well_conditioned(&expression, &scene, x, y, last, level, random))
                ck_abort_msg("round %d at (%d, %d): expected %.2f, got %d", round, x, y, level,
                             actual);
        }
    }
    ck_assert_double_gt((double)match_count / (round_count * WIDTH * HEIGHT), 0.6);
}

TEST_EACH(restart_allows_second_effect_without_parameters, 2) {
    static const ng_param param = {"amount", NG_NUMBER, {1}, .max = 1};
    ng_graph *graph = ng_graph_create(_i ? NG_AS_WRITTEN : NG_OPTIMISED, nullptr);
    PipelineFixture *fixture = pipeline_fixture_wrap(ng_pipeline_create(nullptr, nullptr));
    const ng_effect effects[] = {{"first", .params = &param, .param_count = 1}, {.name = "second"}};
    for (int i = 0; i < 2; i++) {
        ng_error error = {};
        ng_expr level = i ? ng_expr_number(0.5) : ng_graph_param(graph, 0, NG_NUMBER, nullptr);
        ng_expr color = ng_graph_call(graph, "vec3", &level, 1, nullptr);
        ck_assert_msg(ng_graph_define(graph, color, &effects[i], fixture->pipeline, &error), "%s",
                      error.message);
        ng_graph_restart(graph);
    }
    ng_graph_destroy(graph);
}

TEST(output_is_independent_of_optimization_and_isa) {
    ng_workers *workers = ng_workers_create(3, nullptr);
    int nonuniform_count = 0, round_count = 600;
    for (int round = 0; round < round_count; round++) {
        uint8_t bytes[500];
        size_t count = 20 + ng_random(round, 999) % (sizeof bytes - 20);
        for (size_t i = 0; i < count; i++)
            bytes[i] = (uint8_t)ng_random(round, i);
        RandomShaderFrame expected = random_shader_render(bytes, count, NG_AS_WRITTEN,
                                                          (ng_options){.simd = NG_SIMD_BASELINE});
        nonuniform_count += memcmp(expected.pixels, expected.pixels + 1,
                                   sizeof expected - sizeof *expected.pixels) != 0;
        for (ng_simd simd = NG_SIMD_BASELINE; simd < NG_SIMD_COUNT; simd++) {
            if (!ng_simd_supported(simd))
                continue;
            ng_options options = {simd, .workers = round % 2 ? workers : nullptr};
            RandomShaderFrame actual = random_shader_render(bytes, count, NG_OPTIMISED, options);
            if (memcmp(&expected, &actual, sizeof expected) != 0)
                ck_abort_msg("round %d differs on %s", round, ng_simd_name(simd));
        }
    }
    ng_workers_destroy(workers);
    ck_assert_int_gt(nonuniform_count, round_count / 2);
}
