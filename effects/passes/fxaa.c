/* FXAA, after the short form of Timothy Lottes's algorithm: estimates an edge's direction from the
 * four diagonal neighbors, and blurs along it. */
#include "passes/shared/effect.h"

enum { AMOUNT, THRESHOLD, MAX_SPAN };
static const ng_param params[] = {
    [AMOUNT] = NUMBER("amount", 1, 0, 1, "Strength"),
    [THRESHOLD] = NUMBER("threshold", 0.125, 0.01, 1,
                         "The least contrast that is an edge, as a fraction of its bright side"),
    [MAX_SPAN] = NUMBER("reach", 8, 1, 16, "The longest blur along an edge, in real pixels"),
};

/* The absolute contrast below which a pixel is never an edge. */
constexpr float MIN_CONTRAST = LUMA_WHITE / 16.0F;

typedef struct {
    vf above_left, above_right, below_left, below_right, minimum, maximum;
} neighborhood;

INLINE vf load_luma(const uint32_t *row, int x, int width) {
    return vf_from(pixels_luma(vu_load_clamped(row, x, width)));
}

/* The mean of two samples, at offsets (dx, dy) and (-dx, -dy) from each pixel. */
static vu sample_along_edge(const sampler *source, int x, int y, vf dx, vf dy) {
    taps tap[2];
    taps_set(&tap[0], source, coord_sequence(x) - dx, (float)(y * COORD_ONE) - dy);
    taps_set(&tap[1], source, coord_sequence(x) + dx, (float)(y * COORD_ONE) + dy);
    RELOAD_FROM_MEMORY(tap);
    return q7_pack(
        wide_add(sample_scaled(source, &tap[0], -16384), sample_scaled(source, &tap[1], -16384)));
}

static vu filter_edge(const ng_job *job, int x, int y, const neighborhood *luma) {
    vf antidiagonal = luma->below_left - luma->above_right,
       diagonal = luma->below_right - luma->above_left;
    vf dx = antidiagonal + diagonal, dy = antidiagonal - diagonal;
    vf sum = luma->above_left + luma->above_right + luma->below_left + luma->below_right;
    vf damping = vf_max(sum * (1 / 32.0F), vf_splat(LUMA_WHITE / 128.0F));
    vf scale = COORD_ONE / (vf_min(vf_abs(dx), vf_abs(dy)) + damping);
    float max_span = (float)ng_get_number(job, MAX_SPAN) * COORD_ONE;
    dx = vf_clamp(dx * scale, -max_span, max_span);
    dy = vf_clamp(dy * scale, -max_span, max_span);

    const sampler source = sampler_create(&job->input);
    vu near = sample_along_edge(&source, x, y, dx * (1 / 6.0F), dy * (1 / 6.0F));
    vu far = (vu)vb_average((vb)near, (vb)sample_along_edge(&source, x, y, dx * 0.5F, dy * 0.5F));
    vf far_luma = vf_from(pixels_luma(far));
    return (vu)vi_select((far_luma < luma->minimum) | (far_luma > luma->maximum), (vi)near,
                         (vi)far);
}

static void process_row(const ng_job *job, const ng_row *row) {
    const uint32_t *above = get_input_row(job, row->y - 1), *below = get_input_row(job, row->y + 1);
    const float threshold = (float)ng_get_number(job, THRESHOLD);
    const vi amount = vi_splat(weight_from_unit(ng_get_number(job, AMOUNT)));
    for (int x = 0, width = job->width; x < width; x += LANES) {
        vu pixels = vu_load(row->in + x);
        vf center = vf_from(pixels_luma(pixels));
        vf a = load_luma(above, x - 1, width), b = load_luma(above, x + 1, width);
        vf c = load_luma(below, x - 1, width), d = load_luma(below, x + 1, width);
        vf minimum = vf_min(center, vf_min(vf_min(a, b), vf_min(c, d)));
        vf maximum = vf_max(center, vf_max(vf_max(a, b), vf_max(c, d)));
        vi is_edge = maximum - minimum > vf_max(maximum * threshold, vf_splat(MIN_CONTRAST));
        if (vi_any(is_edge)) {
            vu filtered =
                filter_edge(job, x, row->y, &(neighborhood){a, b, c, d, minimum, maximum});
            pixels = pixels_lerp(pixels, filtered, wide_broadcast(is_edge & amount));
        }
        pixels_store(row->out + x, pixels);
    }
}

EFFECT(fxaa, "Smooths jagged edges and leaves the rest alone", params, .reads_frame = true,
       .is_identity = ng_is_zero_strength);
