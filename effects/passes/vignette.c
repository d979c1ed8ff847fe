/* Vignette: fades to a color with distance from the center. */
#include "passes/shared/effect.h"

enum { AMOUNT, INNER, OUTER, FILL_COLOR };
static const ng_param params[] = {
    [AMOUNT] = NUMBER("amount", 0.5, 0, 1, "Strength at the outer distance and beyond"),
    [INNER] =
        NUMBER("inner", 0.3, 0, 1, "Where it starts; the sides are at 0.5 and the corners at 0.71"),
    [OUTER] = NUMBER("outer", 0.8, 0, 2, "Where it is full"),
    [FILL_COLOR] = COLOR("color", 0, 0, 0, "What the corners fade to"),
};

static void process_row(const ng_job *job, const ng_row *row) {
    float inner = (float)ng_get_number(job, INNER),
          amount = (float)weight_from_unit(ng_get_number(job, AMOUNT));
    float slope = (float)(1 / fmax(ng_get_number(job, OUTER) - inner, 1e-4));
    float dv = get_v(row->y, job->height) - 0.5F;
    vwide color = wide_tint(ng_get_vector(job, FILL_COLOR), 255);
    for (int x = 0; x < job->width; x += LANES) {
        vf du = get_u(x, job->width) - 0.5F;
        vi weight = vi_round(vf_smoothstep((vf_sqrt(du * du + dv * dv) - inner) * slope) * amount);
        pixels_store(row->out + x, wide_pack(wide_lerp(wide_unpack(vu_load(row->in + x)), color,
                                                       wide_broadcast(weight))));
    }
}

EFFECT(vignette, "Darkens the corners", params, .is_identity = ng_is_zero_strength);
