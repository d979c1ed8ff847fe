/* An axis-aligned noise texture: bilinear, with repeat addressing, and precise enough to displace
 * coordinates. Each row is filtered vertically once, and pixels then filter it horizontally. */
#pragma once

#include "passes/shared/effect.h"

/* The result of noise_map_sample for a white texel. */
constexpr int NOISE_WHITE = Q7_WHITE << 14;

typedef struct {
    int width, height;
    int channels; /* 3 for RGB, or 1 for a gray image */
    int stride;   /* the padding of each row repeats its start */
    uint8_t *texels;
    bool has_square_texels; /* built-in noise; an image is stretched over the frame instead */

    /* For each column of the frame, its left texel and its two weights. */
    int32_t *texel_indices;
    uint32_t *weights;
    /* If every four columns are within eight texels, one load and one shuffle fetch them. */
    bool is_dense;
    int32_t *block_indices;
    uint32_t *shuffles;
    double top, rows_per_pixel;
    int used_begin, used_end; /* the range of each texel row that the frame's columns read */
} noise_map;

/* The range of texels that the frame covers on one axis. */
typedef struct {
    double start, length;
} noise_extent;

/* Fills one row of built-in noise. `seed` differs for each row and channel. */
typedef void noise_generator(uint8_t *texels, int width, uint32_t seed);

/* The width follows the frame's aspect ratio, so that the noise repeats as often in x as in y. */
typedef struct {
    int min_width, height, channels;
    noise_generator *generate;
} built_in_noise;

/* Loads `image`, or generates the built-in noise if it is null. Allocates ng_row.scratch. */
bool noise_map_allocate(noise_map *map, ng_job *job, const ng_image *image,
                        const built_in_noise *built_in) NG_PER_ISA(ng_noise_map_allocate);
/* With square texels, `x_extent.length` is ignored and derived from `y_extent.length`. */
void noise_map_set_window(noise_map *map, const ng_job *job, noise_extent x_extent,
                          noise_extent y_extent) NG_PER_ISA(ng_noise_map_set_window);
/* Filters the texture vertically into row->scratch, and sets a pointer to each channel. */
void noise_map_filter_row(const noise_map *map, const ng_row *row, const int16_t *channels[3])
    NG_PER_ISA(ng_noise_map_filter_row);

/* One channel at pixels x, x + 1, ..., from 0 to NOISE_WHITE. */
INLINE vi noise_map_sample(const noise_map *map, const int16_t *channel, int x) {
    vs pairs;
    if (LANES > 4 && map->is_dense) {
        vb blocks =
            vb_gather_blocks(channel, sizeof *channel, map->block_indices + (unsigned)x / 4);
        pairs = (vs)vb_shuffle(blocks, vb_load(map->shuffles + x));
    } else {
        pairs = (vs)vu_gather(channel, sizeof *channel, map->texel_indices + x);
    }
    return vs_dot(pairs, vs_load(map->weights + x));
}
