/* The convolution and upsampling half of the blur pyramid. */
#include "passes/shared/pyramid_internal.h"

/* rows[i] is at offset i - radius from the center. */
INLINE void apply_taps(uint64_t *out, const uint64_t *const *rows, const int *weights, int radius,
                       int width) {
    for (int x = 0; x < width; x += TEXELS_PER_VECTOR) {
        vus sum = vus_multiply_high(vus_load(rows[radius] + x), vus_splat((uint16_t)weights[0]));
#pragma GCC unroll 6
        for (int i = 1; i <= radius; i++)
            sum +=
                vus_multiply_high(vus_load(rows[radius - i] + x) + vus_load(rows[radius + i] + x),
                                  vus_splat((uint16_t)weights[i]));
        vus_store(out + x, sum);
    }
}

/* A loop specialized for each radius holds its rows and weights in registers. */
INLINE void convolve(uint64_t *out, const uint64_t *const *rows, pyramid_lobe lobe, int width) {
#pragma GCC unroll 6
    for (int radius = 1; radius <= PYRAMID_MAX_RADIUS; radius++) {
        if (radius == lobe.radius)
            apply_taps(out, rows, lobe.weights, radius, width);
    }
}

static void blur_row(uint64_t *out, uint64_t *buffer, const pyramid_level *level,
                     const pyramid_lobe *lobe, int y) {
    const uint64_t *vertical[2 * PYRAMID_MAX_RADIUS + 1], *horizontal[2 * PYRAMID_MAX_RADIUS + 1];
    for (int i = 0; i < NG_COUNT(vertical); i++) {
        vertical[i] = pyramid_get_level_row(level, y + i - lobe->radius);
        horizontal[i] = buffer + (i - lobe->radius);
    }
    convolve(buffer, vertical, *lobe, level->width);
    pad_row_clamped(buffer, level->width);
    convolve(out, horizontal, *lobe, level->width);
}

/* Row y of a level lies between these two rows of the next coarser level. */
static int get_near_row(int y) {
    return y / 2 + 1;
}

static int get_far_row(int y) {
    return y / 2 + 2 * (y % 2);
}

static void upsample_vertically(uint64_t *out, const uint64_t *near, const uint64_t *far,
                                int width) {
    for (int x = 0; x < width; x += TEXELS_PER_VECTOR)
        vs_store(out + x, vs_lerp(vs_load(near + x), vs_load(far + x), vs_splat(32768 / 4)));
}

static void upsample_horizontally(uint64_t *out, const uint64_t *in, int width) {
    for (int x = 0; x < width; x += LANES) {
        vs even, odd;
        pyramid_upsample_texels(in + x / 2 + 1, &even, &odd);
        vq_store(out + x, vq_interleave_low((vq)even, (vq)odd));
        vq_store(out + x + TEXELS_PER_VECTOR, vq_interleave_high((vq)even, (vq)odd));
    }
}

static void accumulate_lobe(uint64_t *sum, const uint64_t *blurred, uint16_t weight, int width,
                            bool is_first) {
    for (int x = 0; x < width; x += TEXELS_PER_VECTOR) {
        vus weighted = vus_multiply_high(vus_load(blurred + x), vus_splat(weight));
        vus_store(sum + x, is_first ? weighted : weighted + vus_load(sum + x));
    }
}

/* The next coarser level, upsampled, plus the lobes that belong to level `n`. */
static void reconstruct_row(uint64_t *out, const pyramid *blur, const pyramid_scratch *scratch,
                            int n, int y) {
    const pyramid_level *level = &blur->levels[n], *coarser = level + 1;
    if (n < blur->lobes[0].level) {
        upsample_vertically(
            scratch->first, get_level_row(coarser, coarser->upsampled, get_near_row(y)),
            get_level_row(coarser, coarser->upsampled, get_far_row(y)), coarser->width);
        upsample_horizontally(out, scratch->first, level->width);
    }
    for (int i = 0; i < blur->lobe_count; i++) {
        const pyramid_lobe *lobe = &blur->lobes[i];
        if (lobe->level != n)
            continue;
        blur_row(blur->lobe_count > 1 ? scratch->second : out, scratch->first, level, lobe, y);
        if (blur->lobe_count > 1)
            accumulate_lobe(out, scratch->second, lobe->weight, level->width, i == 0);
    }
}

static void reconstruct_rows(void *context, int begin, int end, int worker) {
    const level_task *task = context;
    const pyramid_level *level = &task->blur->levels[task->level];
    const pyramid_scratch scratch =
        get_scratch_rows(task->blur, ng_pass_get_worker_scratch(task->blur->job, worker));
    for (int y = begin; y < end; y++)
        reconstruct_row(get_level_row(level, level->upsampled, y), task->blur, &scratch,
                        task->level, y);
}

void pyramid_blur(pyramid *blur) {
    pyramid_downsample(blur, blur->lobes[blur->lobe_count - 1].level, blur->lobes[0].level);
    for (int i = 0; blur->border == PYRAMID_BORDER_ERODE && i < blur->lobe_count; i++) {
        const pyramid_lobe *lobe = &blur->lobes[i];
        if (i == 0 || lobe->level != lobe[-1].level)
            pyramid_extend_border(blur, lobe->level, lobe->sigma);
    }
    for (int n = blur->lobes[0].level; n >= 2; n--)
        ng_parallel_for_rows(blur->job->workers, blur->levels[n].width, blur->levels[n].height,
                             reconstruct_rows, &(level_task){blur, n});
}

const uint64_t *pyramid_upsample_row(const pyramid *blur, const ng_row *row) {
    const pyramid_scratch scratch = get_scratch_rows(blur, row->scratch);
    int y = row->y + FRAME_SHIFT, near = get_near_row(y), far = get_far_row(y);
    /* For consecutive rows, only the far row of an odd row is new. */
    if (!row->is_consecutive)
        reconstruct_row(scratch.recent[near % 2], blur, &scratch, 1, near);
    if (!row->is_consecutive || y % 2)
        reconstruct_row(scratch.recent[far % 2], blur, &scratch, 1, far);
    upsample_vertically(scratch.first, scratch.recent[near % 2], scratch.recent[far % 2],
                        blur->levels[1].width);
    return scratch.first;
}
