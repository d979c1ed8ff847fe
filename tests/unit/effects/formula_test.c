/* Compares each effect with its double-precision reference formula. */
#include <glib.h>
#include <math.h>

#include "formulas.h"

enum : unsigned { TEXTURE = 1, MASK = 2, PLANES = 4, GRAY = 8 };

/* `tolerance` bounds the error of every pixel. If it is 0, the formula has a discontinuity that
 * rounding can cross, and 99% of the pixels must be within 3 levels. */
static const struct {
    const char *stack;
    int flags, tolerance;
} cases[] = {
    {"film_grain border=0", TEXTURE | GRAY, 2},
    {"film_grain border=0 amount=1 tint=1,0.5,0.2", TEXTURE, 2},
    {"noise_distortion seed=1", 0, 0},
    {"noise_distortion seed=4 amount=0.2", 0, 0},
    {"night_vision", TEXTURE | MASK, 0},
    {"night_vision mask=none soft=1 mono=1 jitter=0 amplify=32", TEXTURE, 2},
    {"night_vision mask=none soft=0.4 mono=0.3 noise=0.5 noise_scale=20 jitter=0.05 burn=0.8 "
     "threshold=0.4",
     TEXTURE, 0},
    {"night_vision soft=1 mono=1 jitter=0 noise=0 amplify=32 burn=1", TEXTURE | MASK, 2},
    {"mask", MASK, 2},
    {"invert", 0, 1},
    {"invert amount=0.3", 0, 1},
    {"wiggle", 0, 2},
    {"wiggle amount=0.1 frequency=60 speed=-7", 0, 2},
    {"radial_blur", 0, 2},
    {"radial_blur amount=1 samples=7 center=0.1,0.9", 0, 2},
    {"pixelate", 0, 1},
    {"pixelate size=90", 0, 1},
    {"box_blur", 0, 1},
    {"box_blur radius=50", 0, 1},
    {"blend", 0, 1},
    {"blend mode=add amount=0.5", 0, 1},
    {"blend mode=subtract", TEXTURE, 2},
    {"blend mode=screen", TEXTURE, 2},
    {"blend mode=overlay", TEXTURE, 2},
    {"blend mode=darken color=0.4,0.4,0.4", 0, 1},
    {"blend mode=lighten", TEXTURE, 2},
    {"blend mode=normal amount=0.25", 0, 1},
    {"vignette", 0, 1},
    {"vignette amount=1 inner=0.1 outer=0.5 color=1,0,0", 0, 1},
    {"chromatic_aberration", 0, 2},
    {"chromatic_aberration amount=-0.2", 0, 2},
    {"lens_distortion", 0, 2},
    {"lens_distortion amount=-0.7 fit=1", 0, 2},
    {"sepia", 0, 1},
    {"grayscale amount=0.7", 0, 1},
    {"posterize", 0, 1},
    {"posterize levels=200", 0, 1},
    {"sharpen", 0, 1},
    {"sharpen amount=6.3", 0, 1},
    {"edges gain=0.7", 0, 1},
    {"fog", 0, 1},
    {"fog density=0.02 start=20", PLANES, 1},
};

static double get_fraction_within_3(const ng_image *a, const ng_image *b) {
    int match_count = 0;
    for (int i = 0; i < a->width * a->height; i++) {
        int max_error = 0;
        for (int c = 0; c < 3; c++)
            max_error =
                MAX(max_error, abs(test_image_get_sample(a, i % a->width, i / a->width, c) -
                                   test_image_get_sample(b, i % a->width, i / a->width, c)));
        match_count += max_error <= 3;
    }
    return (double)match_count / (a->width * a->height);
}

static ng_image create_noise_texture(int width, int height, bool gray) {
    ng_image noise = test_image_create_noise(width, height, 3);
    for (int i = 0; gray && i < width * height; i++)
        noise.pixels[i] = (noise.pixels[i] & 255) * 0x010101;
    return noise;
}

TEST_EACH(matches_its_formula, G_N_ELEMENTS(cases)) {
    static const struct {
        int width, height;
        double time;
    } frames[] = {{1, 1, 0},  {2, 3, 1.25},    {37, 1, 0.4},
                  {1, 29, 1}, {161, 91, 1.25}, {96, 54, THIRTY_DAYS + 0.3}};
    PipelineFixture *fixture = pipeline_fixture_create(cases[_i].stack);
    ng_image texture = create_noise_texture(53, 41, cases[_i].flags & GRAY),
             mask = test_image_create_photo(23, 17);
    FormulaInputs inputs = {.fixture = fixture};
    inputs.texture = cases[_i].flags & TEXTURE ? &texture : nullptr;
    inputs.mask = cases[_i].flags & MASK ? &mask : nullptr;
    if (inputs.texture)
        pipeline_fixture_set_image(fixture, "texture", &texture);
    if (inputs.mask)
        pipeline_fixture_set_image(fixture, "mask", &mask);
    for (size_t i = 0; i < G_N_ELEMENTS(frames); i++) {
        ng_image input = test_image_create_photo(frames[i].width, frames[i].height);
        if (cases[_i].flags & PLANES)
            fixture->planes = test_image_create_noise(input.width, input.height, 5);
        inputs.input = &input;
        inputs.time = frames[i].time;
        ng_image actual = pipeline_fixture_render(fixture, &input, inputs.time),
                 expected = formula_render(&inputs);
        int max_error = test_image_get_max_error(&actual, &expected);
        double fraction = get_fraction_within_3(&actual, &expected);
        ck_assert_msg(cases[_i].tolerance ? max_error <= cases[_i].tolerance : fraction >= 0.99,
                      "%s at %dx%d: up to %d levels off, and %.4f within 3", cases[_i].stack,
                      input.width, input.height, max_error, fraction);
    }
}

TEST(night_vision_jitter_is_precise_on_a_checkerboard) {
    ng_image board = test_image_create_solid(1920, 16, 0),
             noise = test_image_create_noise(256, 256, 1);
    for (int i = 0; i < board.width * board.height; i++)
        board.pixels[i] = (i + i / board.width) % 2 ? 0xFFFFFF : 0;
    PipelineFixture *fixture = pipeline_fixture_create("night_vision mask=none amplify=1");
    pipeline_fixture_set_image(fixture, "texture", &noise);
    ng_image actual = pipeline_fixture_render(fixture, &board, 1.25);
    ng_image expected = formula_render(&(FormulaInputs){fixture, &board, &noise, .time = 1.25});
    ck_assert_int_le(test_image_get_max_error(&actual, &expected), 3);
}

TEST_EACH(the_grain_window_is_at_a_whole_texel_within_the_border, 2) {
    /* The texture's shorter side limits the border of 100 to 4. */
    ng_image input = test_image_create_photo(45, 31), grain = create_noise_texture(19, 9, true);
    PipelineFixture *fixture = pipeline_fixture_create("film_grain amount=0.5");
    pipeline_fixture_set_image(fixture, "texture", &grain);
    unsigned seen = 0;
    for (int frame = 0, last = -1; frame < 100; frame++) {
        ng_image actual = pipeline_fixture_render(fixture, &input, _i * THIRTY_DAYS + frame / 60.0);
        static ng_image windows[16];
        int found = -1;
        for (int cell = 0; cell < 16; cell++) {
            if (frame == 0)
                windows[cell] = formula_render(&(FormulaInputs){
                    fixture, &input, &grain, .grain_left = cell % 4, .grain_top = cell / 4});
            found = test_image_get_max_error(&actual, &windows[cell]) <= 2 ? cell : found;
        }
        ck_assert_msg(found >= 0 && found != last, "frame %d is at cell %d, after %d", frame, found,
                      last);
        seen |= 1U << found;
        last = found;
    }
    ck_assert_uint_eq(seen, 0xFFFF);
}

TEST_EACH(chaotic_distortion_has_the_statistics_of_its_formula, 3) {
    double time = (double[]){0, 59, THIRTY_DAYS + 47.3}[_i];
    ng_image input = test_image_create_photo(320, 180);
    PipelineFixture *fixture = pipeline_fixture_create("noise_distortion");
    ng_image actual = pipeline_fixture_render(fixture, &input, time),
             expected = formula_render(&(FormulaInputs){fixture, &input, .time = time});
    ck_assert_double_eq_tol(test_image_get_mean(&actual), test_image_get_mean(&expected), 0.2);
    ck_assert_double_eq_tol(test_image_get_rms_error(&actual, &input) /
                                test_image_get_rms_error(&expected, &input),
                            1, 0.05);
}

/* Blurs one channel along its rows, and transposes it. */
static double *blur_and_transpose(double *levels, int width, int height, double sigma) {
    int radius = (int)ceil(5 * sigma);
    double *weights = g_new0(double, 2 * radius + 1);
    double *transposed = g_new0(double, (size_t)width *height), total = 0;
    for (int i = -radius; i <= radius; i++) {
        weights[radius + i] = exp(-i * i / (2 * sigma * sigma));
        total += weights[radius + i];
    }
    for (int index = 0; index < width * height; index++) {
        int x = index % width, y = index / width;
        for (int i = -radius; i <= radius; i++)
            transposed[x * height + y] +=
                weights[radius + i] / total * levels[y * width + CLAMP(x + i, 0, width - 1)];
    }
    g_free(weights);
    g_free(levels);
    return transposed;
}

TEST_EACH(blur_is_within_40_db_of_a_gaussian, 10) {
    double sigma = (double[]){0.3, 0.7, 1.8, 1.9, 2, 4, 4.2, 9, 32, 128}[_i];
    g_autofree char *stack = g_strdup_printf("blur sigma=%g", sigma);
    PipelineFixture *fixture = pipeline_fixture_create(stack);
    const ng_image inputs[] = {
        test_image_create_photo(51, 1080), test_image_create_noise(33, 1080, 1),
        test_image_create_noise(333, 135, 2), test_image_create_noise(1, 1, 3),
        test_image_create_noise(2, 541, 4)};
    for (size_t i = 0; i < G_N_ELEMENTS(inputs); i++) {
        int width = inputs[i].width, height = inputs[i].height, channel = (int)i % 3;
        ng_image actual = pipeline_fixture_render(fixture, &inputs[i], THIRTY_DAYS);
        double *levels = g_new0(double, (size_t)width *height), squared_error = 0,
               scaled = sigma * height / 1080;
        for (int index = 0; index < width * height; index++)
            levels[index] =
                test_image_get_sample(&inputs[i], index % width, index / width, channel);
        levels = blur_and_transpose(blur_and_transpose(levels, width, height, scaled), height,
                                    width, scaled);
        for (int index = 0; index < width * height; index++)
            squared_error += pow(levels[index] - test_image_get_sample(&actual, index % width,
                                                                       index / width, channel),
                                 2);
        g_free(levels);
        double decibels = 10 * log10(255.0 * 255 * width * height / squared_error);
        ck_assert_msg(decibels >= 40, "sigma %g at %dx%d: %.1f dB", sigma, width, height, decibels);
    }
}

TEST_EACH(trails_decay_exponentially_at_any_frame_rate, 4) {
    int fps = (int[]){30, 60, 120, 1000}[_i];
    double start = _i % 2 * THIRTY_DAYS;
    ng_image bright = test_image_create_solid(_i + 1, 1, 0xFF8010),
             dark = test_image_create_solid(_i + 1, 1, 0);
    PipelineFixture *fixture = pipeline_fixture_create("trails half_life=0.5");
    pipeline_fixture_render(fixture, &bright, start);
    for (int half_lives = 1; half_lives <= 9; half_lives++) {
        ng_image faded = pipeline_fixture_render_range(
            fixture, &dark, start + (half_lives - 1) * 0.5, start + half_lives * 0.5, fps);
        for (int c = 0; c < 3; c++)
            ck_assert_double_eq_tol(
                test_image_get_sample(&faded, 0, 0, c),
                fmax((test_image_get_sample(&bright, 0, 0, c) + 1) / pow(2, half_lives) - 1, 0), 3);
        if (half_lives == 9)
            ck_assert_uint_eq(faded.pixels[0], 0xFF000000);
    }
}
