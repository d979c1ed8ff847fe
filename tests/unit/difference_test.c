/* Tests of the image error metrics and the diff image. */
#include "commands/difference.h"

#include <math.h>

#include "image/image_file.h"
#include "support/suite.h"

static ng_image create_random_image(int width, int height, uint64_t seed, uint32_t random_mask) {
    ng_image image;
    ck_assert(ng_image_create(&image, width, height, nullptr));
    for (int i = 0; i < width * height; i++)
        ng_image_row(&image, i / width)[i % width] =
            ng_random(0, i) ^ (ng_random(seed, i) & random_mask);
    return image;
}

TEST_EACH(metrics_match_a_scalar_reference, 12) {
    int width = _i == 0 ? NG_MAX_SIDE : _i, height = 5, tolerance = _i % 3 * 40;
    uint32_t random_mask = _i % 2 ? 0x7F0000FF : 0x00FFFFFF;
    g_auto(ng_image) a = create_random_image(width, height, 1, random_mask);
    g_auto(ng_image) b = create_random_image(width, height, 2, random_mask);
    int differing_count = 0, max_error = 0;
    double squared_error = 0;
    for (int i = 0; i < width * height; i++) {
        const uint8_t *first = (uint8_t *)&ng_image_row(&a, i / width)[i % width];
        const uint8_t *second = (uint8_t *)&ng_image_row(&b, i / width)[i % width];
        int pixel_error = 0;
        for (int channel = 0; channel < 4; channel++) {
            pixel_error = MAX(pixel_error, ABS(first[channel] - second[channel]));
            squared_error += pow(first[channel] - second[channel], 2);
        }
        differing_count += pixel_error > tolerance;
        max_error = MAX(max_error, pixel_error);
    }
    double psnr = 10 * log10(255.0 * 255 * width * height * (3 + _i % 2) / squared_error);
    g_autofree char *expected_prefix =
        g_strdup_printf("%d of %d pixels", differing_count, width * height);
    g_autofree char *expected_suffix =
        g_strdup_printf("largest error %d, PSNR %.2f dB", max_error, psnr);
    Difference difference =
        difference_measure(&a, &b, (DifferenceThreshold){tolerance, differing_count});
    ck_assert_msg(g_str_has_prefix(difference.summary, expected_prefix) &&
                      g_str_has_suffix(difference.summary, expected_suffix),
                  "%s, expected %s... %s", difference.summary, expected_prefix, expected_suffix);
    ck_assert(difference.is_within_threshold);
    ck_assert(!difference_measure(&a, &b, (DifferenceThreshold){tolerance, differing_count - 1})
                   .is_within_threshold);

    Bitmap first = bitmap_from_image(&a), second = bitmap_from_image(&b);
    g_auto(Bitmap) widened = {};
    ASSERT_OK(bitmap_copy(&widened, &second, &error) && bitmap_set_bit_depth(&widened, 16, &error));
    Difference at_16_bits = difference_measure_bitmaps(
        &first, &widened, (DifferenceThreshold){tolerance, differing_count});
    ck_assert_str_eq(at_16_bits.summary, difference.summary);
}

static int count_bright_pixels(const ng_image *image) {
    int count = 0;
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            count += (ng_image_row(image, y)[x] & 0x808080) != 0;
    return count;
}

TEST_EACH(diff_image_highlights_a_one_level_error_in_one_pixel, 3) {
    int x = _i * 319, y = _i * 179;
    g_auto(ng_image) a = create_random_image(639, 359, 1, 0),
                     b = create_random_image(639, 359, 1, 0);
    g_auto(ng_image) unmarked = {}, marked = {};
    ng_image_row(&b, y)[x] ^= 1;
    Bitmap first = bitmap_from_image(&a), second = bitmap_from_image(&b);
    ck_assert(difference_draw_image(&first, &second, 1, &unmarked, nullptr) &&
              difference_draw_image(&first, &second, 0, &marked, nullptr));
    ck_assert_int_eq(count_bright_pixels(&unmarked), 0);
    ck_assert_uint_eq(ng_image_row(&marked, y)[x] >> 16, 0xFFFF);
    ck_assert_int_gt(count_bright_pixels(&marked), 16);
}
