/* Digital glitch: displaced strips, split channels and scrambled blocks. */
#include "passes/shared/effect.h"

enum { AMOUNT, RATE, SHIFT, SPLIT, BLOCKS };
static const ng_param params[] = {
    [AMOUNT] = NUMBER("amount", 0.4, 0, 1, "Fraction of the frame that tears"),
    [RATE] = NUMBER("rate", 12, 0, 120, "New tears a second"),
    [SHIFT] = NUMBER("shift", 0.06, 0, 0.5, "How far a strip can slip, as a fraction of the frame"),
    [SPLIT] = NUMBER("split", 14, 0, 128, "Pixels that red and blue can part in a strip"),
    [BLOCKS] = NUMBER("blocks", 0.1, 0, 1, "Fraction of a torn strip whose colors are scrambled"),
};

constexpr int THICK_STRIPS = 13;
constexpr int THIN_STRIPS = 71;
constexpr int BLOCKS_PER_ROW = 14;

/* The seed of the displaced strip that contains row y, or 0. Thin strips override thick ones. */
static uint64_t get_strip_seed(const ng_job *job, int y) {
    uint64_t time_seed = get_time_seed(job, ng_get_number(job, RATE));
    double v = get_v(y, job->height) + ng_random_unit(time_seed, 0),
           amount = ng_get_number(job, AMOUNT);
    uint64_t thin = ng_random(time_seed + 1, (uint64_t)(v * THIN_STRIPS));
    uint64_t thick = ng_random(time_seed + 2, (uint64_t)(v * THICK_STRIPS));
    return ng_random_unit(thin, 0) < amount / 3                   ? thin
           : ng_random_unit(thick, 0) < amount * (2 + amount) / 3 ? thick
                                                                  : 0;
}

static void process_row(const ng_job *job, const ng_row *row) {
    const uint64_t seed = get_strip_seed(job, row->y);
    const int width = job->width, is_displaced = seed != 0;
    const int shift = is_displaced * ng_round((2 * ng_random_unit(seed, 1) - 1) *
                                              ng_get_number(job, SHIFT) * width);
    const int split =
        is_displaced * ng_round((2 * ng_random_unit(seed, 2) - 1) * ng_get_length(job, SPLIT));
    const int probability = is_displaced * ng_round(ng_get_number(job, BLOCKS) * 32768);
    const float blocks_per_pixel =
        (float)(BLOCKS_PER_ROW * (0.5 + ng_random_unit(seed, 3)) / width);
    for (int x = 0; x < width; x += LANES) {
        vu pixels = (vu_load_clamped(row->in, x + shift + split, width) & 0xFF0000) |
                    (vu_load_clamped(row->in, x + shift, width) & 0xFF00) |
                    (vu_load_clamped(row->in, x + shift - split, width) & 0xFF);
        if (probability) {
            vu block = hash_with_key(vi_truncate((vf_sequence(x) + 0.5F) * blocks_per_pixel),
                                     (uint32_t)seed);
            vu scrambled = (pixels << 8 | pixels >> 16) ^ (block & 0x404040);
            pixels = (vu)vi_select((vi)(block >> 17) < probability, (vi)scrambled, (vi)pixels);
        }
        pixels_store(row->out + x, pixels);
    }
}

EFFECT(glitch, "A broken digital signal: torn strips, split channels and scrambled blocks", params,
       .reads_frame = true, .is_identity = ng_is_zero_strength);
