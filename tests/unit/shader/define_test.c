/* Tests of shaders that are defined in Lua, with fx.define and sl. */
#include <math.h>

#include "commands/difference.h"
#include "script/script.h"
#include "support/pipeline_fixture.h"
#include "support/session_fixture.h"

static PipelineFixture *create_fixture(ScriptSource source, const char *stack) {
    static GSList *scripts;
    Script *script = script_create(&(ng_options){.seed = 1}, nullptr, nullptr, nullptr);
    scripts = g_slist_prepend(scripts, script);
    ASSERT_OK(script_load(script, &(ScriptLoadOptions){&source, .source_count = 1}, &error));
    PipelineFixture *fixture = pipeline_fixture_wrap(stack_get_pipeline(script_get_stack(script)));
    pipeline_fixture_apply(fixture, stack);
    return fixture;
}

static PipelineFixture *create_color_fixture(const char *color) {
    g_autofree char *code =
        g_strdup_printf("fx.define('it', { shader = function(uv) return %s end })", color);
    return create_fixture((ScriptSource){code, .is_code = true}, "it");
}

constexpr int WIDTH = 641;
constexpr int HEIGHT = 359;
constexpr int ONE_PERCENT = WIDTH * HEIGHT / 100;
static const struct {
    const char *lua_effect, *builtin_effect;
    double time;
    DifferenceThreshold threshold;
} effect_pairs[] = {
    {"lua_film_grain", "film_grain border=0", 3, {2, 0}},
    {"lua_noise_distortion seed=2", "noise_distortion seed=2", 2.5, {3, ONE_PERCENT}},
    {"lua_noise_distortion seed=1", "noise_distortion seed=1", THIRTY_DAYS + 4, {3, ONE_PERCENT}},
    {"lua_night_vision", "night_vision mask=none", 1.3, {3, ONE_PERCENT}},
    {"lua_night_vision soft=1 mono=1",
     "night_vision mask=none soft=1 mono=1",
     THIRTY_DAYS,
     {3, ONE_PERCENT}},
};

TEST_EACH(lua_core_effects_match_builtin_effects, G_N_ELEMENTS(effect_pairs)) {
    PipelineFixture *fixtures[] = {
        create_fixture((ScriptSource){.text = "tests/unit/shader/core_effects.lua"},
                       effect_pairs[_i].lua_effect),
        pipeline_fixture_create(effect_pairs[_i].builtin_effect)};
    ng_image scene = test_image_create_photo(WIDTH, HEIGHT),
             noise = test_image_create_noise(96, 80, 5), frames[2];
    for (int i = 0; i < 2; i++) {
        if (ng_effect_find_param(ng_pass_effect(fixtures[i]->pass), "texture") >= 0)
            pipeline_fixture_set_image(fixtures[i], "texture", &noise);
        frames[i] = pipeline_fixture_render(fixtures[i], &scene, effect_pairs[_i].time);
    }
    Difference difference = difference_measure(&frames[0], &frames[1], effect_pairs[_i].threshold);
    ck_assert_msg(difference.is_within_threshold, "%s", difference.summary);
    ck_assert(!test_image_is_equal(&frames[0], &scene));
}

static double compute_wave(double time, double u) {
    return 0.5 + 0.5 * sin(time + 10 * u);
}

static double compute_sheared_wave(double time, double u) {
    return 0.5 + 0.5 * cos(time * (1 + u) * 0.001);
}

static double compute_ramp(double time, double u) {
    return fabs(2 * fmod(0.3 * time + u, 1) - 1);
}

static const struct {
    const char *color;
    double (*expected)(double time, double u);
} time_cases[] = {
    {"sl.vec3(0.5 + 0.5 * sl.sin(sl.time + 10 * uv.x))", compute_wave},
    {"sl.vec3(0.5 + 0.5 * sl.cos(sl.time * (1 + uv.x) * 0.001))", compute_sheared_wave},
    {"sl.vec3(sl.abs(2 * sl.fract(0.3 * sl.time + uv.x) - 1))", compute_ramp},
};

TEST_EACH(time_is_precise_after_thirty_days, G_N_ELEMENTS(time_cases)) {
    ng_image scene = test_image_create_solid(128, 2, 0);
    double time = THIRTY_DAYS + 47.3;
    ng_image frame =
        pipeline_fixture_render(create_color_fixture(time_cases[_i].color), &scene, time);
    for (int x = 0; x < scene.width; x++)
        ck_assert_double_eq_tol(test_image_get_sample(&frame, x, 1, RED),
                                255 * time_cases[_i].expected(time, (x + 0.5) / scene.width), 1);
}

/* `one` is a per-pixel value, which prevents constant folding. */
static const struct {
    const char *color;
    uint32_t pixel;
} color_cases[] = {
    {"sl.vec3(0 / (one - 1), 1 / (one - 1), -1 / (one - 1))", 0x00FF00},
    {"sl.vec3(sl.sqrt(-one), sl.log(one - 1), (-one) ^ 0.3)", 0x000000},
    {"sl.scene(sl.vec2(1e30, -1 / 0) * one) * sl.scene(sl.vec2(0 / 0) * one)", 0xFFFFFF},
    {"sl.vec4(0.2 * one, 0.4, 0.6, 0).bgra", 0x996633},
    {"sl.vec3(sl.mat2(0, 1, -1, 0) * sl.vec2(0.2, -0.4 * one), 0)", 0x663300},
    {"sl.vec3(sl.vec2(0.2, 0.4 * one) * sl.mat2(0, 1, 2, 0), 0)", 0x666600},
    {"sl.normalize(sl.vec3(3, 0, 4 * one))", 0x9900CC},
    {"sl.cross(sl.vec3(one, 0, 0), sl.vec3(0, 0.2, 0))", 0x000033},
    {"sl.vec3(sl.distance(sl.vec2(0.6, 0), sl.vec2(0, 0.8) * one), sl.dot(one, 0.2), 0)", 0xFF3300},
    {"sl.vec3(sl.eq(one, 1), sl.ne(one, 1), sl.size.x / 255)", 0xFF0014},
    {"sl.vec3(sl.depth(uv) / 50, sl.heat(uv), sl.previous(uv).r)", 0x33FFFF},
};

TEST_EACH(shader_outputs_expected_color, G_N_ELEMENTS(color_cases)) {
    g_autofree char *code = g_strdup_printf(
        "(function(one) return %s end)(sl.ceil(sl.scene(uv).r))", color_cases[_i].color);
    ng_image white = test_image_create_solid(20, 3, 0xFFFFFF),
             frame = pipeline_fixture_render(create_color_fixture(code), &white, 0);
    ck_assert_uint_eq(ng_image_row(&frame, 1)[17], 0xFF000000 | color_cases[_i].pixel);
}

TEST(hash_is_uniform_and_noise_is_continuous) {
    ng_image scene = test_image_create_solid(256, 256, 0);
    PipelineFixture *fixture = create_color_fixture(
        "sl.vec3(sl.hash(sl.vec3(uv, sl.time)), sl.noise(uv * 8 + sl.time), 0)");
    ng_image frame = pipeline_fixture_render(fixture, &scene, THIRTY_DAYS + 0.3);
    double hash_delta_sum = 0, max_noise_delta = 0;
    for (int i = 0; i < 255 * 256; i++) {
        int x = i % 255, y = i / 255;
        hash_delta_sum += abs(test_image_get_sample(&frame, x, y, RED) -
                              test_image_get_sample(&frame, x + 1, y, RED));
        max_noise_delta = MAX(max_noise_delta, abs(test_image_get_sample(&frame, x, y, GREEN) -
                                                   test_image_get_sample(&frame, x + 1, y, GREEN)));
    }
    ck_assert_double_eq_tol(test_image_get_rect_mean(&frame, 0, 0, 256, 256, RED), 127.5, 1.5);
    ck_assert_double_eq_tol(hash_delta_sum / (255 * 256), 255 / 3.0, 1.5);
    ck_assert(max_noise_delta > 3 && max_noise_delta <= 13);
}

TEST(previous_samples_last_output) {
    PipelineFixture *fixture = create_color_fixture("sl.previous(uv) * 0.5");
    ng_image gray = test_image_create_solid(9, 9, 0xC0C0C0),
             frame = pipeline_fixture_render_range(fixture, &gray, 0, 3, 1);
    ck_assert_int_eq(test_image_get_sample(&frame, 4, 4, RED), 0xC0 / 8);
}

TEST(defined_effect_supports_pass_api_and_is_traced_once) {
    Session *session = fixture_open_with_code(
        "runs = 0\n"
        "fx.define('flat', { params = { level = { default = 0.2, min = 0, max = 1 },\n"
        "    side = { type = 'choice', choices = { 'red', 'blue' } } },\n"
        "  shader = function(uv, p) runs = runs + 1\n"
        "    return sl.select(sl.eq(p.side, 'red'), sl.vec3(1, 0, 0), sl.vec3(0, 0, 1)) * p.level\n"
        "  end })\n"
        "flat = fx.add('flat')");
    ck_assert_uint_eq(fixture_draw_frame(session).pixels[0], 0xFF330000);
    fixture_run_code("flat.side = 'blue' flat:tween({ level = 0.6 }, 0.1)");
    fixture_run_ticks(session, 10);
    ck_assert_uint_eq(fixture_draw_frame(session).pixels[0], 0xFF000099);
    fixture_run_code("flat:remove() fx.preset('p', { { 'flat', level = 1 } }) fx.use('p')");
    ck_assert_uint_eq(fixture_draw_frame(session).pixels[0], 0xFFFF0000);
    fixture_run_code("assert(runs == 1)");
}

static const char *const error_cases[][2] = {
    {"return sl.scene(uv) + uv", "*:2: mismatched sizes in vec3 + vec2*"},
    {"return sl.vec3(uv, uv)", "*:2: mismatched sizes: vec3 takes 3 components, not 4"},
    {"return sl.scene(uv.x)", "*:2: mismatched sizes in scene(float)*"},
    {"return uv.xyz", "*:2: bad swizzle '.xyz': a vec2 has no z*"},
    {"return sl.scene(uv).rgx", "*:2: bad swizzle '.rgx'*"},
    {"if uv.x < 0.5 then return sl.vec3(0) end", "*:2: cannot branch*sl.select*"},
    {"if sl.lt(uv.x, 0.5) then return sl.vec3(0) end", "*:2: this comparison is never used*"},
    {"local c = sl.scene(uv)", "*:1: the shader must return a color*returned nothing"},
    {"return uv", "*:1: the shader must return a color*vec2"},
    {"return sl.vec3(sl.sine(uv.x))", "*:2: *sine*sin*"},
    {"return sl.vec3(math.sin(uv.x))", "*:2: *needs the functions in sl*"},
    {"return sl.vec3(p.amuont)", "*:2: *amuont*"},
    {"local c = sl.scene(uv) c.r = 1", "*:2: cannot assign to a component*"},
    {"local c = uv.x for i = 1, 1e9 do c = c * c end", "*:2: too many operations*16384*"},
};

TEST_EACH(shader_error_reports_cause_and_line, G_N_ELEMENTS(error_cases)) {
    fixture_open_with_code("");
    g_autofree char *code = g_strdup_printf(
        "fx.define('bad', { shader = function(uv, p)\n%s\nend })", error_cases[_i][0]);
    const char *message = fixture_try_code(code);
    ASSERT_MATCHES(message, error_cases[_i][1]);
}
