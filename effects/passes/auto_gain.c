/* Auto exposure: meters the mean luma and adapts the gain exponentially over time. */
#include "passes/shared/noise_strip.h"

enum { TARGET, MIN_GAIN, MAX_GAIN, RISE, FALL, NOISE };
static const ng_param params[] = {
    [TARGET] = NUMBER("target", 0.35, 0.01, 1, "The mean brightness that it aims for"),
    [MIN_GAIN] = NUMBER("min_gain", 0.25, 0.01, 1, "The least gain"),
    [MAX_GAIN] = NUMBER("max_gain", 8, 1, 32, "The most gain"),
    [RISE] = NUMBER("rise", 1.5, 0, 30, "Seconds to recover two thirds of the way in the dark"),
    [FALL] =
        NUMBER("fall", 0.15, 0, 30, "Seconds to drop two thirds of the way under a bright light"),
    [NOISE] = NUMBER("noise", 0, 0, 1, "Noise and sparkle at the most gain; they fall with it"),
};

constexpr int SAMPLED_ROWS = 90;
constexpr int NOISE_LINES = 540;
constexpr int SPARKLE_PERIOD = 500;

typedef struct {
    double log_gain;
    int scale, noise_scale; /* multipliers for wide_scale and vs_scale */
    uint32_t *noise;
    int noise_side;
} state;

/* The low 16 bits of each entry become uniform noise over 1/8 of their range, or a rare sparkle. */
static bool allocate_buffers(ng_job *job) {
    state *exposure = job->state;
    exposure->noise_side = ng_max(ng_round((double)job->height / NOISE_LINES), 1);
    exposure->noise = noise_strip_allocate(job, exposure->noise_side);
    for (int x = 0; exposure->noise && x < noise_strip_get_length(job, exposure->noise_side); x++) {
        uint32_t bits = exposure->noise[x];
        exposure->noise[x] =
            (bits >> 16) % SPARKLE_PERIOD ? (uint32_t)((int16_t)bits / 8) : INT16_MAX;
    }
    return exposure->noise != nullptr;
}

static double measure_mean_luma(const ng_job *job) {
    int rows = ng_min(job->height, SAMPLED_ROWS);
    int64_t total = 0;
    for (int i = 0; i < rows; i++) {
        const uint32_t *row = get_input_row(job, (2 * i + 1) * job->height / (2 * rows));
        vi sums = {};
        for (int x = 0; x < job->width; x += LANES)
            sums += pixels_luma(vu_load(row + x)) & (vi_iota() < job->width - x);
        for (int lane = 0; lane < LANES; lane++)
            total += sums[lane];
    }
    return (double)total / ((double)LUMA_WHITE * rows * job->width);
}

static void prepare_frame(const ng_job *job) {
    state *exposure = job->state;
    double gain = ng_get_number(job, TARGET) / fmax(measure_mean_luma(job), 1e-6);
    double target_log_gain =
        ng_log(ng_clamp_double(gain, ng_get_number(job, MIN_GAIN), ng_get_number(job, MAX_GAIN)));
    double seconds = ng_get_number(job, target_log_gain > exposure->log_gain ? RISE : FALL);
    double decay = job->frame_count && seconds > 0 ? ng_exp(-job->elapsed / seconds) : 0;
    exposure->log_gain = target_log_gain + (exposure->log_gain - target_log_gain) * decay;
    gain = ng_exp(exposure->log_gain);
    exposure->scale = ng_round(gain * 32768 / Q7_ONE);
    exposure->noise_scale =
        ng_round(512 * ng_get_number(job, NOISE) * fmin(gain / ng_get_number(job, MAX_GAIN), 1));
}

static void process_row(const ng_job *job, const ng_row *row) {
    const state *exposure = job->state;
    const uint32_t *noise = noise_strip_get_row(exposure->noise, exposure->noise_side, job, row->y);
    const vwide scale = wide_splat(exposure->scale);
    const vs noise_scale = vs_splat((int16_t)exposure->noise_scale);
    for (int x = 0; x < job->width; x += LANES) {
        vwide amplified = wide_scale(q7_unpack(vu_load(row->in + x)), scale);
        vwide grain = wide_broadcast((vi)vs_scale(vs_load(noise + x), noise_scale));
        pixels_store(row->out + x, wide_pack(wide_add(amplified, grain)));
    }
}

EFFECT(auto_gain, "Meters the frame and adapts to it, as an eye or a camera does", params,
       .reads_frame = true, .has_history = true, .state_size = sizeof(state),
       .allocate_buffers = allocate_buffers, .prepare_frame = prepare_frame);
