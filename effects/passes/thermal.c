/* Thermal imaging: maps the heat plane through a false-color palette. */
#include "passes/shared/planes.h"

static const char *const palettes[] = {"ironbow", "white_hot", "black_hot", nullptr};

enum { PALETTE, GAIN, DETAIL };
static const ng_param params[] = {
    [PALETTE] = CHOICE("palette", palettes, "How heat is colored"),
    [GAIN] = NUMBER("gain", 1, 0, 8, "Scales the heat"),
    [DETAIL] =
        NUMBER("detail", 0.1, 0, 1,
               "Fraction of visible brightness mixed in, so that cold things keep an outline"),
};

constexpr int STOP_COUNT = 7;
static const uint32_t gradients[][STOP_COUNT] = {
    {0x00000A, 0x2A0876, 0x8E0E96, 0xD63C46, 0xF58206, 0xFFD02A, 0xFFFFF0},
    {0x000000, 0x2B2B2B, 0x555555, 0x808080, 0xAAAAAA, 0xD5D5D5, 0xFFFFFF},
    {0xFFFFFF, 0xD5D5D5, 0xAAAAAA, 0x808080, 0x555555, 0x2B2B2B, 0x000000},
};

static void apply_params(const ng_job *job) {
    uint32_t *colors = job->state;
    const uint32_t *gradient = gradients[ng_get_integer(job, PALETTE)];
    for (int heat = 0; heat < 256; heat++) {
        double position = fmin(heat * ng_get_number(job, GAIN) / 255, 1) * (STOP_COUNT - 1);
        int stop = ng_min((int)position, STOP_COUNT - 2);
        colors[heat] = pixels_lerp(vu_splat(gradient[stop]), vu_splat(gradient[stop + 1]),
                                   wide_splat(weight_from_unit(position - stop)))[0];
    }
}

static void process_row(const ng_job *job, const ng_row *row) {
    const uint32_t *colors = job->state, *planes = planes_get_row(job, row->y);
    vs detail = vs_splat((int16_t)weight_from_unit(ng_get_number(job, DETAIL)));
    for (int x = 0; x < job->width; x += LANES) {
        vu pixels = vu_load(row->in + x);
        vs heat = vs_lerp((vs)planes_load_heat(planes, x, pixels), (vs)pixels_gray(pixels), detail);
        pixels_store(row->out + x, vu_lookup(colors, (vi)heat));
    }
}

EFFECT(thermal, "A thermal camera: shows heat instead of light", params,
       .state_size = sizeof(uint32_t[256]), .apply_params = apply_params);
