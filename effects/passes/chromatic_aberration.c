/* Lateral chromatic aberration: scales red and blue in opposite directions about the center. */
#include "passes/shared/column_map.h"

enum { AMOUNT };
static const ng_param params[] = {
    [AMOUNT] = NUMBER("amount", 0.01, -0.2, 0.2,
                      "How far red and blue part, as a fraction of the way from the center"),
};

typedef struct {
    column_taps *red, *blue;
} state;

static bool allocate_buffers(ng_job *job) {
    state *fringes = job->state;
    fringes->red = column_map_allocate(job, job->width, 1);
    fringes->blue = column_map_allocate(job, job->width, 1);
    return fringes->red && fringes->blue;
}

static void apply_params(const ng_job *job) {
    const state *fringes = job->state;
    double amount = ng_get_number(job, AMOUNT), center = (job->width - 1) / 2.0;
    column_map_set_linear(fringes->red, job->width, -center * amount, 1 + amount, job->width);
    column_map_set_linear(fringes->blue, job->width, center * amount, 1 - amount, job->width);
}

static void process_row(const ng_job *job, const ng_row *row) {
    const state fringes = *(const state *)job->state;
    double shift = (row->y - (job->height - 1) / 2.0) * ng_get_number(job, AMOUNT);
    const row_sampler red = row_sampler_create(&job->input, row->y + shift);
    const row_sampler blue = row_sampler_create(&job->input, row->y - shift);
    for (int x = 0; x < job->width; x += LANES)
        pixels_store(row->out + x, (sample_columns(&red, fringes.red, x) & 0xFF0000) |
                                       (vu_load(row->in + x) & 0xFF00) |
                                       (sample_columns(&blue, fringes.blue, x) & 0xFF));
}

EFFECT(chromatic_aberration, "Red and blue fringes that grow towards the edges", params,
       .reads_frame = true, .state_size = sizeof(state), .is_identity = ng_is_zero_strength,
       .allocate_buffers = allocate_buffers, .apply_params = apply_params);
