/* Behavior tests of the blur, lighting and temporal effects. */
#include <glib.h>
#include <math.h>

#include "support/pipeline_fixture.h"

constexpr int SIDE = 216;
constexpr int CENTER = SIDE / 2;

static ng_image create_lamp_image(int side, int left, int top, int size) {
    ng_image dark = test_image_create_solid(side, side, 0);
    test_image_fill_rect(&dark, left, top, size, size, 0xFFFFFF);
    return dark;
}

static const char *const averaging_stacks[] = {"blur sigma=1",
                                               "blur sigma=8",
                                               "blur sigma=20",
                                               "blur sigma=128",
                                               "box_blur",
                                               "box_blur radius=128",
                                               "radial_blur samples=63",
                                               "pixelate",
                                               "depth_of_field",
                                               "depth_of_field sigma=64 range=4",
                                               "sharpen",
                                               "fxaa",
                                               "wiggle",
                                               "lens_distortion rim_blur=9",
                                               "chromatic_aberration",
                                               "shockwave",
                                               "noise_distortion"};

TEST_EACH(a_solid_image_is_unchanged_up_to_its_border, G_N_ELEMENTS(averaging_stacks)) {
    PipelineFixture *fixture = pipeline_fixture_create(averaging_stacks[_i]);
    const uint32_t colors[] = {0xFFFFFFFF, 0xFF000000, 0xFF7F01FE};
    for (int i = 0; i < 3; i++) {
        ng_image flat = test_image_create_solid(61, 405, colors[i]),
                 output = pipeline_fixture_render(fixture, &flat, 1);
        int tolerance =
            i == 2 && strstr(averaging_stacks[_i], "range=4") ? 1 : 0; /* weighted in 8 bits */
        ck_assert_msg(test_image_get_max_error(&flat, &output) <= tolerance, "%s on %08x",
                      averaging_stacks[_i], colors[i]);
    }
}

TEST_EACH(a_halo_is_round_and_falls_off_smoothly, 2) {
    ng_image lamp = create_lamp_image(SIDE, CENTER - 4, CENTER - 4, 9);
    ng_image halo = pipeline_fixture_render(
        pipeline_fixture_create(_i ? "bloom radius=90 intensity=8" : "blur sigma=30"), &lamp, 0);
    for (int distance = 2; distance <= 7; distance++) {
        int axis_level = test_image_get_sample(&halo, CENTER + 5 * distance, CENTER, GREEN);
        ck_assert_int_le(abs(axis_level - test_image_get_sample(&halo, CENTER - 3 * distance,
                                                                CENTER + 4 * distance, GREEN)),
                         2);
        ck_assert_int_le(
            abs(axis_level - test_image_get_sample(&halo, CENTER, CENTER - 5 * distance, GREEN)),
            2);
        ck_assert_int_le(axis_level,
                         test_image_get_sample(&halo, CENTER + 5 * distance - 5, CENTER, GREEN));
    }
    ck_assert_int_gt(test_image_get_sample(&halo, CENTER + 10, CENTER, GREEN), 10);
}

TEST(halo_size_is_resolution_independent) {
    ng_image small = create_lamp_image(360, 174, 174, 12),
             large = create_lamp_image(1080, 522, 522, 36);
    PipelineFixture *fixture = pipeline_fixture_create("bloom intensity=4");
    small = pipeline_fixture_render(fixture, &small, 0);
    large = pipeline_fixture_render(fixture, &large, 0);
    for (int x = 188; x < 220; x++)
        ck_assert_double_eq_tol(test_image_get_sample(&small, x, 180, RED),
                                test_image_get_rect_mean(&large, 3 * x, 540, 3, 3, RED), 4);
}

TEST_EACH(glow_is_steady_on_a_thin_moving_line, 2) {
    PipelineFixture *fixture = pipeline_fixture_create(
        _i ? "bloom intensity=4 radius=64" : "light_shafts intensity=8 center=0,0.5 length=0.5");
    double min_glow = 255, max_glow = 0;
    for (int x = 30; x < 46; x++) {
        ng_image line = test_image_create_solid(128, SIDE, 0);
        test_image_fill_rect(&line, x, 0, 1, SIDE, 0xFFFFFF);
        ng_image output = pipeline_fixture_render(fixture, &line, 0);
        double glow = test_image_get_rect_mean(&output, 0, CENTER, 128, 1, RED) * 128 - 255;
        min_glow = x == 30 ? glow : fmin(min_glow, glow);
        max_glow = fmax(max_glow, glow);
    }
    ck_assert_msg(min_glow > 500 && max_glow < 1.1 * min_glow, "from %g to %g", min_glow, max_glow);
}

TEST(bloom_thresholds_the_glow_plane_and_not_the_color) {
    ng_image wall = create_lamp_image(SIDE, 100, 100, 16);
    PipelineFixture *fixture = pipeline_fixture_create("bloom");
    fixture->planes = test_image_create_solid(SIDE, SIDE, 0);
    ng_image output = pipeline_fixture_render(fixture, &wall, 0);
    ck_assert_int_eq(test_image_get_max_error(&output, &wall), 0);
    test_image_fill_rect(&fixture->planes, 100, 100, 16, 16, 255);
    output = pipeline_fixture_render(fixture, &wall, 0);
    ck_assert_int_gt(test_image_get_sample(&output, 118, 108, RED), 30);
}

TEST(shafts_point_away_from_the_center) {
    ng_image lamp = create_lamp_image(SIDE, CENTER - 5, 60, 10);
    ng_image output =
        pipeline_fixture_render(pipeline_fixture_create("light_shafts center=0.5,0.1"), &lamp, 0);
    ck_assert_int_gt(test_image_get_sample(&output, CENTER, 100, RED), 20);
    ck_assert_int_eq(test_image_get_sample(&output, CENTER, 40, RED), 0);
    ck_assert_int_eq(test_image_get_sample(&output, CENTER + 40, 65, RED), 0);
}

TEST_EACH(depth_of_field_blurs_only_outside_the_focal_plane, 2) {
    ng_image detail = test_image_create_noise(64, SIDE, 1);
    PipelineFixture *fixture = pipeline_fixture_create(
        _i ? "depth_of_field sigma=20 focus=50 autofocus=1" : "depth_of_field sigma=20");
    fixture->planes = test_image_create_solid(64, SIDE, 40U * NG_DEPTH_PER_METRE << 16);
    test_image_fill_rect(&fixture->planes, 0, 0, 64, 120, 3U * NG_DEPTH_PER_METRE << 16);
    ng_image output = pipeline_fixture_render(fixture, &detail, 0);
    ng_image near = {output.pixels, 64, 120, 64}, far = {ng_image_row(&output, 130), 64, 60, 64};
    ng_image gray = test_image_create_solid(64, 60, 0x808080);
    ck_assert_int_eq(test_image_get_max_error(&near, &(ng_image){detail.pixels, 64, 120, 64}), 0);
    ck_assert_double_lt(test_image_get_rms_error(&far, &gray), 12);
}

TEST(auto_gain_converges_and_falls_faster_than_it_rises) {
    ng_image dim = test_image_create_solid(9, 5, 0x141414),
             bright = test_image_create_solid(9, 5, 0xDCDCDC);
    const double target = 0.35 * 255;
    PipelineFixture *fixture = pipeline_fixture_create("auto_gain");
    ng_image output = pipeline_fixture_render(fixture, &dim, 0);
    ck_assert_double_eq_tol(test_image_get_mean(&output), target, 1);
    output = pipeline_fixture_render(fixture, &bright, 1 / 60.0);
    ck_assert_double_eq(test_image_get_mean(&output), 255);
    output = pipeline_fixture_render_range(fixture, &bright, 1 / 60.0, 1, 60);
    ck_assert_double_eq_tol(test_image_get_mean(&output), target, 2);
    output = pipeline_fixture_render_range(fixture, &dim, 1, 2, 60);
    ck_assert_double_lt(test_image_get_mean(&output), target / 2);
    output = pipeline_fixture_render_range(fixture, &dim, 2, 12, 60);
    ck_assert_double_eq_tol(test_image_get_mean(&output), target, 1);
}

TEST(auto_gain_is_noisier_in_the_dark) {
    double noise[2];
    for (int i = 0; i < 2; i++) {
        ng_image flat = test_image_create_solid(64, 64, i ? 0x0C0C0C : 0x595959),
                 level = test_image_create_solid(64, 64, 0x595959);
        ng_image output =
            pipeline_fixture_render(pipeline_fixture_create("auto_gain noise=0.5"), &flat, 0);
        noise[i] = test_image_get_rms_error(&output, &level);
    }
    ck_assert_double_gt(noise[1], 4 * noise[0]);
}

TEST_EACH(trails_decay_to_black_at_the_longest_half_life, 2) {
    ng_image white = test_image_create_solid(1, 1, ~0U), black = test_image_create_solid(1, 1, 0);
    PipelineFixture *fixture = pipeline_fixture_create("trails half_life=10");
    pipeline_fixture_render(fixture, &white, 0);
    ng_image frozen = pipeline_fixture_render(fixture, &black, 0);
    ck_assert_uint_eq(frozen.pixels[0], ~0U);
    ck_assert_uint_eq(
        pipeline_fixture_render_range(fixture, &black, 0, 100, _i ? 240 : 24).pixels[0],
        0xFF000000);
}

TEST(thermal_shows_heat_and_not_light) {
    ng_image white = test_image_create_solid(2, 1, ~0U);
    PipelineFixture *fixture = pipeline_fixture_create("thermal palette=white_hot detail=0");
    ck_assert_uint_eq(pipeline_fixture_render(fixture, &white, 0).pixels[0], ~0U);
    fixture->planes = test_image_create_solid(2, 1, 0xFFFF00FF);
    fixture->planes.pixels[1] = 0xFF00;
    ng_image output = pipeline_fixture_render(fixture, &white, 0);
    ck_assert(output.pixels[0] == 0xFF000000 && output.pixels[1] == ~0U);
    pipeline_fixture_apply(fixture, "palette=black_hot");
    output = pipeline_fixture_render(fixture, &white, 0);
    ck_assert(output.pixels[0] == ~0U && output.pixels[1] == 0xFF000000);
}

TEST(ironbow_brightens_with_heat) {
    ng_image gradient = test_image_create_solid(256, 1, 0);
    for (int x = 0; x < 256; x++)
        gradient.pixels[x] = x * 0x010101;
    ng_image output =
        pipeline_fixture_render(pipeline_fixture_create("thermal grayscale"), &gradient, 0);
    for (int x = 8; x < 256; x += 8)
        ck_assert_int_gt(test_image_get_sample(&output, x, 0, RED),
                         test_image_get_sample(&output, x - 8, 0, RED));
}
