/* Depth of field: interpolates between the frame and its blur by each pixel's defocus. */
#include "passes/shared/planes.h"
#include "passes/shared/pyramid.h"

enum { SIGMA, FOCUS, RANGE, AUTOFOCUS };
static const ng_param params[] = {
    [SIGMA] = NUMBER("sigma", 6, 0, 64, "Blur of what is far out of focus, in pixels"),
    [FOCUS] = NUMBER("focus", 3, 0.1, 256, "The distance that is sharp, in meters"),
    [RANGE] =
        NUMBER("range", 0.6, 0.01, 4,
               "How deep the focus is: the blur is full where |1 - focus / depth| reaches this"),
    [AUTOFOCUS] = BOOLEAN("autofocus", false, "Focus on what is at the center of the frame"),
};

typedef struct {
    pyramid blur;
    float focus, inverse_range;
} state;

constexpr double AUTOFOCUS_SECONDS = 0.12;

INLINE vf get_defocus(const state *camera, const uint32_t *planes, int x) {
    vf depth = vf_max(planes_load_depth(planes, x), vf_splat(0.01F));
    return vf_smoothstep(vf_abs(1 - camera->focus / depth) * camera->inverse_range);
}

/* Premultiplies pixels by their defocus, stored in alpha, so that a focused object does not bleed
 * into the blurred background. */
static const uint32_t *premultiply_row(const ng_job *job, int y, uint32_t *buffer) {
    const uint32_t *in = get_input_row(job, y), *planes = planes_get_row(job, y);
    for (int x = 0; x < job->width; x += LANES) {
        vf weight = vf_max(get_defocus(job->state, planes, x), vf_splat(0.25F));
        vu_store(buffer + x, pixels_scale(vu_load(in + x) | OPAQUE, wide_weights(weight)));
    }
    return buffer;
}

static bool allocate_buffers(ng_job *job) {
    return pyramid_allocate(&((state *)job->state)->blur, job, premultiply_row,
                            PYRAMID_BORDER_CLAMP);
}

static void apply_params(const ng_job *job) {
    state *camera = job->state;
    pyramid_set_gaussians(&camera->blur, 1, &(double){ng_get_length(job, SIGMA)}, &(double){1});
    camera->inverse_range = (float)(1 / ng_get_number(job, RANGE));
}

static void prepare_frame(const ng_job *job) {
    state *camera = job->state;
    double focus = ng_get_number(job, FOCUS);
    if (ng_get_integer(job, AUTOFOCUS)) {
        int center = job->width / 2;
        focus = planes_load_depth(planes_get_row(job, job->height / 2),
                                  center - center % LANES)[center % LANES];
        if (job->frame_count)
            focus += (camera->focus - focus) * ng_exp(-job->elapsed / AUTOFOCUS_SECONDS);
    }
    camera->focus = (float)focus;
    pyramid_blur(&camera->blur);
}

static void process_row(const ng_job *job, const ng_row *row) {
    const state *camera = job->state;
    const uint32_t *planes = planes_get_row(job, row->y);
    const uint64_t *blurred = pyramid_upsample_row(&camera->blur, row);
    for (int x = 0; x < job->width; x += LANES) {
        vwide weighted = pyramid_sample(blurred, x);
        vf weight = vf_from((vi)wide_red_alpha(weighted) >> 16);
        vwide inverse_weight =
            wide_broadcast(vi_round(255.0F * 32768 / vf_max(weight, vf_splat(256))));
        vwide sharp = wide_unpack(vu_load(row->in + x)),
              soft = wide_scale(weighted, inverse_weight);
        pixels_store(row->out + x, wide_pack(wide_lerp(
                                       sharp, soft, wide_weights(get_defocus(camera, planes, x)))));
    }
}

EFFECT(depth_of_field, "Blurs what is nearer or further than the focus", params,
       .reads_frame = true, .has_history = true, .state_size = sizeof(state),
       .is_identity = ng_is_zero_strength, .allocate_buffers = allocate_buffers,
       .apply_params = apply_params, .prepare_frame = prepare_frame);
