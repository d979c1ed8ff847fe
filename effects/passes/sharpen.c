/* Sharpening with a 3x3 Laplacian kernel. */
#include "passes/shared/effect.h"

enum { AMOUNT };
static const ng_param params[] = {
    [AMOUNT] =
        NUMBER("amount", 1, 0, 7, "How much of the difference from the four neighbors is added"),
};

/* Prescales the Laplacian, so that an amount of up to 8 fits in a Q15 weight. */
constexpr int HEADROOM = 8;

static void process_row(const ng_job *job, const ng_row *row) {
    const uint32_t *above = get_input_row(job, row->y - 1), *in = row->in,
                   *below = get_input_row(job, row->y + 1);
    const vwide amount = wide_splat(ng_round(ng_get_number(job, AMOUNT) * 32768 / HEADROOM));
    for (int x = 0, width = job->width; x < width; x += LANES) {
        vwide center = wide_unpack(vu_load(in + x));
        vwide neighbors =
            wide_add(wide_sum(vu_load(above + x), vu_load(below + x), HEADROOM, HEADROOM),
                     wide_sum(vu_load_clamped(in, x - 1, width), vu_load_clamped(in, x + 1, width),
                              HEADROOM, HEADROOM));
        vwide detail = {center.low * (4 * HEADROOM) - neighbors.low,
                        center.high * (4 * HEADROOM) - neighbors.high};
        pixels_store(row->out + x, wide_pack(wide_add(center, wide_scale(detail, amount))));
    }
}

EFFECT(sharpen, "Lifts fine detail, with a 3x3 kernel", params, .reads_frame = true,
       .is_identity = ng_is_zero_strength);
