/* A Gaussian pyramid blur, whose cost is independent of sigma: downsample until the remaining blur
 * needs a few taps, convolve, and upsample. Both directions use the binomial filter 1 3 3 1, which
 * preserves the energy and centroid of a thin moving line. */
#pragma once

#include "passes/shared/effect.h"

constexpr int PYRAMID_LEVELS = 12;
constexpr int PYRAMID_LOBES = 2;
constexpr int PYRAMID_MAX_RADIUS = 6;

/* Below this sigma downsampling is visible, and below 1.2 it alone exceeds the requested blur. */
constexpr double PYRAMID_MIN_SIGMA = 1.82;

/* Computes one side of a Gaussian kernel whose taps sum to `total`. Returns its radius. */
int compute_gaussian_weights(int weights[PYRAMID_MAX_RADIUS + 1], double variance, int total)
    NG_PER_ISA(ng_compute_gaussian_weights);

/* What the filter reads outside the frame. A flat image stays flat with either. */
typedef enum {
    /* The nearest edge pixel. For a blur that replaces the image. */
    PYRAMID_BORDER_CLAMP,
    /* The minimum over a band inside the edge. For a blur that is added to the image as light:
     * clamping would extend a small highlight on the edge into an infinite bar. */
    PYRAMID_BORDER_ERODE,
} pyramid_border;

/* A texel is four Q7 channels. The outermost texels of each level are entirely outside the frame,
 * so clamping a texel index extends the border. */
typedef struct {
    uint64_t *downsampled, *upsampled;
    int width, height;
    ptrdiff_t stride;
    /* PYRAMID_BORDER_ERODE only: the fraction of each column and row that is inside the frame. */
    const float *column_coverage, *row_coverage;
} pyramid_level;

/* One term of a weighted sum of Gaussians. */
typedef struct {
    int level, radius, weights[PYRAMID_MAX_RADIUS + 1];
    uint16_t weight;
    double sigma;
} pyramid_lobe;

/* Returns row y of the image to blur, which it may store in `buffer`. */
typedef const uint32_t *pyramid_source(const ng_job *job, int y, uint32_t *buffer);

typedef struct {
    const ng_job *job;
    pyramid_source *source;
    pyramid_border border;
    const uint32_t *black_row;            /* PYRAMID_BORDER_ERODE only */
    pyramid_level levels[PYRAMID_LEVELS]; /* level 0 is the source; each next is half the size */
    pyramid_lobe lobes[PYRAMID_LOBES];
    int lobe_count;
} pyramid;

/* Allocates ng_job.scratch and ng_row.scratch. A null `source` reads the pass's input. */
bool pyramid_allocate(pyramid *blur, ng_job *job, pyramid_source *source, pyramid_border border)
    NG_PER_ISA(ng_pyramid_allocate);
/* Sets the blur to a sum of Gaussians, widest first, whose `weights` sum to 1. */
void pyramid_set_gaussians(pyramid *blur, int count, const double *sigmas, const double *weights)
    NG_PER_ISA(ng_pyramid_set_gaussians);
/* For prepare_frame: fills `downsampled` in levels `first` to `last`. With PYRAMID_BORDER_ERODE
 * they are black outside the frame until pyramid_extend_border runs. */
void pyramid_downsample(pyramid *blur, int first, int last) NG_PER_ISA(ng_pyramid_downsample);
/* Applies PYRAMID_BORDER_ERODE to one level, for a Gaussian of `sigma` frame pixels. */
void pyramid_extend_border(const pyramid *blur, int level_index, double sigma)
    NG_PER_ISA(ng_pyramid_extend_border);
const uint64_t *pyramid_get_level_row(const pyramid_level *level, int y)
    NG_PER_ISA(ng_pyramid_get_level_row);
/* For prepare_frame: computes all of the blur except what pyramid_upsample_row does. */
void pyramid_blur(pyramid *blur) NG_PER_ISA(ng_pyramid_blur);

/* Computes the texels for pyramid_sample, in row->scratch. */
const uint64_t *pyramid_upsample_row(const pyramid *blur, const ng_row *row)
    NG_PER_ISA(ng_pyramid_upsample_row);

/* Converts a frame coordinate, with pixel centers at half-integers, to texels of `level`. */
INLINE double pyramid_map_coordinate(double frame_coordinate, int level) {
    return 1.5 + frame_coordinate / (1 << level);
}

/* Upsamples each of texels[0], texels[1], ... into two texels. */
INLINE void pyramid_upsample_texels(const uint64_t *texels, vs *first, vs *second) {
    vs center = vs_load(texels), quarter = vs_splat(32768 / 4);
    *first = vs_lerp(center, vs_load(texels - 1), quarter);
    *second = vs_lerp(center, vs_load(texels + 1), quarter);
}

/* The blurred Q7 channels of pixels x, x + 1, ... */
INLINE vwide pyramid_sample(const uint64_t *row, int x) {
    vs even, odd;
    pyramid_upsample_texels(row + (unsigned)x / 2 + 2, &even, &odd);
    return wide_interleave(even, odd);
}
