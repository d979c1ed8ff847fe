/* Separable sinusoidal displacement. */
#include "passes/shared/column_map.h"

enum { AMOUNT, FREQUENCY, SPEED };
static const ng_param params[] = {
    [AMOUNT] = NUMBER("amount", 0.01, 0, 0.5, "Height of a wave, as a fraction of the frame"),
    [FREQUENCY] = NUMBER("frequency", 10, 0, 200, "Radians across the frame"),
    [SPEED] = NUMBER("speed", 1, -50, 50, "Radians a second"),
};

typedef struct {
    column_taps *columns;
} state;

static bool allocate_buffers(ng_job *job) {
    state *wiggle = job->state;
    wiggle->columns = column_map_allocate(job, job->width, 1);
    return wiggle->columns != nullptr;
}

static void prepare_frame(const ng_job *job) {
    const state *wiggle = job->state;
    float phase = (float)ng_fract(ng_get_number(job, SPEED) * job->time / (2 * NG_PI));
    float turns = (float)(ng_get_number(job, FREQUENCY) / (2 * NG_PI));
    float amplitude = (float)(ng_get_number(job, AMOUNT) * job->width * COORD_ONE);
    for (int x = 0; x < job->width; x += LANES) {
        vf wave = vf_sin_turns(phase + turns * get_u(x, job->width));
        column_map_set(wiggle->columns, x, coord_sequence(x) + amplitude * wave, job->width);
    }
}

static void process_row(const ng_job *job, const ng_row *row) {
    const column_taps *columns = ((const state *)job->state)->columns;
    double wave = ng_cos(ng_get_number(job, SPEED) * job->time +
                         ng_get_number(job, FREQUENCY) * get_v(row->y, job->height));
    const row_sampler source =
        row_sampler_create(&job->input, row->y + ng_get_number(job, AMOUNT) * job->height * wave);
    for (int x = 0; x < job->width; x += LANES)
        pixels_store(row->out + x, sample_columns(&source, columns, x));
}

EFFECT(wiggle, "Slow waves, as through water or hot air", params, .reads_frame = true,
       .state_size = sizeof(state), .is_identity = ng_is_zero_strength,
       .allocate_buffers = allocate_buffers, .prepare_frame = prepare_frame);
