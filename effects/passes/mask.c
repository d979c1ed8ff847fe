/* Multiplies the frame by an eyepiece mask. */
#include "passes/shared/mask_plane.h"

enum { MASK, SOFTNESS };
static const ng_param params[] = {[MASK] = MASK_PARAM, [SOFTNESS] = SOFTNESS_PARAM};

static bool allocate_buffers(ng_job *job) {
    return mask_plane_allocate(job->state, job);
}

static void apply_params(const ng_job *job) {
    mask_plane_update(job->state, job, &job->values[MASK], ng_get_number(job, SOFTNESS));
}

static void process_row(const ng_job *job, const ng_row *row) {
    const uint8_t *mask = mask_plane_get_row(job->state, row->y);
    const mask_extent extent = mask_plane_clip(job->state, row);
    for (int x = extent.begin; x < extent.end; x += LANES)
        pixels_store(row->out + x, mask_apply(vu_load(row->in + x), mask + x));
}

static bool is_identity(const ng_value *values) {
    return !values[MASK].asset && values[MASK].v[0] == MASK_NONE;
}

EFFECT(mask, "Looks through an eyepiece", params, .state_size = sizeof(mask_plane),
       .is_identity = is_identity, .allocate_buffers = allocate_buffers,
       .apply_params = apply_params);
