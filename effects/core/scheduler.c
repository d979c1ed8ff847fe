/* The frame scheduler: selects active passes, splits them into fused groups and assigns targets. */
#include <string.h>

#include "core/error.h"
#include "core/pipeline.h"
#include "simd/scalar_math.h"

/* Beyond this, a double has almost no fractional bits, and products with it could overflow. */
constexpr double MAX_TIME = 1e15;

static bool resize_image(ng_image *image, int width, int height, ng_error *error) {
    if (image->width == width && image->height == height)
        return true;
    ng_image_destroy(image);
    return ng_image_create(image, width, height, error);
}

static bool resize_unmixed_rows(ng_pipeline *pipeline, int width, ng_error *error) {
    return resize_image(&pipeline->executor.unmixed_rows, width,
                        ng_workers_count(pipeline->options.workers), error);
}

/* Kernels process whole vectors and use 32-bit indices. Other images need a padded copy. */
static bool is_padded(const ng_image *image) {
    return image->width == ng_pad_width(image->width) && image->stride > 0 &&
           image->stride <= INT32_MAX / image->height;
}

typedef struct {
    const ng_image *target, *source;
} image_copy;

static void copy_rows(void *context, int begin, int end, [[maybe_unused]] int worker) {
    const image_copy *copy = context;
    for (int y = begin; y < end; y++)
        memcpy(ng_image_row(copy->target, y), ng_image_row(copy->source, y),
               copy->target->width * sizeof(uint32_t));
}

static void copy_image(const ng_pipeline *pipeline, const ng_image *target,
                       const ng_image *source) {
    ng_parallel_for_rows(pipeline->options.workers, target->width, target->height, copy_rows,
                         &(image_copy){target, source});
}

static bool ensure_padded(const ng_pipeline *pipeline, ng_image *image, ng_image *buffer,
                          ng_error *error) {
    if (!image->pixels || is_padded(image))
        return true;
    if (!resize_image(buffer, image->width, image->height, error))
        return false;
    copy_image(pipeline, buffer, image);
    *image = *buffer;
    return true;
}

static bool is_active(const ng_pass *pass) {
    bool (*is_identity)(const ng_value *) = pass->job.effect->kernel->is_identity;
    return pass->is_enabled && !pass->is_parked && pass->mix > 0 &&
           !(is_identity && is_identity(pass->values));
}

bool ng_pipeline_has_history(const ng_pipeline *pipeline) {
    for (int i = 0; i < pipeline->pass_count; i++) {
        const ng_pass *pass = pipeline->passes[i];
        if (pass->job.effect->kernel->has_history && (is_active(pass) || pass->job.frame_count))
            return true;
    }
    return false;
}

/* Lists the active passes and updates their buffers for this size. The others are reset. */
static bool select_passes(ng_pipeline *pipeline, const ng_image *output, ng_pass **selected,
                          int *count, ng_error *error) {
    for (int i = 0; i < pipeline->pass_count; i++) {
        ng_pass *pass = pipeline->passes[i];
        pass->milliseconds = 0;
        if (pass->job.width != output->width || pass->job.height != output->height)
            ng_pass_free_buffers(pass);
        if (is_active(pass))
            selected[(*count)++] = pass;
        else
            ng_pass_reset(pass);
    }
    for (int i = 0; i < *count; i++) {
        if (!ng_pass_update_buffers(selected[i], output->width, output->height, error))
            return false;
    }
    return true;
}

static bool is_row_local(const ng_pass *pass) {
    const ng_kernel *kernel = pass->job.effect->kernel;
    return !kernel->reads_frame || (kernel->is_row_local && kernel->is_row_local(pass->values));
}

static int get_group_length(ng_pass *const *passes, int count) {
    int length = ng_min(count, 1);
    while (length < count && is_row_local(passes[length]))
        length++;
    return length;
}

static bool check_run_arguments(const ng_frame *input, const ng_image *output, double time,
                                ng_error *error) {
    const ng_image *images[] = {&input->color, output, &input->planes};
    if (!input->color.pixels || !output->pixels || input->color.pixels == output->pixels)
        return ng_set_error(error, "the input and the output must be two distinct images");
    for (int i = 0; i < NG_COUNT(images) && images[i]->pixels; i++) {
        if (!ng_image_check(images[i], error))
            return false;
        if (images[i]->width != output->width || images[i]->height != output->height)
            return ng_set_error(error, "the input is %dx%d but the output is %dx%d",
                                images[i]->width, images[i]->height, output->width, output->height);
    }
    return fabs(time) <= MAX_TIME ||
           ng_set_error(error, "the time %g exceeds the limit of %g seconds", time, MAX_TIME);
}

bool ng_pipeline_reserve(ng_pipeline *pipeline, int width, int height, ng_error *error) {
    if (!ng_size_check(width, height, error))
        return false;
    for (int i = 0; i < pipeline->pass_count; i++) {
        ng_pass *pass = pipeline->passes[i];
        if (!pass->is_parked && !ng_pass_update_buffers(pass, width, height, error))
            return false;
    }
    bool needs_padding = width != ng_pad_width(width);
    if (needs_padding && !resize_image(&pipeline->frames[0], width, height, error))
        return false;
    if ((needs_padding || pipeline->pass_count > 1) &&
        !resize_image(&pipeline->frames[1], width, height, error))
        return false;
    return resize_unmixed_rows(pipeline, width, error);
}

bool ng_pipeline_run(ng_pipeline *pipeline, const ng_frame *input, const ng_image *output,
                     double time, ng_error *error) {
    ng_pass *passes[NG_MAX_PASSES];
    int count = 0;
    if (!check_run_arguments(input, output, time, error) ||
        !select_passes(pipeline, output, passes, &count, error) ||
        !resize_unmixed_rows(pipeline, output->width, error))
        return false;

    int group_count = 1;
    for (int index = get_group_length(passes, count); index < count; group_count++)
        index += get_group_length(passes + index, count - index);

    /* The groups alternate between two targets, in the order that ends on the output. */
    bool is_direct = is_padded(output);
    const ng_image *targets[] = {is_direct ? output : &pipeline->frames[0], &pipeline->frames[1]};
    ng_fused_group group = {&pipeline->executor, passes, .source = input->color,
                            .planes = input->planes, .time = time};
    if ((!is_direct && !resize_image(&pipeline->frames[0], output->width, output->height, error)) ||
        (group_count > 1 &&
         !resize_image(&pipeline->frames[1], output->width, output->height, error)) ||
        !ensure_padded(pipeline, &group.source, &pipeline->frames[group_count % 2], error) ||
        !ensure_padded(pipeline, &group.planes, &pipeline->padded_planes, error))
        return false;

    pipeline->executor.is_interrupted = false;
    while (group_count--) {
        group.count = get_group_length(group.passes, count);
        group.target = *targets[group_count % 2];
        ng_fused_group_run(&group);
        group.source = group.target;
        group.passes += group.count;
        count -= group.count;
    }
    if (pipeline->executor.is_interrupted)
        return ng_set_error(error, "the run was interrupted");
    if (!is_direct)
        copy_image(pipeline, output, targets[0]);
    return true;
}
