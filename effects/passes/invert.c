/* Color inversion. */
#include "passes/shared/effect.h"

enum { AMOUNT };
static const ng_param params[] = {
    [AMOUNT] = NUMBER("amount", 1, 0, 1, "How far towards the negative"),
};

static void process_row(const ng_job *job, const ng_row *row) {
    vwide amount = wide_splat(weight_from_unit(ng_get_number(job, AMOUNT)));
    for (int x = 0; x < job->width; x += LANES) {
        vu pixels = vu_load(row->in + x);
        pixels_store(row->out + x, pixels_lerp(pixels, ~pixels, amount));
    }
}

EFFECT(invert, "A photographic negative", params, .is_identity = ng_is_zero_strength);
