/* Pseudorandom pixel displacement, after digitalerr0r's XNA shader tutorials. */
#include "passes/shared/effect.h"

enum { AMOUNT, SEED };
static const ng_param params[] = {
    [AMOUNT] = NUMBER("amount", 0.01, 0, 0.5, "The largest shift, as a fraction of the frame"),
    [SEED] = NUMBER("seed", 1337, 1, 10000, "Low values give bands, high values give static"),
};

constexpr int TERMS = 8;

typedef struct {
    /* The Taylor series of k / 8 in u * v - 0.5, whose magnitude is at most 0.5. */
    float series[TERMS];
    /* For x and y: 32 divided by the period of the final modulo, and that period as a coord. */
    float periods_per_unit[2], period[2];
} state;

static void prepare_frame(const ng_job *job) {
    state *noise = job->state;
    double timer = 1 + fabs(120 * ng_fract((job->time + 60) / 120) - 60);
    double scale = ng_get_number(job, SEED) * timer / 8;
    for (int i = 0; i < TERMS; i++) {
        noise->series[i] = (float)(scale * ng_sin(0.5 + timer + i * NG_PI / 2));
        scale /= i + 1;
    }
    const double periods[] = {fmax(ng_get_number(job, AMOUNT), 1e-9),
                              ng_get_number(job, AMOUNT) + 0.002};
    const int sizes[] = {job->width, job->height};
    for (int axis = 0; axis < 2; axis++) {
        noise->periods_per_unit[axis] = (float)(32 / periods[axis]);
        noise->period[axis] = (float)(periods[axis] * sizes[axis] * COORD_ONE);
    }
}

INLINE vf get_signed_fraction(vf x) {
    return x - vf_trunc(x);
}

INLINE vf evaluate_series(const float *c, vf w) {
    vf w2 = w * w;
    return ((c[0] + c[1] * w) + w2 * (c[2] + c[3] * w)) +
           (w2 * w2) * ((c[4] + c[5] * w) + w2 * (c[6] + c[7] * w));
}

static void process_row(const ng_job *job, const ng_row *row) {
    const state noise = *(const state *)job->state;
    const float w_per_pixel = get_v(row->y, job->height) / (float)job->width;
    const float first_w = 0.5F * w_per_pixel - 0.5F, coord_y = (float)(row->y * COORD_ONE);
    /* Prefetch the next row to enter the sampled range, or scattered reads would stall on it. */
    const uint32_t *upcoming_row =
        get_input_row(job, row->y + (int)(noise.period[1] / COORD_ONE) + 2);
    vf k[SPAN / LANES];
    span_coords coords;
    for (int start = 0; start < job->width; start += SPAN) {
        int count = count_span_vectors(start, job->width);
        for (int i = 0; i < count; i++)
            k[i] = vf_sequence(start + i * LANES) * w_per_pixel + first_w;
        for (int i = 0; i < count; i++) {
            pixels_prefetch_ahead(upcoming_row + start + i * LANES);
            k[i] = evaluate_series(noise.series, k[i]);
        }
        for (int i = 0; i < count; i++)
            k[i] = get_signed_fraction(k[i]) * get_signed_fraction(k[i] + k[i]);
        for (int i = 0; i < count; i++) {
            coords.x[i] = coord_sequence(start + i * LANES) +
                          get_signed_fraction(k[i] * noise.periods_per_unit[0]) * noise.period[0];
            coords.y[i] =
                coord_y + get_signed_fraction(k[i] * noise.periods_per_unit[1]) * noise.period[1];
        }
        sample_span(&job->input, &coords, count, row->out + start);
    }
}

EFFECT(noise_distortion, "A jammed signal: every pixel comes from somewhere near by", params,
       .reads_frame = true, .state_size = sizeof(state), .is_identity = ng_is_zero_strength,
       .prepare_frame = prepare_frame);
