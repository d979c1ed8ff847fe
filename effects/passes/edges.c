/* Edge detection with the Sobel operator. */
#include "passes/shared/effect.h"

enum { GAIN };
static const ng_param params[] = {
    [GAIN] = NUMBER("gain", 1, 0.05, 16, "Scales the gradient"),
};

/* The gradient magnitudes, in the order of their 16-bit lanes. */
INLINE vs get_magnitudes(vs dx, vs dy, float gain) {
    vs first = (vs)vus_zip_low((vus)dx, (vus)dy), second = (vs)vus_zip_high((vus)dx, (vus)dy);
    return vs_pack(vi_round(vf_sqrt(vf_from(vs_dot(first, first))) * gain),
                   vi_round(vf_sqrt(vf_from(vs_dot(second, second))) * gain));
}

static void process_row(const ng_job *job, const ng_row *row) {
    const uint32_t *above = get_input_row(job, row->y - 1), *in = row->in,
                   *below = get_input_row(job, row->y + 1);
    const float gain = (float)ng_get_number(job, GAIN);
    for (int x = 0, width = job->width; x < width; x += LANES) {
        vwide diagonal = wide_sum(vu_load_clamped(below, x + 1, width),
                                  vu_load_clamped(above, x - 1, width), 1, -1);
        vwide antidiagonal = wide_sum(vu_load_clamped(above, x + 1, width),
                                      vu_load_clamped(below, x - 1, width), 1, -1);
        vwide dx =
            wide_sum(vu_load_clamped(in, x + 1, width), vu_load_clamped(in, x - 1, width), 2, -2);
        vwide dy = wide_sum(vu_load(below + x), vu_load(above + x), 2, -2);
        dx = wide_add(dx, wide_add(diagonal, antidiagonal));
        dy = wide_add(dy, wide_subtract(diagonal, antidiagonal));
        pixels_store(row->out + x, wide_pack((vwide){get_magnitudes(dx.low, dy.low, gain),
                                                     get_magnitudes(dx.high, dy.high, gain)}));
    }
}

EFFECT(edges, "Outlines: the length of each channel's Sobel gradient", params, .reads_frame = true);
