/* Builds the planar noise texture and its column taps, and filters it vertically. */
#include "passes/shared/noise_map.h"

constexpr int WEIGHT_ONE = 1 << 14;
constexpr int BLOCK_TEXELS = 8;
constexpr int ROW_ALIGNMENT = 2 * NG_MAX_LANES;

/* Bounds the memory for an extreme aspect ratio, at which the noise then wraps. */
constexpr int MAX_BUILT_IN_WIDTH = 8192;

static uint8_t *get_texel_row(const noise_map *map, int y, int channel) {
    return map->texels + ((size_t)y * map->channels + channel) * map->stride;
}

static bool is_gray(const ng_image *image) {
    uint32_t differences = 0;
    for (int y = 0; y < image->height && !differences; y++) {
        const uint32_t *row = ng_image_row(image, y);
        for (int x = 0; x < image->width; x++)
            differences |= (row[x] ^ row[x] >> 8) & 0xFFFF;
    }
    return !differences;
}

static void extract_channel(uint8_t *texels, const ng_image *image, int y, int channel) {
    for (int x = 0; x < image->width; x += LANES)
        vi_store_bytes(texels + x, vi_load(ng_image_row(image, y) + x) >> (16 - 8 * channel));
}

static int get_built_in_width(const built_in_noise *built_in, const ng_job *job) {
    int width = (built_in->height * job->width + job->height - 1) / job->height;
    return ng_clamp(width, built_in->min_width, MAX_BUILT_IN_WIDTH);
}

bool noise_map_allocate(noise_map *map, ng_job *job, const ng_image *image,
                        const built_in_noise *built_in) {
    map->has_square_texels = !image;
    map->width = image ? image->width : get_built_in_width(built_in, job);
    map->height = image ? image->height : built_in->height;
    map->channels = !image ? built_in->channels : is_gray(image) ? 1 : 3;
    map->stride = (map->width + BLOCK_TEXELS + ROW_ALIGNMENT - 1) / ROW_ALIGNMENT * ROW_ALIGNMENT;
    size_t columns = ng_pad_width(job->width), row_texels = (size_t)map->channels * map->stride;
    map->texels = ng_pass_allocate(job, row_texels * map->height);
    map->texel_indices = ng_pass_allocate(job, columns * sizeof *map->texel_indices);
    map->weights = ng_pass_allocate(job, columns * sizeof *map->weights);
    map->block_indices = ng_pass_allocate(job, columns / 4 * sizeof *map->block_indices);
    map->shuffles = ng_pass_allocate(job, columns * sizeof *map->shuffles);
    if (!map->texels || !map->texel_indices || !map->weights || !map->block_indices ||
        !map->shuffles || !ng_pass_allocate_per_worker(job, row_texels * sizeof(int16_t)))
        return false;

    for (int i = 0; i < map->height * map->channels; i++) {
        int y = i / map->channels, channel = i % map->channels;
        uint8_t *texels = get_texel_row(map, y, channel);
        if (image)
            extract_channel(texels, image, y, channel);
        else
            built_in->generate(texels, map->width, (uint32_t)ng_random(job->seed, i));
        for (int x = map->width; x < map->stride; x++)
            texels[x] = texels[x - map->width];
    }
    return true;
}

void noise_map_set_window(noise_map *map, const ng_job *job, noise_extent x_extent,
                          noise_extent y_extent) {
    map->rows_per_pixel = y_extent.length / job->height;
    map->top = y_extent.start + 0.5 * map->rows_per_pixel - 0.5;

    /* Positions are in texels with 32 fractional bits, and wrap at the texture's width. */
    double per_pixel = map->has_square_texels ? map->rows_per_pixel : x_extent.length / job->width;
    int64_t period = (int64_t)map->width << 32, step = (int64_t)(per_pixel * 0x1p32);
    double first = map->width * ng_fract((x_extent.start + 0.5 * per_pixel - 0.5) / map->width);
    int64_t position = (int64_t)(first * 0x1p32);
    /* The + 2 is the last column's right texel, and the end of the range. */
    int64_t used_end = ((position + step * (job->width - 1)) >> 32) + 2;
    bool wraps = used_end > map->width;
    map->used_begin = wraps ? 0 : (int)(position >> 32) / ROW_ALIGNMENT * ROW_ALIGNMENT;
    map->used_end = wraps ? map->stride : (int)used_end;
    map->is_dense = 3 * per_pixel <= BLOCK_TEXELS - 2;
    for (int block = 0; block < ng_pad_width(job->width) / 4; block++) {
        position = position < period ? position : position % period;
        int32_t base = (int32_t)(position >> 32);
        map->block_indices[block] = base;
        for (int x = 4 * block; x < 4 * block + 4; x++) {
            int32_t texel = (int32_t)(position >> 32);
            uint32_t right = (uint32_t)position >> 18;
            map->texel_indices[x] = texel < map->width ? texel : texel % map->width;
            map->weights[x] = (WEIGHT_ONE - right) | right << 16;
            map->shuffles[x] = 0x03020100U + 0x02020202U * (uint32_t)(texel - base);
            position += step;
        }
    }
}

void noise_map_filter_row(const noise_map *map, const ng_row *row, const int16_t *channels[3]) {
    double position = map->top + row->y * map->rows_per_pixel;
    int upper = ng_wrap((int64_t)floor(position), map->height), lower = (upper + 1) % map->height;
    vs weight = vs_splat((int16_t)weight_from_unit(ng_fract(position)));
    const uint8_t *above = get_texel_row(map, upper, 0), *below = get_texel_row(map, lower, 0);
    int16_t *blended = row->scratch;
    const int end = (map->channels - 1) * map->stride + map->used_end;
    for (int x = map->used_begin; x < end; x += 2 * LANES)
        vs_store(blended + x, vs_lerp(vs_load_bytes(above + x) << Q7_BITS,
                                      vs_load_bytes(below + x) << Q7_BITS, weight));
    for (int channel = 0; channel < 3; channel++)
        channels[channel] = blended + (ptrdiff_t)(channel % map->channels) * map->stride;
}
