/* Phosphor persistence: the maximum of the frame and an exponentially decaying history buffer. */
#include "passes/shared/effect.h"

enum { HALF_LIFE };
static const ng_param params[] = {
    [HALF_LIFE] = NUMBER("half_life", 0.15, 0, 10,
                         "Seconds for a trail to fade by half; it is gone after eight times that"),
};

typedef struct {
    ng_image history;
    uint16_t loss, threshold; /* in units of 1/65536 */
} state;

static bool allocate_buffers(ng_job *job) {
    state *trails = job->state;
    return ng_pass_allocate_image(job, &trails->history, job->width, job->height);
}

/* Each level decays toward -1, so that it reaches 0. The decrement is dithered over time, so that
 * an 8-bit history follows the curve at any frame rate. Constant rounding would stall. */
static void prepare_frame(const ng_job *job) {
    const double golden_ratio = 1.6180339887;
    state *trails = job->state;
    double retention =
        job->frame_count ? ng_exp(-M_LN2 * job->elapsed / ng_get_number(job, HALF_LIFE)) : 0;
    trails->loss = (uint16_t)fmin(ceil((1 - retention) * 65536), UINT16_MAX);
    trails->threshold = (uint16_t)(65536 * ng_fract((double)job->frame_count * golden_ratio));
}

INLINE vs decay_levels(vs levels, vus loss, vus threshold) {
    vus biased = (vus)levels + 1;
    /* A true comparison is -1. */
    return levels - (vs)vus_multiply_high(biased, loss) + (biased * loss > threshold);
}

static void process_row(const ng_job *job, const ng_row *row) {
    const state *trails = job->state;
    uint32_t *history = ng_image_row(&trails->history, row->y);
    vus loss = vus_splat(trails->loss), threshold = vus_splat(trails->threshold);
    for (int x = 0; x < job->width; x += LANES) {
        pixels_prefetch_ahead(history + x);
        vwide old = wide_unpack(vu_load(history + x));
        vu faded = wide_pack((vwide){decay_levels(old.low, loss, threshold),
                                     decay_levels(old.high, loss, threshold)});
        vu result = (vu)vb_max((vb)faded, vb_load(row->in + x));
        vu_store(history + x, result);
        pixels_store(row->out + x, result);
    }
}

EFFECT(trails, "Phosphor persistence: bright things leave a fading trail", params,
       .has_history = true, .state_size = sizeof(state), .is_identity = ng_is_zero_strength,
       .allocate_buffers = allocate_buffers, .prepare_frame = prepare_frame);
