/* Bloom: adds a pyramid blur of the highlights to the frame. */
#include "passes/shared/highlights.h"
#include "passes/shared/pyramid.h"

enum { INTENSITY, THRESHOLD, KNEE, RADIUS, CORE };
static const ng_param params[] = {
    [INTENSITY] = NUMBER("intensity", 1, 0, 8, "How much light is added"),
    [THRESHOLD] = NUMBER("threshold", 0.6, 0, 1, "The glow at which a pixel gives half its light"),
    [KNEE] = NUMBER("knee", 0.2, 0, 1, "How far to either side of the threshold it fades in"),
    [RADIUS] = NUMBER("radius", 32, 1, 256, "Standard deviation of the halo, in pixels"),
    [CORE] =
        NUMBER("core", 0.4, 0, 1, "Fraction of the light in a tighter halo, a quarter as wide"),
};

static const uint32_t *get_highlight_row(const ng_job *job, int y, uint32_t *buffer) {
    return extract_highlights(job, y, buffer, ng_get_number(job, THRESHOLD),
                              ng_get_number(job, KNEE));
}

static bool allocate_buffers(ng_job *job) {
    return pyramid_allocate(job->state, job, get_highlight_row, PYRAMID_BORDER_ERODE);
}

static void apply_params(const ng_job *job) {
    double radius = ng_get_length(job, RADIUS), core = ng_get_number(job, CORE);
    pyramid_set_gaussians(job->state, core > 0 ? 2 : 1, (double[]){radius, radius / 4},
                          (double[]){1 - core, core});
}

static void prepare_frame(const ng_job *job) {
    pyramid_blur(job->state);
}

static void process_row(const ng_job *job, const ng_row *row) {
    const uint64_t *halo = pyramid_upsample_row(job->state, row);
    vwide intensity = wide_splat(ng_round(ng_get_number(job, INTENSITY) * 32768 / Q7_ONE));
    for (int x = 0; x < job->width; x += LANES) {
        pixels_prefetch_ahead(row->in + x);
        pixels_prefetch_ahead(row->out + x);
        vb light = (vb)wide_pack(wide_scale(pyramid_sample(halo, x), intensity));
        pixels_store(row->out + x, (vu)vb_add_saturated(vb_load(row->in + x), light));
    }
}

EFFECT(bloom, "A round halo about whatever glows", params, .reads_frame = true,
       .state_size = sizeof(pyramid), .is_identity = ng_is_zero_strength,
       .allocate_buffers = allocate_buffers, .apply_params = apply_params,
       .prepare_frame = prepare_frame);
