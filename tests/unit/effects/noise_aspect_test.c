/* Built-in noise has square cells and no repeat at any aspect ratio. */
#include <math.h>

#include "support/pipeline_fixture.h"

static const int frame_sizes[][2] = {{1080, 1080}, {270, 1080}, {1920, 1080}, {3200, 900}};

/* The autocorrelation of the green channel, over the top left 200x200 pixels. */
static double compute_autocorrelation(const ng_image *image, int lag_x, int lag_y) {
    constexpr int SIDE = 200;
    const double mean = test_image_get_rect_mean(image, 0, 0, SIDE, SIDE, GREEN);
    double covariance = 0;
    double variance = 0;
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            double deviation = test_image_get_sample(image, x, y, GREEN) - mean;
            covariance +=
                deviation * (test_image_get_sample(image, x + lag_x, y + lag_y, GREEN) - mean);
            variance += deviation * deviation;
        }
    }
    return covariance / variance;
}

static ng_image render_on_gray(const char *stack, int width, int height) {
    ng_image input = test_image_create_solid(width, height, 0x909090);
    return pipeline_fixture_render(pipeline_fixture_create(stack), &input, 1.25);
}

TEST_EACH(built_in_noise_is_square, G_N_ELEMENTS(frame_sizes)) {
    const char *const stacks[] = {"film_grain amount=0.5", "film_grain amount=0.5 border=400",
                                  "night_vision mask=none noise=0.4",
                                  "auto_gain noise=1 max_gain=1"};
    for (size_t i = 0; i < G_N_ELEMENTS(stacks); i++) {
        ng_image output = render_on_gray(stacks[i], frame_sizes[_i][0], frame_sizes[_i][1]);
        double in_x = compute_autocorrelation(&output, 1, 0);
        double in_y = compute_autocorrelation(&output, 0, 1);
        ck_assert_msg(in_y > 0.2 && fabs(in_x - in_y) < 0.04,
                      "%s at %dx%d: lag-1 autocorrelation is %.2f in x and %.2f in y", stacks[i],
                      output.width, output.height, in_x, in_y);
    }
}

TEST_EACH(built_in_grain_does_not_repeat_across_a_wide_frame, 2) {
    /* At these heights one texel is one pixel, so a repeat would be an exact copy. */
    ng_image output = _i ? render_on_gray("film_grain amount=0.5 border=0", 4100, 820)
                         : render_on_gray("film_grain amount=0.5", 4100, 720);
    constexpr int RUN_LENGTH = 16;
    int repeat_count = 0;
    for (int x = 1; x + RUN_LENGTH <= output.width; x++)
        repeat_count += !memcmp(output.pixels, output.pixels + x, RUN_LENGTH * sizeof(uint32_t));
    ck_assert_int_eq(repeat_count, 0);
}
