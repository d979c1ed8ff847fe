/* Tests that additive blurs conserve light at the border of the frame. */
#include <math.h>

#include "support/pipeline_fixture.h"

/* The level of a highlight, low enough that adding its halo does not saturate. */
constexpr int HIGHLIGHT_LEVEL = 120;

typedef struct {
    int width, height;
} Size;

/* The maximum that the pass adds to any pixel, for one rectangular highlight on black. */
static int measure_halo_peak(PipelineFixture *fixture, Size frame, Size highlight, int left,
                             int top) {
    ng_image input = test_image_create_solid(frame.width, frame.height, 0);
    test_image_fill_rect(&input, left, top, highlight.width, highlight.height,
                         HIGHLIGHT_LEVEL * 0x010101);
    fixture->planes = test_image_create_solid(frame.width, frame.height, 0xFF);
    ng_image output = pipeline_fixture_render(fixture, &input, 0);
    int peak = 0;
    for (int i = 0; i < frame.width * frame.height; i++)
        peak = MAX(peak, (int)(output.pixels[i] & 255) - (int)(input.pixels[i] & 255));
    return peak;
}

TEST(bloom_on_an_edge_or_corner_peaks_no_higher_than_in_the_center) {
    constexpr int SIDE = 6;
    const int corners[][2] = {{317, 177}, {0, 177}, {634, 354}};
    PipelineFixture *fixture = pipeline_fixture_create("bloom");
    const ng_image black = test_image_create_solid(640, 360, 0);
    int peaks[3] = {};
    for (int i = 0; i < 3; i++) {
        ng_image input = test_image_copy(&black);
        test_image_fill_rect(&input, corners[i][0], corners[i][1], SIDE, SIDE, 0xFFFFFF);
        ng_image output = pipeline_fixture_render(fixture, &input, 0);
        test_image_fill_rect(&output, corners[i][0], corners[i][1], SIDE, SIDE, 0);
        peaks[i] = test_image_get_max_error(&output, &black);
    }
    ck_assert_int_eq(peaks[0], 39);
    for (int i = 1; i < 3; i++) {
        ck_assert_int_le(peaks[i], peaks[0]);
        ck_assert_int_ge(peaks[i], peaks[0] - 2);
    }
}

TEST_EACH(no_highlight_has_a_stronger_halo_on_the_border, 16) {
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    const Size frame = {g_rand_int_range(random, 100, 140), g_rand_int_range(random, 100, 140)};
    /* Cubing favors thin highlights, which a repeated border amplifies the most. */
    const Size highlight = {1 + (int)(60 * pow(g_rand_double(random), 3)),
                            1 + (int)(60 * pow(g_rand_double(random), 3))};
    const double radius = g_rand_double_range(random, 4, 100);
    const double core = g_rand_double(random);
    g_autofree char *stack = _i % 4 ? g_strdup_printf("bloom radius=%f core=%f", radius, core)
                                    : g_strdup("light_shafts length=0 tint=1,1,1");
    PipelineFixture *fixture = pipeline_fixture_create(stack);
    const int max_left = frame.width - highlight.width;
    const int max_top = frame.height - highlight.height;

    /* The peak varies with the highlight's phase on the pyramid's grid. */
    int center_peak = 0;
    for (int phase = 0; phase < 16; phase++)
        center_peak =
            MAX(center_peak, measure_halo_peak(fixture, frame, highlight, max_left / 2 + phase % 4,
                                               max_top / 2 + phase / 4));
    ck_assert_int_gt(center_peak, 0);
    for (int cell = 0; cell < 9; cell++) {
        int left = cell % 3 * max_left / 2;
        int top = cell / 3 * max_top / 2;
        int peak = measure_halo_peak(fixture, frame, highlight, left, top);
        ck_assert_msg(peak <= center_peak + 1, "%s: %dx%d at (%d, %d) peaks at %d, center at %d",
                      stack, highlight.width, highlight.height, left, top, peak, center_peak);
    }
}

TEST_EACH(a_flat_frame_gains_the_same_light_up_to_its_border, 24) {
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    const Size frame = {(int)exp2(g_rand_double_range(random, 0, 9)),
                        (int)exp2(g_rand_double_range(random, 0, 10))};
    const double radius = exp2(g_rand_double_range(random, 0, 8));
    const double fraction = g_rand_double(random);
    g_autofree char *stack =
        _i % 4 ? g_strdup_printf("bloom radius=%f core=%f", radius, fraction)
               : g_strdup_printf("light_shafts tint=1,1,1 length=%f center=1,0", fraction);
    PipelineFixture *fixture = pipeline_fixture_create(stack);
    fixture->planes = test_image_create_solid(frame.width, frame.height, 0xFF);
    ng_image input = test_image_create_solid(frame.width, frame.height, 0x784010);
    ng_image expected = test_image_create_solid(frame.width, frame.height, 0xF08020);
    ng_image actual = pipeline_fixture_render(fixture, &input, 0);
    int difference = test_image_get_max_error(&actual, &expected);
    ck_assert_msg(difference <= 1, "%s at %dx%d differs by %d levels", stack, frame.width,
                  frame.height, difference);
}

TEST(a_wide_bright_region_has_full_bloom_up_to_the_border) {
    ng_image input = test_image_create_solid(200, 360, 0);
    test_image_fill_rect(&input, 0, 0, 200, 120, HIGHLIGHT_LEVEL * 0x010101);
    ng_image output =
        pipeline_fixture_render(pipeline_fixture_create("bloom threshold=0.1"), &input, 0);
    ng_image top_rows = {output.pixels, 200, 60, output.stride};
    ng_image expected = test_image_create_solid(200, 60, 2 * HIGHLIGHT_LEVEL * 0x010101);
    ck_assert_int_le(test_image_get_max_error(&top_rows, &expected), 1);
}
