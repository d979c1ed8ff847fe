/* Exponential distance fog. */
#include "passes/shared/planes.h"

enum { DENSITY, START, FILL_COLOR };
static const ng_param params[] = {
    [DENSITY] = NUMBER("density", 0.06, 0, 2, "Fraction of the light that each meter takes"),
    [START] = NUMBER("start", 0, 0, 256, "Meters of clear air"),
    [FILL_COLOR] = COLOR("color", 0.55, 0.62, 0.7, "Color of the fog"),
};

static void process_row(const ng_job *job, const ng_row *row) {
    const uint32_t *planes = planes_get_row(job, row->y);
    float density = (float)ng_get_number(job, DENSITY), start = (float)ng_get_number(job, START);
    vwide color = wide_tint(ng_get_vector(job, FILL_COLOR), 255);
    for (int x = 0; x < job->width; x += LANES) {
        /* This series to the power of -4 approximates exp(-4q) within half an 8-bit level. */
        vf q = vf_max(planes_load_depth(planes, x) - start, vf_splat(0)) * (density / 4);
        vf transmittance = 1 / (1 + q * (1 + q * (0.5F + q * (1 / 5.0F))));
        transmittance *= transmittance;
        vwide pixels = wide_unpack(vu_load(row->in + x));
        pixels_store(
            row->out + x,
            wide_pack(wide_lerp(pixels, color, wide_weights(1 - transmittance * transmittance))));
    }
}

EFFECT(fog, "Fades the distance into a color", params, .is_identity = ng_is_zero_strength);
