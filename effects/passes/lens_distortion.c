/* Radial barrel and pincushion distortion, with stochastic blur toward the corners. */
#include "passes/shared/noise_strip.h"

enum { AMOUNT, FIT, RIM_BLUR };
static const ng_param params[] = {
    [AMOUNT] = NUMBER("amount", 0.2, -1, 2, "Positive is a barrel, negative a pincushion"),
    [FIT] = BOOLEAN("fit", false, "Zoom so that the corners stay in the corners"),
    [RIM_BLUR] =
        NUMBER("rim_blur", 0, 0, 32,
               "Pixels that samples scatter at the corners, which reads as blur under grain"),
};

typedef struct {
    const uint32_t *noise;
} state;

static bool allocate_buffers(ng_job *job) {
    state *distortion = job->state;
    distortion->noise = noise_strip_allocate(job, 1);
    return distortion->noise != nullptr;
}

static void process_row(const ng_job *job, const ng_row *row) {
    const double corner = 0.5; /* the squared distance from the center to a corner */
    const double amount = ng_get_number(job, AMOUNT),
                 fit = ng_get_integer(job, FIT) ? 1 / (1 + amount * corner) : 1;
    const float zoom = (float)fit, curvature = (float)(amount * fit);
    const float center_x = (float)(job->width - 1) * COORD_ONE / 2,
                center_y = (float)(job->height - 1) * COORD_ONE / 2;
    const float dy = (float)(row->y * COORD_ONE) - center_y, dv = get_v(row->y, job->height) - 0.5F;
    const float u_per_coord = 1 / (float)(job->width * COORD_ONE);
    const float scatter = (float)(ng_get_length(job, RIM_BLUR) / corner * COORD_ONE / 0x1p31);
    const uint32_t *noise = noise_strip_get_row(((const state *)job->state)->noise, 1, job, row->y);
    vf radius_squared[SPAN / LANES];
    span_coords coords;
    for (int start = 0; start < job->width; start += SPAN) {
        int count = count_span_vectors(start, job->width);
        for (int i = 0; i < count; i++) {
            vf dx = coord_sequence(start + i * LANES) - center_x, du = dx * u_per_coord;
            radius_squared[i] = du * du + dv * dv;
            vf scale = zoom + curvature * radius_squared[i];
            coords.x[i] = center_x + dx * scale;
            coords.y[i] = center_y + dy * scale;
        }
        for (int i = 0; i < count && scatter > 0; i++) {
            vu random = vu_load(noise + start + i * LANES);
            vf scatter_radius = radius_squared[i] * scatter;
            coords.x[i] += vf_from((vi)random) * scatter_radius;
            coords.y[i] += vf_from((vi)(random << 16)) * scatter_radius;
        }
        sample_span(&job->input, &coords, count, row->out + start);
    }
}

static bool is_identity(const ng_value *values) {
    return values[AMOUNT].v[0] == 0 && values[RIM_BLUR].v[0] == 0;
}

EFFECT(lens_distortion, "Bends straight lines, as a wide lens does", params, .reads_frame = true,
       .state_size = sizeof(state), .is_identity = is_identity,
       .allocate_buffers = allocate_buffers);
