/* Behavior tests of the mask, noise and color effects. */
#include <glib.h>
#include <math.h>

#include "support/pipeline_fixture.h"

static ng_image render_solid(const char *stack, int width, int height, uint32_t pixel) {
    ng_image flat = test_image_create_solid(width, height, pixel);
    return pipeline_fixture_render(pipeline_fixture_create(stack), &flat, 1.25);
}

static int measure_lit_radius(const ng_image *image, int x, int y, int dx, int dy) {
    int last = 0;
    for (int step = 0; x + step * dx < image->width && y + step * dy < image->height; step++)
        last =
            test_image_get_sample(image, x + step * dx, y + step * dy, GREEN) > 128 ? step : last;
    return last;
}

TEST_EACH(a_mask_is_round_at_any_aspect_ratio, 4) {
    int width = (int[]){320, 200, 120, 700}[_i];
    ng_image scope = render_solid("mask mask=scope", width, 200, ~0U);
    int radius_x = measure_lit_radius(&scope, width / 2, 105, 1, 0),
        radius_y = measure_lit_radius(&scope, width / 2 + 5, 100, 0, 1);
    ck_assert_int_le(abs(radius_x - radius_y), 1);
    ck_assert_double_eq_tol(radius_x, 0.46 * MIN(width, 200), 2);
}

TEST_EACH(a_mask_has_a_soft_edge_and_matches_night_vision, 3) {
    const char *name = (const char *[]){"binoculars", "scope", "goggles"}[_i];
    g_autofree char *mask_stack = g_strdup_printf("mask mask=%s softness=0.2", name);
    g_autofree char *vision_stack =
        g_strdup_printf("night_vision noise=0 tint=1,1,1 %s", mask_stack + strlen("mask "));
    ng_image mask = render_solid(mask_stack, 320, 180, ~0U),
             goggles = render_solid(vision_stack, 320, 180, ~0U);
    ck_assert(test_image_is_equal(&mask, &goggles));
    ck_assert_uint_eq(mask.pixels[0], 0xFF000000);
    ck_assert_int_eq(test_image_get_sample(&mask, 190, 100, RED), 255);
    for (int x = 1; x < 150; x++)
        ck_assert_int_le(abs(test_image_get_sample(&mask, x, 70, RED) -
                             test_image_get_sample(&mask, x - 1, 70, RED)),
                         12);
}

static double compute_correlation(const ng_image *a, const ng_image *b, int dx, int dy) {
    double mean = test_image_get_rect_mean(a, 0, 0, a->width, 64, GREEN), product = 0, square = 0;
    for (int y = 0; y < 64; y++) {
        for (int x = 0; x < 400; x++) {
            product += (test_image_get_sample(a, x, y, GREEN) - mean) *
                       (test_image_get_sample(b, x + dx, y + dy, GREEN) - mean);
            square += pow(test_image_get_sample(a, x, y, GREEN) - mean, 2);
        }
    }
    return product / square;
}

TEST_EACH(grain_has_no_lines_or_repeats_and_never_brightens, 2) {
    /* At this size, a texel of the built-in static is one pixel. */
    ng_image gray = test_image_create_solid(1280, 720, 0xC8C8C8);
    PipelineFixture *fixture = pipeline_fixture_create("film_grain amount=0.5");
    ng_image grain = pipeline_fixture_render(fixture, &gray, _i * THIRTY_DAYS),
             next = pipeline_fixture_render(fixture, &gray, _i * THIRTY_DAYS + 1 / 60.0);
    ck_assert_double_lt(fabs(compute_correlation(&grain, &next, 0, 0)), 0.05);
    for (int shift = 1; shift <= 512; shift *= 2) {
        ck_assert_double_lt(fabs(compute_correlation(&grain, &grain, shift, 0)), 0.05);
        ck_assert_double_lt(fabs(compute_correlation(&grain, &grain, 0, shift)), 0.05);
    }
    double max_line_error = 0;
    for (int i = 0; i < 720; i++) {
        max_line_error =
            fmax(max_line_error, fabs(test_image_get_rect_mean(&grain, 0, i, 1280, 1, RED) - 136));
        max_line_error =
            fmax(max_line_error, fabs(test_image_get_rect_mean(&grain, i, 0, 1, 720, RED) - 136));
    }
    ck_assert_double_lt(max_line_error, 5);
    ng_image black = test_image_create_solid(1280, 720, 0);
    ck_assert_int_le(test_image_get_max_error(&grain, &black), 0xC8);
}

TEST(the_seed_changes_the_noise) {
    const char *noisy[] = {"film_grain", "night_vision",      "vhs",
                           "glitch",     "auto_gain noise=1", "lens_distortion rim_blur=32"};
    ng_image input = test_image_create_photo(64, 108);
    for (size_t i = 0; i < G_N_ELEMENTS(noisy); i++) {
        ng_image first = pipeline_fixture_render(
            pipeline_fixture_create_with(NG_SIMD_BEST, 1, 1, noisy[i]), &input, 0);
        ng_image second = pipeline_fixture_render(
            pipeline_fixture_create_with(NG_SIMD_BEST, 1, 2, noisy[i]), &input, 0);
        ck_assert_msg(!test_image_is_equal(&first, &second), "%s", noisy[i]);
    }
}

TEST_EACH(a_curved_crt_has_no_moire, 6) {
    int height = (int[]){216, 360, 400, 480, 720, 1080}[_i];
    ng_image output = render_solid("crt curvature=0.6", height / 2, height, 0x606060);
    /* A wide blur removes the scanlines and stripes, but not a beat frequency with the pixel
     * grid. */
    ng_image blurred =
        pipeline_fixture_render(pipeline_fixture_create("blur sigma=12"), &output, 0);
    ng_image inside = {ng_image_row(&blurred, height / 6) + height / 8, height / 4, height * 2 / 3,
                       blurred.stride};
    ng_image expected = test_image_create_solid(inside.width, inside.height, 0x606060);
    ck_assert_int_le(test_image_get_max_error(&inside, &expected), 2);
    ck_assert_uint_eq(output.pixels[0], 0xFF000000);
}

TEST(a_crt_has_its_scanlines) {
    ng_image output = render_solid("crt curvature=0 grille=0 lines=100", 40, 1000, 0x606060);
    int rises = 0;
    for (int y = 100; y < 900; y++)
        rises += test_image_get_sample(&output, 20, y, RED) <= 0x60 &&
                 test_image_get_sample(&output, 20, y + 1, RED) > 0x60;
    ck_assert_int_eq(rises, 80);
}

TEST(vhs_blurs_chroma_more_than_luma) {
    ng_image bar = test_image_create_solid(96, 1080, 0x808080);
    test_image_fill_rect(&bar, 0, 0, 40, 1080, 0xC02020);
    ng_image output = pipeline_fixture_render(
        pipeline_fixture_create("vhs wobble=0 noise=0 tracking=0"), &bar, 0);
    ng_image gray = pipeline_fixture_render(pipeline_fixture_create("grayscale"), &output, 0);
    ck_assert_int_gt(test_image_get_sample(&output, 48, 500, RED) -
                         test_image_get_sample(&output, 48, 500, BLUE),
                     40);
    ck_assert_int_le(abs(test_image_get_sample(&gray, 48, 500, RED) - 0x80), 2);
}

TEST(glitch_displaces_the_requested_fraction_of_rows) {
    ng_image input = test_image_create_noise(64, 100, 1);
    PipelineFixture *fixture = pipeline_fixture_create("glitch amount=0.3 shift=0.5");
    int displaced_count = 0;
    for (int i = 0; i < 100; i++) {
        ng_image output = pipeline_fixture_render(fixture, &input, i / 12.0);
        for (int y = 0; y < 100; y++)
            displaced_count +=
                (ng_image_row(&output, y)[32] ^ ng_image_row(&input, y)[32]) << 8 != 0;
    }
    ck_assert_double_eq_tol(displaced_count / 1e4, 0.3, 0.05);
}

TEST(a_shockwave_moves_only_its_ring) {
    ng_image input = test_image_create_noise(300, 200, 1),
             output = pipeline_fixture_render(
                 pipeline_fixture_create("shockwave radius=0.3 width=0.1"), &input, 0);
    int moved_inside = 0, moved_outside = 0;
    for (int i = 0; i < 300 * 200; i++) {
        int x = i % 300, y = i / 300, moved = (output.pixels[i] ^ input.pixels[i]) << 8 != 0;
        *(fabs(hypot(x - 149.5, y - 99.5) - 60) < 20 ? &moved_inside : &moved_outside) += moved;
    }
    ck_assert_int_eq(moved_outside, 0);
    ck_assert_int_gt(moved_inside, 14000);
}

TEST(fxaa_filters_an_aliased_edge_and_preserves_a_straight_one) {
    for (int slope = 0; slope <= 1; slope++) {
        ng_image edge = test_image_create_solid(64, 32, 0xFF000000);
        for (int x = 0; x < 64; x++)
            test_image_fill_rect(&edge, x, 0, 1, 8 + slope * x / 4, ~0U);
        ng_image output = pipeline_fixture_render(pipeline_fixture_create("fxaa"), &edge, 0);
        int gray_count = 0;
        for (int i = 0; i < 64 * 32; i++)
            gray_count += (output.pixels[i] & 255) > 20 && (output.pixels[i] & 255) < 235;
        ck_assert(slope ? gray_count >= 56 : test_image_is_equal(&output, &edge));
        ck_assert_double_eq_tol(test_image_get_mean(&output), test_image_get_mean(&edge), 0.5);
    }
}

TEST_EACH(dither_preserves_the_mean_using_only_its_palette, 2) {
    PipelineFixture *fixture = pipeline_fixture_create(_i ? "dither palette=gray" : "dither");
    for (int level = 0; level < 256; level += 5) {
        ng_image flat = test_image_create_solid(16, 8, level * 0x010101),
                 output = pipeline_fixture_render(fixture, &flat, 0);
        ck_assert_double_eq_tol(test_image_get_mean(&output), level, 1);
        int off_palette_count = 0;
        for (int i = 0; i < 16 * 8; i++)
            off_palette_count += (output.pixels[i] & 255) % 85 != 0;
        ck_assert_int_eq(off_palette_count, 0);
    }
}

static const struct {
    const char *stack;
    uint32_t input, expected;
} grades[] = {
    {"color_grade exposure=1", 0x204060, 0x4080C0},
    {"color_grade contrast=2", 0x608090, 0x4081A1},
    {"color_grade saturation=0", 0xFF0000, 0x4D4D4D},
    {"color_grade saturation=3 hue=70", 0x777777, 0x777777},
    {"color_grade hue=120", 0xA06060, 0x4D8D4D},
    {"color_grade temperature=1", 0x808080, 0xA98061},
    {"color_grade lift=0.2,0,0 gain=1,0.5,1", 0x00FFFF, 0x3380FF},
    {"color_grade gamma=2,1,0.5", 0x404040, 0x804010},
    {"posterize levels=256", 0x01FE80, 0x01FE80},
    {"dither palette=duotone dark=1,0,0 light=0,0,1", 0x000000, 0xFF0000},
};

TEST_EACH(a_color_maps_to_its_documented_value, G_N_ELEMENTS(grades)) {
    ng_image output = render_solid(grades[_i].stack, 1, 1, grades[_i].input),
             expected = test_image_create_solid(1, 1, grades[_i].expected);
    ck_assert_msg(test_image_get_max_error(&output, &expected) <= 1, "%s gives %08x",
                  grades[_i].stack, output.pixels[0]);
}
