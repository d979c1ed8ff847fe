/* Box blur: a sliding window of column sums, and a prefix sum along each row. */
#include "passes/shared/column_sums.h"

enum { RADIUS };
static const ng_param params[] = {
    [RADIUS] = NUMBER("radius", 4, 0, 128, "Pixels to either side"),
};

/* Limits the sum of a box to 31 bits. Only frames of over 11,000 lines can exceed it. */
constexpr int MAX_RADIUS = 1400;

static bool allocate_buffers(ng_job *job) {
    return ng_pass_allocate_per_worker(job, (2 * ng_pad_width(job->width) + 2 * MAX_RADIUS + 1) *
                                                sizeof(pixel_sum));
}

static void slide_columns(pixel_sum *sums, const uint32_t *added_row, const uint32_t *removed_row,
                          int width) {
    for (int x = 0; x < width; x += SUMS_PER_VECTOR)
        vu_store(sums + x, vu_load(sums + x) + load_pixel_sums(added_row + x) -
                               load_pixel_sums(removed_row + x));
}

/* Prefix sums of the columns, with each end repeated `radius` times. They may wrap around. */
static void compute_prefix_sums(pixel_sum *totals, const pixel_sum *columns, int width,
                                int radius) {
    pixel_sum total = {};
    *totals++ = total;
    for (int i = 0; i < radius; i++) {
        total += columns[0];
        *totals++ = total;
    }
#pragma GCC unroll 4
    for (int x = 0; x < width; x++) {
        total += columns[x];
        *totals++ = total;
    }
    for (int i = 0; i < radius; i++) {
        total += columns[width - 1];
        *totals++ = total;
    }
}

static void process_row(const ng_job *job, const ng_row *row) {
    const int radius = ng_clamp(ng_round(ng_get_length(job, RADIUS)), 1, MAX_RADIUS),
              side = 2 * radius + 1;
    pixel_sum *columns = row->scratch, *totals = columns + ng_pad_width(job->width);
    if (row->is_consecutive)
        slide_columns(columns, get_input_row(job, row->y + radius),
                      get_input_row(job, row->y - radius - 1), job->width);
    else
        sum_columns(columns, job, row->y - radius, row->y + radius + 1);
    compute_prefix_sums(totals, columns, job->width, radius);
    for (int x = 0; x < job->width; x += LANES)
        vu_store(row->out + x,
                 pixels_from_sums(totals + x + side, totals + x, 1 / (float)(side * side)));
}

EFFECT(box_blur, "The mean of a square about each pixel", params, .reads_frame = true,
       .is_identity = ng_is_zero_strength, .allocate_buffers = allocate_buffers);
