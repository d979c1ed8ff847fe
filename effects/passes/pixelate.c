/* Pixelation: replaces each square block with its mean. */
#include "passes/shared/column_sums.h"

enum { SIZE };
static const ng_param params[] = {
    [SIZE] = NUMBER("size", 16, 0, 256, "Side of a block, in pixels"),
};

/* Limits the sum of a block to 31 bits. */
constexpr int MAX_BLOCK_SIDE = 2900;

/* The scratch holds the column sums, the block means, and the output row. */
static bool allocate_buffers(ng_job *job) {
    size_t width = ng_pad_width(job->width) + NG_MAX_LANES;
    return ng_pass_allocate_per_worker(job, width * (sizeof(pixel_sum) + 2 * sizeof(uint32_t)));
}

static void average_blocks(const ng_job *job, pixel_sum *sums, uint32_t *means, uint32_t *line,
                           int top, int side) {
    const int width = job->width, rows = ng_min(side, job->height - top),
              full_blocks = width / side;
    sum_columns(sums, job, top, top + rows);
    for (int block = 0, x = 0; x < width; block++) {
        pixel_sum sum = {};
        for (int end = ng_min(x + side, width); x < end; x++)
            sum += sums[x];
        sums[block] = sum;
    }
    for (int block = 0; block < full_blocks; block += LANES)
        vu_store(means + block, pixels_from_sums(sums + block, nullptr, 1 / (float)(rows * side)));
    if (width % side)
        means[full_blocks] =
            pixels_from_sums(sums + full_blocks, nullptr, 1 / (float)(rows * (width % side)))[0];
    /* A block's stores may overrun into the next block, which then overwrites them. */
    for (int block = 0; block * side < width; block++) {
        for (int x = block * side, end = ng_min(x + side, width); x < end; x += LANES)
            vu_store(line + x, vu_splat(means[block]));
    }
}

static void process_row(const ng_job *job, const ng_row *row) {
    const int side = ng_min(get_block_side(ng_get_length(job, SIZE)), MAX_BLOCK_SIDE);
    const int capacity = ng_pad_width(job->width) + NG_MAX_LANES;
    pixel_sum *sums = row->scratch;
    uint32_t *means = (uint32_t *)(sums + capacity), *line = means + capacity;
    if (!row->is_consecutive || row->y % side == 0)
        average_blocks(job, sums, means, line, row->y - row->y % side, side);
    pixels_copy(row->out, line, job->width);
}

EFFECT(pixelate, "Square blocks, each the mean of what it covers", params, .reads_frame = true,
       .is_identity = ng_is_zero_strength, .allocate_buffers = allocate_buffers);
