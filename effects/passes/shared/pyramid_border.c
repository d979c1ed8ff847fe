/* PYRAMID_BORDER_ERODE. No linear border rule both keeps a flat image flat and keeps the halo of a
 * highlight on the edge from growing. So the frame is downsampled against black, and each row and
 * column then continues outside the frame at its minimum over a band inside the edge. Only a region
 * that fills the band is extended, and its blur would reach that value anywhere in the frame. */
#include "passes/shared/pyramid_internal.h"

/* The band's width in standard deviations, which holds 99.7% of a Gaussian. */
constexpr double BAND_SIGMAS = 6;
/* The blur of downsampling and upsampling alone, in texels. */
constexpr double RESAMPLING_SIGMA = 0.7;

typedef uint16_t texel_u16 __attribute__((vector_size(8)));
typedef int32_t texel_i32 __attribute__((vector_size(16)));
typedef float texel_f32 __attribute__((vector_size(16)));

/* Index ranges at one end of a row or column. */
typedef struct {
    int band_begin, band_end;       /* the texels whose minimum is taken */
    int outside_begin, outside_end; /* the texels whose coverage is below 1 */
} border_ranges;

/* Downsamples `source`, whose first element has index `offset` and which is 0 outside its range.
 * A null `source` is all ones. */
static float *downsample_coverage(ng_job *job, int length, const float *source, int source_length,
                                  int offset) {
    static constexpr float weights[] = {0.125F, 0.375F, 0.375F, 0.125F};
    float *coverage = ng_pass_allocate(job, length * sizeof *coverage);
    for (int i = 0; coverage && i < length; i++) {
        for (int tap = 0; tap < NG_COUNT(weights); tap++) {
            int index = 2 * i - 3 + tap - offset;
            if (index >= 0 && index < source_length)
                coverage[i] += weights[tap] * (source ? source[index] : 1);
        }
    }
    return coverage;
}

bool pyramid_allocate_border(pyramid *blur, ng_job *job) {
    for (int n = 1; n < PYRAMID_LEVELS; n++) {
        pyramid_level *level = &blur->levels[n];
        const pyramid_level *source = level - 1;
        int offset = n == 1 ? FRAME_SHIFT : 0;
        level->column_coverage =
            downsample_coverage(job, level->width, source->column_coverage, source->width, offset);
        level->row_coverage =
            downsample_coverage(job, level->height, source->row_coverage, source->height, offset);
        if (!level->column_coverage || !level->row_coverage)
            return false;
    }
    blur->black_row = ng_pass_allocate(job, ng_pad_width(job->width) * sizeof *blur->black_row);
    return blur->black_row != nullptr;
}

static void find_border_ranges(border_ranges ends[2], const float *coverage, int length,
                               int band_width) {
    int peak = 0;
    for (int i = 1; i < length && coverage[peak] < 1; i++)
        peak = coverage[i] > coverage[peak] ? i : peak;
    /* Dividing by a smaller coverage would amplify rounding errors. */
    const float min_coverage = coverage[peak] / 2;
    int begin = 0;
    int end = length;
    while (coverage[begin] < min_coverage)
        begin++;
    while (coverage[end - 1] < min_coverage)
        end--;
    int interior_end = length;
    while (interior_end > peak && coverage[interior_end - 1] < 1)
        interior_end--;
    ends[0] = (border_ranges){begin, ng_min(begin + band_width, end), 0, peak};
    ends[1] = (border_ranges){ng_max(end - band_width, begin), end, interior_end, length};
}

INLINE texel_f32 unpack_texel(uint64_t texel) {
    return __builtin_convertvector(__builtin_convertvector((texel_u16)texel, texel_i32), texel_f32);
}

INLINE uint64_t pack_texel(texel_f32 channels) {
    return (uint64_t)__builtin_convertvector(__builtin_convertvector(channels, texel_i32),
                                             texel_u16);
}

INLINE texel_f32 find_band_minimum(const uint64_t *texels, ptrdiff_t stride, const float *coverage,
                                   const border_ranges *ranges) {
    texel_f32 minimum = (texel_f32){} + Q7_WHITE;
    for (int i = ranges->band_begin; i < ranges->band_end; i++) {
        if (!texels[i * stride])
            return (texel_f32){};
        texel_f32 value = unpack_texel(texels[i * stride]) / coverage[i];
        texel_i32 is_less = value < minimum;
        minimum = (texel_f32)((is_less & (texel_i32)value) | (~is_less & (texel_i32)minimum));
    }
    return minimum;
}

static void extend_line(uint64_t *texels, ptrdiff_t stride, const float *coverage,
                        const border_ranges ends[2]) {
    /* Both minima come first: in a short line, one end's band overlaps the other end's writes. */
    const texel_f32 minima[] = {find_band_minimum(texels, stride, coverage, &ends[0]),
                                find_band_minimum(texels, stride, coverage, &ends[1])};
    for (int end = 0; end < 2; end++) {
        if (!pack_texel(minima[end]))
            continue;
        /* No channel exceeds Q7_WHITE, so the 64-bit sum carries nothing between channels. */
        for (int i = ends[end].outside_begin; i < ends[end].outside_end; i++)
            texels[i * stride] += pack_texel(minima[end] * (1 - coverage[i]));
    }
}

void pyramid_extend_border(const pyramid *blur, int level_index, double sigma) {
    const pyramid_level *level = &blur->levels[level_index];
    int band_width = (int)ceil(BAND_SIGMAS * fmax(sigma / (1 << level_index), RESAMPLING_SIGMA));
    uint64_t *origin = get_level_row(level, level->downsampled, 0);
    border_ranges ends[2];
    find_border_ranges(ends, level->column_coverage, level->width, band_width);
    for (int y = 0; y < level->height; y++)
        extend_line(origin + y * level->stride, 1, level->column_coverage, ends);
    find_border_ranges(ends, level->row_coverage, level->height, band_width);
    for (int x = 0; x < level->width; x++)
        extend_line(origin + x, level->stride, level->row_coverage, ends);
}
