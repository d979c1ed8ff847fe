/* Property tests for every registered effect. A new effect needs no new code here. */
#include <glib.h>
#include <math.h>

#include "session/session.h"
#include "support/pipeline_fixture.h"

/* Each test divides the effects among this many iterations. */
constexpr int SHARD_COUNT = 4;

static GSList *sessions;

static void close_sessions(void) {
    g_slist_free_full(sessions, (GDestroyNotify)session_close);
}

/* Wraps a session's pipeline, which also has the effects defined in Lua. */
static PipelineFixture *create_session_fixture(ng_simd simd, int threads) {
    const ScriptSource empty_script = {"", true};
    const SessionOptions options = {SESSION_TEST, &empty_script, 1,         .input = "-",
                                    .width = 16,  .height = 16,  .seed = 1, .thread_count = threads,
                                    .simd = simd};
    if (!sessions)
        atexit(close_sessions);
    g_autoptr(GError) error = nullptr;
    sessions = g_slist_prepend(sessions, session_open(&options, &error));
    ck_assert_msg(sessions->data, "%s", error ? error->message : "");
    return pipeline_fixture_wrap(stack_get_pipeline(session_get_stack(sessions->data)));
}

/* Replaces the fixture's pass with a new pass of `effect`. */
static void replace_pass(PipelineFixture *fixture, const ng_effect *effect) {
    if (fixture->pass)
        ng_pipeline_remove(fixture->pipeline, fixture->pass);
    pipeline_fixture_apply(fixture, effect->name);
}

#define FOR_EACH_EFFECT(name)                                                                      \
    static void name##_for(PipelineFixture *fixture, const ng_effect *effect);                     \
    TEST_EACH(name, SHARD_COUNT) {                                                                 \
        PipelineFixture *fixture = create_session_fixture(NG_SIMD_BEST, 1);                        \
        for (int i = _i; i < ng_pipeline_effect_count(fixture->pipeline); i += SHARD_COUNT) {      \
            replace_pass(fixture, ng_pipeline_effect(fixture->pipeline, i));                       \
            name##_for(fixture, ng_pass_effect(fixture->pass));                                    \
        }                                                                                          \
    }                                                                                              \
    static void name##_for(PipelineFixture *fixture, const ng_effect *effect)

/* `fraction` is 0 for the minimum and 1 for the maximum. A file parameter gets an image if
 * `fraction` is 1 or `seed` is odd. */
static void set_param(PipelineFixture *fixture, int index, double fraction, uint64_t seed) {
    const ng_param *param = &ng_pass_effect(fixture->pass)->params[index];
    ng_value value = {};
    int choices = param->choices ? (int)g_strv_length((char **)param->choices) : 2;
    bool is_enumerated =
        param->type == NG_BOOLEAN || param->type == NG_CHOICE || param->type == NG_FILE;
    for (int c = 0; c < 3; c++) {
        double component_fraction =
            c == 0 || fraction == 0 || fraction == 1 ? fraction : ng_random_unit(seed, c);
        value.v[c] = is_enumerated ? (choices - 1) * component_fraction
                                   : param->min + (param->max - param->min) * component_fraction;
    }
    if (param->type == NG_FILE && (fraction == 1 || seed % 2)) {
        ng_image image = param->takes_cube
                             ? test_image_create_noise(8, 8, seed)
                             : test_image_create_noise(1 + seed % 40, 1 + seed % 23, seed);
        value.asset = ng_asset_from_picture(&image, nullptr);
    }
    value = ng_param_clamp(param, value);
    const ng_value previous = ng_pass_get(fixture->pass, index);
    ng_error error = {};
    bool accepted = ng_pass_set(fixture->pass, index, value, &error);
    /* Only lut rejects a value in range: a layout and an image that do not match. */
    ck_assert_msg(accepted || g_str_equal(ng_pass_effect(fixture->pass)->name, "lut"), "%s",
                  error.message);
    const ng_value expected = accepted ? value : previous;
    const ng_value actual = ng_pass_get(fixture->pass, index);
    bool is_stored = actual.asset == expected.asset;
    for (int c = 0; c < ng_type_components(param->type); c++)
        is_stored = is_stored && actual.v[c] == expected.v[c];
    ck_assert_msg(is_stored, "%s has the wrong value after it was %s", param->name,
                  accepted ? "accepted" : "rejected");
    ng_asset_release(value.asset);
}

static bool is_opaque(const ng_image *image) {
    uint32_t common_bits = ~0U;
    for (int i = 0; i < image->width * image->height; i++)
        common_bits &= image->pixels[i];
    return common_bits >> 24 == 0xFF;
}

/* Trial 0 uses the defaults; then each parameter takes each extreme; then all are random. */
static ng_image run_trial(PipelineFixture *fixture, const ng_effect *effect, int trial,
                          const ng_image *input) {
    replace_pass(fixture, effect);
    uint64_t seed = ng_random(g_str_hash(effect->name), trial);
    int extremes = 2 * effect->param_count;
    if (trial > 0 && trial <= extremes)
        set_param(fixture, (trial - 1) / 2, trial % 2, seed & ~1U);
    for (int i = 0; trial > extremes && i < effect->param_count; i++)
        set_param(fixture, i, ng_random_unit(seed, i), ng_random(seed, 100 + i));
    ng_pass_set_mix(fixture->pass, trial % 5 == 4 ? 0.4 : 1);
    fixture->planes =
        trial % 2 ? test_image_create_noise(input->width, input->height, seed) : (ng_image){};
    double time = trial % 3 * THIRTY_DAYS / 2 + 1.25;
    ng_image before = test_image_create_noise(input->width, input->height, 9);
    pipeline_fixture_render(fixture, &before, time - 0.05);
    return pipeline_fixture_render(fixture, input, time);
}

FOR_EACH_EFFECT(is_bit_exact_on_every_instruction_set_and_thread_count) {
    static const int sizes[][2] = {{1, 1},   {2, 1},   {1, 7},   {3, 2},    {16, 5},
                                   {17, 33}, {47, 13}, {144, 9}, {131, 40}, {32, 300}};
    static PipelineFixture *variants[NG_SIMD_COUNT];
    int trials = 2 * effect->param_count + 12;
    for (int trial = 0; trial < trials; trial++) {
        /* The first and the last are large enough for several workers. */
        const int *size =
            trial % (trials - 1) ? sizes[trial % G_N_ELEMENTS(sizes)] : (int[]){301, 250};
        ng_image input = test_image_create_noise(size[0], size[1], trial),
                 expected = run_trial(fixture, effect, trial, &input);
        ck_assert_msg(is_opaque(&expected), "%s, trial %d", effect->name, trial);
        for (int simd = NG_SIMD_BASELINE; simd < NG_SIMD_COUNT; simd++) {
            if (!ng_simd_supported(simd))
                continue;
            if (!variants[simd])
                variants[simd] = create_session_fixture(simd, 1 + simd);
            ng_image actual = run_trial(variants[simd], effect, trial, &input);
            ck_assert_msg(test_image_is_equal(&actual, &expected), "%s on %s, trial %d",
                          effect->name, ng_simd_name(simd), trial);
        }
    }
}

/* Replaces the stack with `effect` among up to three random others, with random parameters. */
static void build_random_stack(PipelineFixture *fixture, const ng_effect *effect, uint32_t seed) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    while (ng_pipeline_pass_count(fixture->pipeline) > 0)
        ng_pipeline_remove(fixture->pipeline, ng_pipeline_pass(fixture->pipeline, 0));
    const int pass_count = g_rand_int_range(random, 1, 5);
    const int effect_position = g_rand_int_range(random, 0, pass_count);
    for (int position = 0; position < pass_count; position++) {
        int other_index = g_rand_int_range(random, 0, ng_pipeline_effect_count(fixture->pipeline));
        const ng_effect *added = position == effect_position
                                     ? effect
                                     : ng_pipeline_effect(fixture->pipeline, other_index);
        pipeline_fixture_apply(fixture, added->name);
        for (int i = 0; i < added->param_count; i++) {
            double fraction = g_rand_double(random);
            if (g_rand_boolean(random))
                set_param(fixture, i, fraction, g_rand_int(random));
        }
        /* The other passes are partly mixed, so that none hides a difference made before it. */
        if (position != effect_position || g_rand_boolean(random))
            ng_pass_set_mix(fixture->pass, g_rand_double_range(random, 0.2, 0.5));
    }
}

/* Rows go to the workers in bands of about 24,576 pixels, so these frames have up to four bands,
 * from 6 rows high to thousands. */
static ng_image create_random_frame(GRand *random) {
    int width = (int)exp2(g_rand_double_range(random, 0, 12));
    int max_height = MIN(4 * 24576 / (width + 15), 4096);
    return test_image_create_noise(width, g_rand_int_range(random, 1, max_height + 1),
                                   g_rand_int(random));
}

static ng_image render_random_stack(PipelineFixture *fixture, const ng_effect *effect,
                                    uint32_t seed, const ng_frame *input) {
    build_random_stack(fixture, effect, seed);
    fixture->planes = input->planes;
    const double time = 100 * ng_random_unit(seed, 0);
    ng_image output = pipeline_fixture_render(fixture, &input->color, time);
    /* Feeding the first frame back exercises history, and carries any difference in it forward. */
    return pipeline_fixture_render(fixture, &output, time + 0.02);
}

FOR_EACH_EFFECT(a_random_stack_is_independent_of_lanes_bands_and_workers) {
    constexpr int TRIAL_COUNT = 3;
    constexpr int MAX_THREADS = 5;
    static PipelineFixture *fixtures[NG_SIMD_COUNT][MAX_THREADS + 1];
    g_autoptr(GRand) random = g_rand_new_with_seed(g_str_hash(effect->name));
    for (int trial = 0; trial < TRIAL_COUNT; trial++) {
        const uint32_t seed = g_rand_int(random);
        const int threads = g_rand_int_range(random, 2, MAX_THREADS + 1);
        ng_frame input = {.color = create_random_frame(random)};
        if (g_rand_boolean(random))
            input.planes = test_image_create_noise(input.color.width, input.color.height, seed);
        ng_image expected = render_random_stack(fixture, effect, seed, &input);
        for (int simd = NG_SIMD_BASELINE; simd < NG_SIMD_COUNT; simd++) {
            if (!ng_simd_supported(simd))
                continue;
            if (!fixtures[simd][threads])
                fixtures[simd][threads] = create_session_fixture(simd, threads);
            ng_image actual = render_random_stack(fixtures[simd][threads], effect, seed, &input);
            ck_assert_msg(test_image_is_equal(&actual, &expected),
                          "%s, trial %d: %dx%d differs on %s with %d threads", effect->name, trial,
                          actual.width, actual.height, ng_simd_name(simd), threads);
        }
    }
}

FOR_EACH_EFFECT(writes_only_inside_a_strided_subimage) {
    for (int width = 47; width <= 48; width++) {
        ng_image outer_input = test_image_create_noise(71, 30, 1),
                 canvas = test_image_create_solid(67, 30, 0x12345678),
                 expected = test_image_copy(&canvas);
        ng_image input = {ng_image_row(&outer_input, 2) + 3, width, 25, outer_input.stride},
                 packed_input = test_image_copy(&input);
        replace_pass(fixture, effect);
        ng_image packed_output = pipeline_fixture_render(fixture, &packed_input, 1);
        for (int y = 0; y < packed_output.height; y++)
            memcpy(ng_image_row(&expected, y + 1) + 5, ng_image_row(&packed_output, y),
                   width * sizeof(uint32_t));
        replace_pass(fixture, effect);
        pipeline_fixture_render_into(
            fixture, &input, &(ng_image){ng_image_row(&canvas, 1) + 5, width, 25, canvas.stride},
            1);
        ck_assert_msg(test_image_is_equal(&canvas, &expected), "%s at width %d", effect->name,
                      width);
    }
}

/* Renders with a new pass after one white frame, so that history affects the result. */
static ng_image render_after_white(PipelineFixture *fixture, const ng_effect *effect,
                                   const char *settings, const ng_image *input) {
    replace_pass(fixture, effect);
    pipeline_fixture_apply(fixture, settings);
    ng_image white = test_image_create_solid(input->width, input->height, ~0U);
    pipeline_fixture_render(fixture, &white, 1.2);
    return pipeline_fixture_render(fixture, input, 1.25);
}

static bool is_listed_in(const ng_effect *effect, const char *names) {
    g_auto(GStrv) list = g_strsplit(names, " ", -1);
    return g_strv_contains((const char *const *)list, effect->name);
}

FOR_EACH_EFFECT(is_visible_at_its_defaults_and_mix_interpolates_it) {
    ng_image input = test_image_create_photo(96, 216);
    ng_image full = render_after_white(fixture, effect, "", &input);
    ck_assert_msg(test_image_is_equal(&full, &input) == is_listed_in(effect, "color_grade lut"),
                  "%s at its defaults", effect->name);
    for (int quarters = 0; quarters < 4; quarters++) {
        g_autofree char *settings = g_strdup_printf("mix=%g", quarters / 4.0);
        ng_image actual = render_after_white(fixture, effect, settings, &input);
        double max_error = 0;
        for (int i = 0; i < 3 * input.width * input.height; i++) {
            int x = i / 3 % input.width;
            int y = i / 3 / input.width;
            double from = test_image_get_sample(&input, x, y, i % 3);
            double expected =
                from + (test_image_get_sample(&full, x, y, i % 3) - from) * quarters / 4;
            max_error =
                fmax(max_error, fabs(test_image_get_sample(&actual, x, y, i % 3) - expected));
        }
        ck_assert_msg(max_error <= 0.5, "%s at %s is off by %g", effect->name, settings, max_error);
    }
}

FOR_EACH_EFFECT(is_the_identity_at_zero_strength_and_converges_to_it) {
    if (is_listed_in(effect,
                     "night_vision mask thermal auto_gain color_grade lut posterize dither edges"))
        return; /* the first parameter of every other effect is its strength */
    ng_image input = test_image_create_photo(96, 216);
    g_autofree char *zero = g_strdup_printf("%s=0", effect->params[0].name);
    ng_image actual = render_after_white(fixture, effect, zero, &input);
    ck_assert_msg(test_image_is_equal(&actual, &input), "%s at %s", effect->name, zero);

    if (is_listed_in(effect, "box_blur depth_of_field noise_distortion"))
        return; /* they have a minimum radius or displacement */
    /* The pipeline skips a pass at zero strength, so only this runs the effect's own code. */
    g_autofree char *epsilon = g_strdup_printf("%s=1e-7", effect->params[0].name);
    actual = render_after_white(fixture, effect, epsilon, &input);
    int difference = test_image_get_max_error(&actual, &input);
    ck_assert_msg(difference == 0, "%s at %s differs by %d levels", effect->name, epsilon,
                  difference);
}

FOR_EACH_EFFECT(resets_history_after_a_resize_a_rewind_or_being_disabled) {
    ng_image input = test_image_create_photo(65, 37),
             expected = pipeline_fixture_render(fixture, &input, 2);
    for (int scenario = 0; scenario < 4; scenario++) {
        ng_image other = test_image_create_solid(scenario == 0   ? 130
                                                 : scenario == 1 ? 20
                                                                 : 65,
                                                 scenario == 0 ? 90 : 37, ~0U);
        replace_pass(fixture, effect);
        pipeline_fixture_render(fixture, &other, scenario == 2 ? 3 : 1.9);
        ng_pass_set_enabled(fixture->pass, scenario != 3);
        pipeline_fixture_render(fixture, &other, scenario == 2 ? 3 : 1.95);
        ng_pass_set_enabled(fixture->pass, true);
        ng_image actual = pipeline_fixture_render(fixture, &input, 2);
        ck_assert_msg(test_image_is_equal(&actual, &expected), "%s, scenario %d", effect->name,
                      scenario);
    }
}

/* Measures the mean RMS difference from the input, and between consecutive samples. */
static void measure_motion(PipelineFixture *fixture, const ng_image *input, double start,
                           double *strength, double *motion) {
    ng_image last = pipeline_fixture_render(fixture, input, start);
    for (int i = 1; i <= 40; i++) {
        ng_image next = pipeline_fixture_render(fixture, input, start + i * 0.353);
        *strength += test_image_get_rms_error(&next, input) / 40;
        *motion += test_image_get_rms_error(&next, &last) / 40;
        last = next;
    }
}

FOR_EACH_EFFECT(has_the_same_statistics_after_30_days) {
    ng_image input = test_image_create_photo(48, 45);
    double strength[2] = {}, motion[2] = {};
    for (int is_late = 0; is_late < 2; is_late++)
        measure_motion(fixture, &input, is_late * THIRTY_DAYS + 47.3, &strength[is_late],
                       &motion[is_late]);
    ck_assert_msg(fabs(strength[1] - strength[0]) <= 0.2 * strength[0] &&
                      fabs(motion[1] - motion[0]) <= 0.2 * motion[0],
                  "%s: strength %g to %g, motion %g to %g", effect->name, strength[0], strength[1],
                  motion[0], motion[1]);
}

/* The means of a 6x18 grid of boxes. */
static ng_image downsample_to_grid(const ng_image *image) {
    ng_image small = test_image_create_solid(6, 18, 0);
    int side = image->height / small.height;
    for (int i = 0; i < small.width * small.height; i++) {
        for (int c = 0; c < 3; c++)
            small.pixels[i] =
                small.pixels[i] << 8 | (uint32_t)round(test_image_get_rect_mean(
                                           image, i % 6 * side, i / 6 * side, side, side, c));
    }
    return small;
}

FOR_EACH_EFFECT(is_resolution_independent) {
    static ng_image inputs[2];
    if (is_listed_in(effect, "sharpen edges fxaa"))
        return; /* their kernels are sized in physical pixels */
    ng_image outputs[2];
    for (int i = 0; i < 2; i++) {
        if (!inputs[i].pixels)
            inputs[i] = test_image_create_photo(i ? 360 : 120, i ? 1080 : 360);
        ng_image output = pipeline_fixture_render(fixture, &inputs[i], 1.25);
        outputs[i] = downsample_to_grid(&output);
    }
    double difference = test_image_get_rms_error(&outputs[0], &outputs[1]);
    ck_assert_msg(difference <= 2, "%s differs by %g levels", effect->name, difference);
}

FOR_EACH_EFFECT(is_frame_rate_independent) {
    ng_image before = test_image_create_solid(32, 18, 0xF0F0F0),
             after = test_image_create_photo(32, 18), outputs[2];
    for (int i = 0; i < 2; i++) {
        replace_pass(fixture, effect);
        pipeline_fixture_render_range(fixture, &before, 0, 0.5, i ? 120 : 30);
        outputs[i] = pipeline_fixture_render_range(fixture, &after, 0.5, 0.7, i ? 120 : 30);
    }
    int difference = test_image_get_max_error(&outputs[0], &outputs[1]);
    ck_assert_msg(difference <= 3, "%s differs by %d levels", effect->name, difference);
}

FOR_EACH_EFFECT(has_help_and_valid_defaults) {
    (void)fixture;
    ck_assert_msg(effect->help && *effect->help, "%s", effect->name);
    for (int i = 0; i < effect->param_count; i++) {
        const ng_param *param = &effect->params[i];
        ng_value initial = ng_param_default(param);
        ck_assert_msg(param->help && *param->help && ng_param_check(param, &initial, nullptr) &&
                          ng_effect_find_param(effect, param->name) == i,
                      "%s.%s", effect->name, param->name);
    }
}
