/* Rasterizes the built-in eyepiece masks, or resamples a mask image. */
#include "passes/shared/mask_plane.h"

const char *const mask_names[] = {"binoculars", "scope", "goggles", "none", nullptr};

/* The circles of each mask, in frame heights. Below `min_aspect` they are scaled down to fit. */
static const struct {
    float offset, radius, min_aspect;
    bool has_center_circle;
} eyepieces[] = {
    [MASK_BINOCULARS] = {0.33F, 0.48F, 1.66F, false},
    [MASK_SCOPE] = {0, 0.48F, 1, false},
    [MASK_GOGGLES] = {0.33F, 0.56F, 1.66F, true},
};

typedef struct {
    mask_plane *mask;
    const ng_job *job;
    const ng_value *shape;
} mask_context;

bool mask_plane_allocate(mask_plane *mask, ng_job *job) {
    mask->stride = ng_pad_width(job->width);
    mask->levels = ng_pass_allocate(job, (size_t)mask->stride * job->height);
    mask->extents = ng_pass_allocate(job, job->height * sizeof *mask->extents);
    return mask->levels && mask->extents;
}

/* Antialiased coverage, from the signed distance of the pixel center inside an edge. */
INLINE vf get_coverage(vf distance, float pixel) {
    return vf_clamp(distance / pixel + 0.5F, 0, 1);
}

/* The coverage of one reticle arm: a thin line with range marks, which widens into a post. */
INLINE vf get_reticle_coverage(vf along, vf across, float pixel) {
    const float mark_spacing = 0.05F, post_start = 0.27F, gap = 0.008F;
    vf mark_distance = vf_abs(along - vf_floor(along / mark_spacing + 0.5F) * mark_spacing);
    vf half_width = vf_select(along > post_start, vf_splat(0.005F), vf_splat(0.001F));
    vf mark = get_coverage(0.001F - mark_distance, pixel) * get_coverage(0.009F - across, pixel);
    mark = vf_select(along < post_start, mark, vf_splat(0));
    return vf_max(get_coverage(half_width - across, pixel), mark) *
           get_coverage(along - gap, pixel);
}

static vi rasterize_built_in(const mask_context *raster, int x, int y) {
    int shape = (int)raster->shape->v[0];
    if (shape == MASK_NONE)
        return vi_splat(255);
    float width = (float)raster->job->width, height = (float)raster->job->height;
    float pixel = 1 / fminf(height, width / eyepieces[shape].min_aspect);
    vf abs_x = vf_abs(vf_sequence(x) + 0.5F - width / 2) * pixel;
    vf abs_y = vf_splat(fabsf((float)y + 0.5F - height / 2) * pixel);
    vf center_distance = vf_abs(abs_x - eyepieces[shape].offset);
    if (eyepieces[shape].has_center_circle)
        center_distance = vf_min(center_distance, abs_x);
    vf distance =
        eyepieces[shape].radius - vf_sqrt(center_distance * center_distance + abs_y * abs_y);
    vf transmission = vf_smoothstep(distance / fmaxf((float)raster->mask->softness, 1.5F * pixel));
    if (shape == MASK_SCOPE)
        transmission *= 1 - vf_max(get_reticle_coverage(abs_x, abs_y, pixel),
                                   get_reticle_coverage(abs_y, abs_x, pixel));
    return vi_round(transmission * 255);
}

static vi sample_mask_image(const mask_context *raster, int x, int y) {
    const ng_job *job = raster->job;
    return (vi)sample_stretched(&raster->shape->asset->image, x, y, job->width, job->height) >> 16 &
           255;
}

static void rasterize_rows(void *context, int begin, int end, [[maybe_unused]] int worker) {
    const mask_context *raster = context;
    mask_plane *mask = raster->mask;
    for (int y = begin; y < end; y++) {
        mask_extent extent = {0, 0};
        for (int x = 0; x < mask->stride; x += LANES) {
            vi levels = raster->shape->asset ? sample_mask_image(raster, x, y)
                                             : rasterize_built_in(raster, x, y);
            vi_store_bytes(mask->levels + (size_t)y * mask->stride + x, levels);
            if (vi_any(levels != 0))
                extent = (mask_extent){extent.end ? extent.begin : x, x + LANES};
        }
        mask->extents[y] = extent;
    }
}

void mask_plane_update(mask_plane *mask, const ng_job *job, const ng_value *shape,
                       double softness) {
    if (mask->is_rasterized && mask->softness == softness)
        return;
    mask->is_rasterized = true;
    mask->softness = softness;
    ng_parallel_for_rows(job->workers, job->width, job->height, rasterize_rows,
                         &(mask_context){mask, job, shape});
}

mask_extent mask_plane_clip(const mask_plane *mask, const ng_row *row) {
    mask_extent extent = mask->extents[row->y];
    for (int x = 0; x < extent.begin; x += LANES)
        pixels_store(row->out + x, (vu){});
    for (int x = extent.end; x < mask->stride; x += LANES)
        pixels_store(row->out + x, (vu){});
    return extent;
}
