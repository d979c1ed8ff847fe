/* Image error metrics: differing pixel count, maximum absolute error and PSNR. */
#include "commands/difference.h"

#include <math.h>

constexpr int LANE_COUNT = 4;

typedef uint8_t U8x16 __attribute__((vector_size(LANE_COUNT * 4)));
typedef uint16_t U16x8 __attribute__((vector_size(LANE_COUNT * 4)));
typedef uint32_t U32x4 __attribute__((vector_size(LANE_COUNT * 4)));

/* A 32-bit lane cannot overflow: 16,384 / 4 pixels * 4 channels * 255^2 < 2^32. */
typedef struct {
    U32x4 differing_count, squared_error;
    U8x16 max_error;
} RowErrorSums;

/* Errors are in 16-bit levels. */
typedef struct {
    int64_t differing_count;
    uint64_t squared_error;
    int max_error;
    bool alpha_differs;
} ErrorSums;

static U8x16 select_max(U8x16 a, U8x16 b) {
    U8x16 first = (U8x16)(a > b);
    return (a & first) | (b & ~first);
}

static U32x4 sum_squared_pairs(U16x8 errors) {
    U32x4 squares = (U32x4)(errors * errors);
    return (squares & 0xFFFF) + (squares >> 16);
}

static inline void accumulate_pixels(RowErrorSums *row, const uint32_t *a, const uint32_t *b,
                                     int count, uint8_t tolerance) {
    U8x16 first = {}, second = {};
    memcpy(&first, a, count * sizeof *a);
    memcpy(&second, b, count * sizeof *b);
    U8x16 maximum = select_max(first, second), errors = (maximum - first) | (maximum - second);
    row->max_error = select_max(row->max_error, errors);
    row->differing_count -= (U32x4)((U32x4)(errors > tolerance) != 0);
    row->squared_error +=
        sum_squared_pairs((U16x8)errors & 0xFF) + sum_squared_pairs((U16x8)errors >> 8);
}

static void accumulate_row(ErrorSums *sums, const uint32_t *a, const uint32_t *b, int width,
                           int tolerance) {
    RowErrorSums row = {};
    int x = 0;
    for (; x + LANE_COUNT <= width; x += LANE_COUNT)
        accumulate_pixels(&row, a + x, b + x, LANE_COUNT, tolerance);
    accumulate_pixels(&row, a + x, b + x, width - x, tolerance);
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        uint32_t max_error = ((U32x4)row.max_error)[lane];
        for (int shift = 0; shift < 32; shift += 8)
            sums->max_error =
                MAX(sums->max_error, (int)(max_error >> shift & 0xFF) * SAMPLE_8_TO_16);
        sums->differing_count += row.differing_count[lane];
        sums->squared_error += (uint64_t)row.squared_error[lane] * SAMPLE_8_TO_16 * SAMPLE_8_TO_16;
        sums->alpha_differs |= max_error >> 24 != 0;
    }
}

static uint64_t compute_square(int64_t value) {
    return value * value;
}

static void accumulate_row_16(ErrorSums *sums, const Bitmap *a, const Bitmap *b, int y,
                              int tolerance) {
    for (int x = 0; x < a->width; x++) {
        Pixel16 first = bitmap_get_pixel(a, x, y), second = bitmap_get_pixel(b, x, y);
        int error = difference_get_pixel_error(first, second);
        sums->differing_count += error > tolerance * SAMPLE_8_TO_16;
        sums->squared_error +=
            compute_square(first.r - second.r) + compute_square(first.g - second.g) +
            compute_square(first.b - second.b) + compute_square(first.a - second.a);
        sums->max_error = MAX(sums->max_error, error);
        sums->alpha_differs |= first.a != second.a;
    }
}

static void format_summary(Difference *difference, const ErrorSums *sums, int64_t pixel_count,
                           int tolerance) {
    /* An identical alpha channel is excluded, because it would inflate the PSNR. */
    int channel_count = sums->alpha_differs ? 4 : 3;
    double peak_energy = 65535.0 * 65535 * ((double)pixel_count * channel_count);
    double psnr = sums->squared_error ? 10 * log10(peak_energy / sums->squared_error) : INFINITY;
    char tolerance_text[32] = "";
    if (tolerance)
        g_snprintf(tolerance_text, sizeof tolerance_text, " by more than %d", tolerance);
    g_snprintf(difference->summary, sizeof difference->summary,
               "%" G_GINT64_FORMAT " of %" G_GINT64_FORMAT
               " pixels differ%s, largest error %.*f, PSNR %.2f dB",
               sums->differing_count, pixel_count, tolerance_text,
               sums->max_error % SAMPLE_8_TO_16 ? 3 : 0, (double)sums->max_error / SAMPLE_8_TO_16,
               psnr);
}

Difference difference_measure_bitmaps(const Bitmap *a, const Bitmap *b,
                                      DifferenceThreshold threshold) {
    Difference difference = {.is_same_size = a->width == b->width && a->height == b->height};
    if (!difference.is_same_size) {
        g_snprintf(difference.summary, sizeof difference.summary,
                   "the sizes differ: %dx%d and %dx%d", a->width, a->height, b->width, b->height);
        return difference;
    }
    ErrorSums sums = {};
    for (int y = 0; y < a->height; y++) {
        const void *first = bitmap_get_address(a, 0, y), *second = bitmap_get_address(b, 0, y);
        if (a->bit_depth == 16 || b->bit_depth == 16)
            accumulate_row_16(&sums, a, b, y, threshold.tolerance);
        else if (memcmp(first, second, a->width * sizeof(uint32_t)) != 0)
            accumulate_row(&sums, first, second, a->width, threshold.tolerance);
    }
    difference.is_within_threshold = sums.differing_count <= threshold.max_pixels;
    format_summary(&difference, &sums, (int64_t)a->width * a->height, threshold.tolerance);
    return difference;
}

Difference difference_measure(const ng_image *a, const ng_image *b, DifferenceThreshold threshold) {
    Bitmap first = bitmap_from_image(a), second = bitmap_from_image(b);
    return difference_measure_bitmaps(&first, &second, threshold);
}
