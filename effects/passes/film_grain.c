/* Subtractive film grain, after Catalin Zima's post-processing series for Windows Phone 7. */
#include "passes/shared/noise_map.h"

static const char *const textures[] = {"static", nullptr};

enum { AMOUNT, TINT, BORDER, RATE, TEXTURE };
static const ng_param params[] = {
    [AMOUNT] = NUMBER("amount", 0.15, 0, 1, "How much the darkest grain takes away"),
    [TINT] = COLOR("tint", 1, 1, 1, "Which channels the grain takes from"),
    [BORDER] = INTEGER("border", 100, 0, 1024, "Texels that the grain can jump; 0 holds it still"),
    [RATE] = NUMBER("rate", 60, 0, 240, "Jumps a second"),
    [TEXTURE] = IMAGE("texture", textures, "An image of static; a color one works per channel"),
};

/* The mean of two uniform variates has a triangular distribution: film has few extreme grains. */
static void generate_grain(uint8_t *texels, int width, uint32_t seed) {
    for (int x = 0; x < width; x += LANES) {
        vi random = (vi)hash_with_key(vi_iota() + x, seed);
        vi_store_bytes(texels + x, ((random & 255) + (random >> 8 & 255) + 1) >> 1);
    }
}

/* Excluding the default border, a texel covers 1.5 pixels at 1080 lines. The minimum width prevents
 * a portrait frame from reducing the border. */
static const built_in_noise built_in = {
    .min_width = 820, .height = 820, .channels = 1, .generate = generate_grain};

static bool allocate_buffers(ng_job *job) {
    return noise_map_allocate(job->state, job, get_param_image(job, TEXTURE), &built_in);
}

/* Odd periods select odd cells and even periods even ones, so consecutive offsets always differ. */
static int select_cell(uint64_t seed, int64_t period, int cell_count) {
    int odd = cell_count > 1 && period % 2 != 0;
    return cell_count > 1 ? 2 * (int)(ng_random(seed, period) % ((cell_count + 1 - odd) / 2)) + odd
                          : 0;
}

static void prepare_frame(const ng_job *job) {
    noise_map *map = job->state;
    int border = ng_min(ng_get_integer(job, BORDER), ng_min(map->width, map->height) / 2);
    int cell =
        select_cell(job->seed, count_periods(job->time, ng_get_number(job, RATE)), border * border);
    int left = border ? cell % border : 0, top = border ? cell / border : 0;
    noise_map_set_window(map, job, (noise_extent){left, map->width - border},
                         (noise_extent){top, map->height - border});
}

static void process_row(const ng_job *job, const ng_row *row) {
    const noise_map map = *(const noise_map *)job->state;
    const int16_t *noise[3];
    noise_map_filter_row(&map, row, noise);
    /* The top 16 bits of the noise have five fractional bits, which this scale removes. */
    vwide strength = wide_tint(ng_get_vector(job, TINT), ng_get_number(job, AMOUNT) * 32768 / 32);
    const uint32_t *in = row->in;
    uint32_t *out = row->out;
    for (int x = 0, width = job->width; x < width; x += LANES) {
        vi red = noise_map_sample(&map, noise[0], x) >> 16;
        vwide grain = map.channels == 1 ? wide_broadcast(red)
                                        : wide_join(red, noise_map_sample(&map, noise[1], x) >> 16,
                                                    noise_map_sample(&map, noise[2], x) >> 16);
        vb darkening = (vb)wide_pack(wide_scale(grain, strength));
        pixels_store(out + x, (vu)vb_subtract_saturated(vb_load(in + x), darkening));
    }
}

EFFECT(film_grain, "Subtractive grain, which never brightens", params,
       .state_size = sizeof(noise_map), .is_identity = ng_is_zero_strength,
       .allocate_buffers = allocate_buffers, .prepare_frame = prepare_frame);
