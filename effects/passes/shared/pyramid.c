/* The level sizes and Gaussian weights of the blur pyramid. */
#include "passes/shared/pyramid_internal.h"

/* The minimum variance, in texels, that the taps must add to hide the aliasing of downsampling. */
constexpr double MIN_VARIANCE = 0.45;

bool pyramid_allocate(pyramid *blur, ng_job *job, pyramid_source *source, pyramid_border border) {
    *blur = (pyramid){.job = job, .source = source, .border = border};
    size_t texels = 0;
    for (int n = 0, width = job->width, height = job->height; n < PYRAMID_LEVELS; n++) {
        ptrdiff_t stride = ng_pad_width(width) + 2 * PADDING + NG_MAX_LANES;
        blur->levels[n] = (pyramid_level){.width = width, .height = height, .stride = stride};
        texels += n ? 2 * stride * height : 0;
        /* Level 0 has no texel past the frame, so 1 is added for it. */
        width = (width + (n ? 0 : FRAME_SHIFT + 1) + 3) / 2 + 1;
        height = (height + (n ? 0 : FRAME_SHIFT + 1) + 3) / 2 + 1;
    }
    if (border == PYRAMID_BORDER_ERODE && !pyramid_allocate_border(blur, job))
        return false;
    ng_pass_reserve_scratch(job, texels * sizeof(uint64_t));
    return ng_pass_allocate_per_worker(job, 10 * blur->levels[1].stride * sizeof(uint64_t));
}

/* The variance, in texels of `level`, that remains after the blur of resampling. */
static double get_residual_variance(double sigma, int level) {
    double area = 1 << 2 * level;
    return (sigma * sigma - (area - 1) / 2) / area;
}

int compute_gaussian_weights(int weights[PYRAMID_MAX_RADIUS + 1], double variance, int total) {
    int radius = ng_clamp(ng_round(3 * sqrt(variance)), 1, PYRAMID_MAX_RADIUS);
    double gaussian[PYRAMID_MAX_RADIUS + 1] = {1}, sum = 1, tail = 0;
    for (int i = 1; i <= radius; i++) {
        gaussian[i] = ng_exp(-i * i / (2 * fmax(variance, 1e-3)));
        sum += 2 * gaussian[i];
    }
    /* Rounding the cumulative sum, from the outermost tap inward, prevents error accumulation. */
    int rounded_tail = 0;
    for (int i = radius; i > 0; i--) {
        tail += gaussian[i] / sum;
        weights[i] = ng_round(tail * total) - rounded_tail;
        rounded_tail += weights[i];
    }
    weights[0] = total - 2 * rounded_tail;
    return radius;
}

static pyramid_lobe create_lobe(double sigma, double weight) {
    pyramid_lobe lobe = {.level = 1,
                         .weight = (uint16_t)ng_min(ng_round(weight * 65536), UINT16_MAX),
                         .sigma = sigma};
    while (lobe.level + 1 < PYRAMID_LEVELS &&
           get_residual_variance(sigma, lobe.level + 1) >= MIN_VARIANCE)
        lobe.level++;
    double variance = fmax(get_residual_variance(sigma, lobe.level), 0);
    lobe.radius = compute_gaussian_weights(lobe.weights, variance, UINT16_MAX);
    /* Point samples of so narrow a Gaussian would have too small a variance. */
    if (lobe.radius == 1) {
        lobe.weights[1] = ng_round(UINT16_MAX * variance / 2);
        lobe.weights[0] = UINT16_MAX - 2 * lobe.weights[1];
    }
    return lobe;
}

void pyramid_set_gaussians(pyramid *blur, int count, const double *sigmas, const double *weights) {
    blur->lobe_count = count;
    for (int i = 0; i < count; i++)
        blur->lobes[i] = create_lobe(sigmas[i], weights[i]);
}
