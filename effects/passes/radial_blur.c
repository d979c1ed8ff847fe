/* Radial (zoom) blur toward a center point. */
#include "passes/shared/zoom_blur.h"

constexpr int MAX_SAMPLES = 64;

enum { AMOUNT, SAMPLES, CENTER };
static const ng_param params[] = {
    [AMOUNT] =
        NUMBER("amount", 0.2, 0, 1, "Length of a streak, as a fraction of its way to the center"),
    [SAMPLES] =
        INTEGER("samples", 16, 2, MAX_SAMPLES, "Samples along a streak; the cost grows with them"),
    [CENTER] = POINT("center", 0.5, 0.5, "Where the streaks point"),
};

static bool allocate_buffers(ng_job *job) {
    zoom_blur *zoom = job->state;
    zoom->columns = column_map_allocate(job, job->width, MAX_SAMPLES);
    return zoom->columns != nullptr;
}

static void apply_params(const ng_job *job) {
    zoom_blur *zoom = job->state;
    zoom->samples = ng_get_integer(job, SAMPLES);
    zoom->step = ng_get_number(job, AMOUNT) / (zoom->samples - 1);
    zoom->center_x = ng_get_vector(job, CENTER)[0] * job->width - 0.5;
    zoom->center_y = ng_get_vector(job, CENTER)[1] * job->height - 0.5;
    zoom_blur_update_columns(zoom, job->width);
}

static void process_row(const ng_job *job, const ng_row *row) {
    zoom_blur_apply(job->state, &job->input, row->y, row->out);
}

EFFECT(radial_blur, "Streaks towards a point, as in a fast zoom", params, .reads_frame = true,
       .state_size = sizeof(zoom_blur), .is_identity = ng_is_zero_strength,
       .allocate_buffers = allocate_buffers, .apply_params = apply_params);
