/* Light shafts (god rays): adds a zoom blur of the downsampled highlights to the frame. */
#include "passes/shared/highlights.h"
#include "passes/shared/pyramid.h"
#include "passes/shared/zoom_blur.h"

enum { INTENSITY, THRESHOLD, LENGTH, CENTER, TINT };
static const ng_param params[] = {
    [INTENSITY] = NUMBER("intensity", 1, 0, 8, "How much light is added"),
    [THRESHOLD] = NUMBER("threshold", 0.6, 0, 1, "The glow at which a pixel gives half its light"),
    [LENGTH] = NUMBER("length", 0.7, 0, 1, "How far a pixel looks towards the center for light"),
    [CENTER] = POINT("center", 0.5, 0.2, "Where the shafts spread from"),
    [TINT] = COLOR("tint", 1, 0.95, 0.85, "Color of the air"),
};

/* Three iterations of four samples, each with a smaller step, are equivalent to 64 samples. */
constexpr int ITERATIONS = 3;
constexpr int SAMPLES = 4;
constexpr int MAX_HEIGHT = 300;
constexpr double KNEE = 0.15;

typedef struct {
    pyramid highlights;
    int level, iteration;
    ng_image images[2];
    zoom_blur zooms[ITERATIONS];
    column_taps *upsampling;
} state;

static const uint32_t *get_highlight_row(const ng_job *job, int y, uint32_t *buffer) {
    return extract_highlights(job, y, buffer, ng_get_number(job, THRESHOLD), KNEE);
}

static bool allocate_buffers(ng_job *job) {
    state *shafts = job->state;
    if (!pyramid_allocate(&shafts->highlights, job, get_highlight_row, PYRAMID_BORDER_ERODE))
        return false;
    shafts->level = 1;
    while (job->height >> shafts->level > MAX_HEIGHT)
        shafts->level++;
    const pyramid_level *level = &shafts->highlights.levels[shafts->level];
    column_taps *columns = column_map_allocate(job, level->width, ITERATIONS * SAMPLES);
    shafts->upsampling = column_map_allocate(job, job->width, 1);
    if (!columns || !shafts->upsampling)
        return false;
    for (int i = 0; i < ITERATIONS; i++)
        shafts->zooms[i].columns = column_map_select(columns, level->width, i * SAMPLES);
    column_map_set_linear(shafts->upsampling, job->width,
                          pyramid_map_coordinate(0.5, shafts->level), 1.0 / (1 << shafts->level),
                          level->width);
    return ng_pass_allocate_image(job, &shafts->images[0], level->width, level->height) &&
           ng_pass_allocate_image(job, &shafts->images[1], level->width, level->height);
}

static void apply_params(const ng_job *job) {
    state *shafts = job->state;
    const double *center = ng_get_vector(job, CENTER);
    double step = ng_get_number(job, LENGTH);
    for (int i = 0; i < ITERATIONS; i++) {
        zoom_blur *zoom = &shafts->zooms[i];
        zoom->samples = SAMPLES;
        step /= SAMPLES;
        zoom->step = step;
        zoom->center_x = pyramid_map_coordinate(center[0] * job->width, shafts->level);
        zoom->center_y = pyramid_map_coordinate(center[1] * job->height, shafts->level);
        zoom_blur_update_columns(zoom, shafts->images[0].width);
    }
}

/* Iteration 0 converts the downsampled highlights, and each later one blurs the previous result. */
static void blur_rows(void *context, int begin, int end, [[maybe_unused]] int worker) {
    const state *shafts = context;
    const ng_image *target = &shafts->images[shafts->iteration % 2],
                   *source = &shafts->images[1 - shafts->iteration % 2];
    for (int y = begin; y < end; y++) {
        if (shafts->iteration > 0) {
            zoom_blur_apply(&shafts->zooms[shafts->iteration - 1], source, y,
                            ng_image_row(target, y));
            continue;
        }
        const uint64_t *texels =
            pyramid_get_level_row(&shafts->highlights.levels[shafts->level], y);
        for (int x = 0; x < target->width; x += LANES)
            vu_store(ng_image_row(target, y) + x, q7_pack(wide_load(texels + x)));
    }
}

static void prepare_frame(const ng_job *job) {
    state *shafts = job->state;
    pyramid_downsample(&shafts->highlights, shafts->level, shafts->level);
    pyramid_extend_border(&shafts->highlights, shafts->level, 0);
    for (shafts->iteration = 0; shafts->iteration <= ITERATIONS; shafts->iteration++)
        ng_parallel_for_rows(job->workers, shafts->images[0].width, shafts->images[0].height,
                             blur_rows, shafts);
}

static void process_row(const ng_job *job, const ng_row *row) {
    const state *shafts = job->state;
    const row_sampler source = row_sampler_create(
        &shafts->images[ITERATIONS % 2], pyramid_map_coordinate(row->y + 0.5, shafts->level));
    vwide tint =
        wide_tint(ng_get_vector(job, TINT), ng_get_number(job, INTENSITY) * 32768 / Q7_ONE);
    for (int x = 0; x < job->width; x += LANES) {
        vb light = (vb)wide_pack(
            wide_scale(sample_columns_scaled(&source, shafts->upsampling, x, INT16_MIN), tint));
        pixels_store(row->out + x, (vu)vb_add_saturated(vb_load(row->in + x), light));
    }
}

EFFECT(light_shafts, "Rays that spread from whatever glows", params, .reads_frame = true,
       .state_size = sizeof(state), .is_identity = ng_is_zero_strength,
       .allocate_buffers = allocate_buffers, .apply_params = apply_params,
       .prepare_frame = prepare_frame);
