/* The downsampling half of the blur pyramid. */
#include "passes/shared/pyramid_internal.h"

const uint64_t *pyramid_get_level_row(const pyramid_level *level, int y) {
    return get_level_row(level, level->downsampled, y);
}

INLINE vus filter_1331(vus a, vus b, vus c, vus d) {
    return ((a + d) >> 3) + vus_multiply_high(b + c, vus_splat(3 * 65536 / 8));
}

/* A vertically downsampled row, deinterleaved into even and odd texels. */
typedef struct {
    uint64_t *even, *odd;
} split_row;

static void downsample_pixel_rows(split_row out, const uint32_t *const rows[4], int width) {
    const int eighth = Q7_ONE / 8;
    const uint32_t *a = rows[0], *b = rows[1], *c = rows[2], *d = rows[3];
    for (size_t x = 0; x < (size_t)width; x += LANES) {
        vwide sum = wide_add(wide_sum(vu_load(a + x), vu_load(b + x), eighth, 3 * eighth),
                             wide_sum(vu_load(c + x), vu_load(d + x), 3 * eighth, eighth));
        vq_store(out.even + x / 2, vq_zip_low((vq)sum.low, (vq)sum.high));
        vq_store(out.odd + x / 2, vq_zip_high((vq)sum.low, (vq)sum.high));
    }
}

INLINE vq filter_column(const uint64_t *const rows[4], size_t x) {
    return (vq)filter_1331(vus_load(rows[0] + x), vus_load(rows[1] + x), vus_load(rows[2] + x),
                           vus_load(rows[3] + x));
}

static void downsample_texel_rows(split_row out, const uint64_t *const rows[4], size_t width) {
    for (size_t x = 0; x < width; x += LANES) {
        vq left = filter_column(rows, x), right = filter_column(rows, x + TEXELS_PER_VECTOR);
        vq_store(out.even + x / 2, vq_even(left, right));
        vq_store(out.odd + x / 2, vq_odd(left, right));
    }
}

static void downsample_horizontally(uint64_t *out, int out_width, split_row in, int in_width,
                                    int shift, bool has_black_border) {
    uint64_t first = has_black_border ? 0 : in.even[0];
    uint64_t last = has_black_border ? 0 : (in_width % 2 ? in.even : in.odd)[(in_width - 1) / 2];
    pad_row(in.even, (in_width + 1) / 2, first, last);
    pad_row(in.odd, in_width / 2, first, last);
    const uint64_t *even = in.even - shift / 2, *odd = in.odd - shift / 2;
    for (int x = 0; x < out_width; x += TEXELS_PER_VECTOR)
        vus_store(out + x, filter_1331(vus_load(odd + x - 2), vus_load(even + x - 1),
                                       vus_load(odd + x - 1), vus_load(even + x)));
    pad_row_clamped(out, out_width);
}

/* Produces the rows of level 1 in ascending order, and reads each source row once. */
typedef struct {
    const pyramid *blur;
    pyramid_scratch scratch;
    const uint32_t *pixels[4];
    int next_row;
} frame_downsampler;

static const uint64_t *downsample_frame_row(frame_downsampler *source, int y, uint64_t *out) {
    const pyramid *blur = source->blur;
    const split_row split = {source->scratch.first, source->scratch.second};
    const bool has_black_border = blur->border == PYRAMID_BORDER_ERODE;
    source->pixels[0] = source->pixels[2];
    source->pixels[1] = source->pixels[3];
    bool is_consecutive = source->pixels[0] && source->pixels[1] && y == source->next_row;
    for (int i = is_consecutive ? 2 : 0; i < 4; i++) {
        int unclamped = 2 * y - 3 - FRAME_SHIFT + i,
            row = ng_clamp(unclamped, 0, blur->job->height - 1);
        if (has_black_border && row != unclamped)
            source->pixels[i] = blur->black_row;
        else if (blur->source)
            source->pixels[i] =
                blur->source(blur->job, row, source->scratch.buffers[unclamped & 3]);
        else
            source->pixels[i] = get_input_row(blur->job, row);
    }
    source->next_row = y + 1;
    downsample_pixel_rows(split, source->pixels, blur->job->width);
    downsample_horizontally(out, blur->levels[1].width, split, blur->job->width, FRAME_SHIFT,
                            has_black_border);
    return out;
}

static void downsample_rows(void *context, int begin, int end, int worker) {
    const level_task *task = context;
    const pyramid_level *source = &task->blur->levels[task->level - 1], *target = source + 1;
    const pyramid_scratch scratch =
        get_scratch_rows(task->blur, ng_pass_get_worker_scratch(task->blur->job, worker));
    const split_row split = {scratch.first, scratch.second};
    frame_downsampler frame = {.blur = task->blur, .scratch = scratch};
    const uint64_t *rows[4] = {};
    for (int y = begin; y < end; y++) {
        if (task->level == 1) {
            downsample_frame_row(&frame, y, get_level_row(target, target->downsampled, y));
            continue;
        }
        rows[0] = rows[2];
        rows[1] = rows[3];
        for (int i = y == begin ? 0 : 2; i < 4; i++) {
            int row = 2 * y - 3 + i;
            rows[i] = source->downsampled
                          ? pyramid_get_level_row(source, row)
                          : downsample_frame_row(&frame, row, scratch.recent[row & 3]);
        }
        downsample_texel_rows(split, rows, source->width);
        downsample_horizontally(get_level_row(target, target->downsampled, y), target->width, split,
                                source->width, 0, false);
    }
}

void pyramid_downsample(pyramid *blur, int first, int last) {
    uint64_t *free_texels = blur->job->scratch;
    blur->levels[1].downsampled = nullptr;
    for (int n = ng_min(first, 2); n <= last; n++) {
        pyramid_level *level = &blur->levels[n];
        level->downsampled = free_texels;
        level->upsampled = level->downsampled + level->stride * level->height;
        free_texels = level->upsampled + level->stride * level->height;
        ng_parallel_for_rows(blur->job->workers, level->width, level->height, downsample_rows,
                             &(level_task){blur, n});
    }
}
