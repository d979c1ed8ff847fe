/* Gaussian blur: direct separable convolution for a small sigma, and a pyramid otherwise. */
#include "passes/shared/pyramid.h"

enum { SIGMA };
static const ng_param params[] = {
    [SIGMA] = NUMBER("sigma", 4, 0, 128, "Standard deviation, in pixels"),
};

/* Below PYRAMID_MIN_SIGMA, the blur is a direct convolution at full resolution. */
typedef struct {
    pyramid levels;
    int radius; /* of the direct convolution; 0 if the pyramid is used */
    int weights[PYRAMID_MAX_RADIUS + 2];
} state;

static bool allocate_buffers(ng_job *job) {
    return pyramid_allocate(&((state *)job->state)->levels, job, nullptr, PYRAMID_BORDER_CLAMP);
}

static void apply_params(const ng_job *job) {
    state *blur = job->state;
    double sigma = ng_get_length(job, SIGMA);
    memset(blur->weights, 0, sizeof blur->weights);
    blur->radius = sigma < PYRAMID_MIN_SIGMA
                       ? compute_gaussian_weights(blur->weights, sigma * sigma, Q7_ONE)
                       : 0;
    pyramid_set_gaussians(&blur->levels, 1, &sigma, &(double){1});
}

static void prepare_frame(const ng_job *job) {
    state *blur = job->state;
    if (!blur->radius)
        pyramid_blur(&blur->levels);
}

/* The mean of the two rows at `offset` from the center row. */
INLINE vu average_tap_pair(const uint32_t *const *center, int offset, int x) {
    vb before = vb_load(center[-offset] + x);
    return (vu)(offset ? vb_average(before, vb_load(center[offset] + x)) : before);
}

/* Writes the complement, so that the rounding biases of the two directions cancel. */
INLINE void blur_and_negate(uint32_t *out, const uint32_t *const *center, const int *weights,
                            int radius, int width, uint32_t alpha) {
    int copy[PYRAMID_MAX_RADIUS + 2]; /* stores to `out` cannot alias it */
    memcpy(copy, weights, sizeof copy);
    for (int x = 0; x < width; x += LANES) {
        vwide sum = wide_splat(Q7_WHITE);
#pragma GCC unroll 4
        for (int i = 0; i <= radius; i += 2)
            sum = wide_add(sum, wide_sum(average_tap_pair(center, i, x),
                                         i < radius ? average_tap_pair(center, i + 1, x) : (vu){},
                                         (i ? -2 : -1) * copy[i], -2 * copy[i + 1]));
        vu_store(out + x, q7_pack(sum) | alpha);
    }
}

static void convolve_row(const ng_job *job, const ng_row *row, const state *blur) {
    const int width = job->width;
    uint32_t *buffer = (uint32_t *)row->scratch + NG_MAX_LANES;
    const uint32_t *vertical[2 * PYRAMID_MAX_RADIUS + 1], *horizontal[2 * PYRAMID_MAX_RADIUS + 1];
    for (int i = -PYRAMID_MAX_RADIUS; i <= PYRAMID_MAX_RADIUS; i++) {
        vertical[PYRAMID_MAX_RADIUS + i] = get_input_row(job, row->y + i);
        horizontal[PYRAMID_MAX_RADIUS + i] = buffer + i;
    }
    /* A loop specialized for each radius holds its rows and weights in registers. */
#pragma GCC unroll 6
    for (int radius = 1; radius <= PYRAMID_MAX_RADIUS; radius++) {
        if (radius != blur->radius)
            continue;
        blur_and_negate(buffer, vertical + PYRAMID_MAX_RADIUS, blur->weights, radius, width, 0);
        for (int i = 1; i <= radius; i++) {
            buffer[-i] = buffer[0];
            buffer[width - 1 + i] = buffer[width - 1];
        }
        blur_and_negate(row->out, horizontal + PYRAMID_MAX_RADIUS, blur->weights, radius, width,
                        OPAQUE);
    }
}

static void process_row(const ng_job *job, const ng_row *row) {
    const state *blur = job->state;
    if (blur->radius) {
        convolve_row(job, row, blur);
        return;
    }
    const uint64_t *blurred = pyramid_upsample_row(&blur->levels, row);
    for (int x = 0; x < job->width; x += LANES)
        pixels_store(row->out + x, q7_pack(pyramid_sample(blurred, x)));
}

EFFECT(blur, "A Gaussian blur, as quick wide as narrow", params, .reads_frame = true,
       .state_size = sizeof(state), .is_identity = ng_is_zero_strength,
       .allocate_buffers = allocate_buffers, .apply_params = apply_params,
       .prepare_frame = prepare_frame);
