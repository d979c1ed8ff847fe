/* Ordered dithering with an 8x8 Bayer matrix. */
#include "passes/shared/quantize.h"

enum { RGB, GRAY, HANDHELD, AMBER, DUOTONE };
static const char *const palettes[] = {"rgb", "gray", "handheld", "amber", "duotone", nullptr};

enum { PALETTE, LEVELS, AMPLITUDE, SIZE, DARK, LIGHT };
static const ng_param params[] = {
    [PALETTE] = CHOICE("palette", palettes, "Levels in each channel, or shades between two colors"),
    [LEVELS] = INTEGER("levels", 4, 2, 256, "Levels in a channel, or shades"),
    [AMPLITUDE] = NUMBER("spread", 1, 0, 1, "1 keeps the mean; less leaves flat areas"),
    [SIZE] =
        NUMBER("size", 0, 0, 64, "Side of a dot in pixels, to match pixelate; 0 is one real pixel"),
    [DARK] = COLOR("dark", 0.1, 0.05, 0.25, "The darkest shade of duotone"),
    [LIGHT] = COLOR("light", 1, 0.85, 0.7, "The lightest shade of duotone"),
};

static const double palette_ends[][2][3] = {
    [GRAY] = {{0, 0, 0}, {1, 1, 1}},
    [HANDHELD] = {{0.06, 0.18, 0.1}, {0.72, 0.8, 0.36}},
    [AMBER] = {{0.06, 0.02, 0}, {1, 0.7, 0.1}},
};

constexpr int PATTERN_SIDE = 8;

typedef struct {
    uint8_t *thresholds; /* each row of the pattern, repeated across the frame */
    int side;
} state;

static bool allocate_buffers(ng_job *job) {
    state *pattern = job->state;
    pattern->thresholds = ng_pass_allocate(job, (size_t)PATTERN_SIDE * ng_pad_width(job->width));
    return pattern->thresholds != nullptr;
}

/* The Bayer matrix entry, from 0 to 63: the bits of x ^ y and y, interleaved and reversed. */
static int get_bayer_rank(int x, int y) {
    int rank = 0;
    for (int bit = 0; bit < 3; bit++)
        rank = rank << 2 | ((x ^ y) >> bit & 1) << 1 | (y >> bit & 1);
    return rank;
}

static void apply_params(const ng_job *job) {
    state *pattern = job->state;
    pattern->side = get_block_side(ng_get_length(job, SIZE));
    for (int y = 0, width = ng_pad_width(job->width); y < PATTERN_SIDE; y++) {
        for (int x = 0; x < width; x++) {
            double offset = (get_bayer_rank(x / pattern->side, y) + 0.5) / 64 - 0.5;
            pattern->thresholds[y * width + x] =
                (uint8_t)(255 * (0.5 + offset * ng_get_number(job, AMPLITUDE)));
        }
    }
}

static void process_row(const ng_job *job, const ng_row *row) {
    const state *pattern = job->state;
    const uint8_t *thresholds =
        pattern->thresholds +
        (size_t)(row->y / pattern->side % PATTERN_SIDE) * ng_pad_width(job->width);
    int palette = ng_get_integer(job, PALETTE), levels = ng_get_integer(job, LEVELS);
    vwide dark =
        wide_tint(palette == DUOTONE ? ng_get_vector(job, DARK) : palette_ends[palette][0], 255);
    vwide light =
        wide_tint(palette == DUOTONE ? ng_get_vector(job, LIGHT) : palette_ends[palette][1], 255);
    for (int x = 0; x < job->width; x += LANES) {
        vu pixels = vu_load(row->in + x);
        vi threshold = vi_load_bytes(thresholds + x);
        vwide result;
        if (palette == RGB) {
            result = wide_quantize(wide_unpack(pixels), levels, wide_broadcast(threshold));
        } else {
            vus level = (vus)vs_quantize((vs)pixels_gray(pixels), levels, (vs)threshold);
            result = wide_lerp(dark, light, wide_broadcast((vi)(level * 257 >> 1)));
        }
        pixels_store(row->out + x, wide_pack(result));
    }
}

EFFECT(dither, "Ordered dither down to a small palette", params, .state_size = sizeof(state),
       .allocate_buffers = allocate_buffers, .apply_params = apply_params);
