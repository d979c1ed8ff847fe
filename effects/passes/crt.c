/* CRT simulation: barrel distortion, scanlines and an aperture grille. */
#include "passes/shared/effect.h"

enum { AMOUNT, CURVATURE, SCANLINES, LINES, GRILLE };
static const ng_param params[] = {
    [AMOUNT] = NUMBER("amount", 1, 0, 1, "Scales all of the others"),
    [CURVATURE] = NUMBER("curvature", 0.2, 0, 1, "How far the glass bulges"),
    [SCANLINES] = NUMBER("scanlines", 0.6, 0, 1, "Depth of the gaps between lines"),
    [LINES] =
        NUMBER("lines", 180, 20, 1080,
               "Lines down the screen; they fade out where the frame is too small to show them"),
    [GRILLE] = NUMBER("grille", 0.35, 0, 1, "Strength of the red, green and blue stripes"),
};

typedef struct {
    vwide *stripes;
    float curvature, scanline_depth, edge_x, edge_y;
} state;

static bool allocate_buffers(ng_job *job) {
    state *crt = job->state;
    crt->stripes = ng_pass_allocate(job, ng_pad_width(job->width) / LANES * sizeof(vwide));
    return crt->stripes != nullptr;
}

/* To avoid moire, the stripes are straight and an integer number of pixels wide, and the curved
 * scanlines are a pure sine that fades out near the Nyquist limit. */
static void apply_params(const ng_job *job) {
    state *crt = job->state;
    double amount = ng_get_number(job, AMOUNT), curvature = amount * ng_get_number(job, CURVATURE);
    double min_period = job->height / (ng_get_number(job, LINES) * (1 + curvature));
    crt->curvature = (float)curvature;
    crt->scanline_depth = (float)weight_from_unit(amount * ng_get_number(job, SCANLINES) *
                                                  ng_clamp_double(min_period - 2, 0, 1));
    double softness = fmax(0.5, 0.008 * job->height * amount);
    crt->edge_x = (float)(job->width / softness);
    crt->edge_y = (float)(job->height / softness);

    int stripe_width = ng_max(ng_round(job->height / 720.0), 1);
    int stripe_gain =
        weight_from_unit(amount * ng_get_number(job, GRILLE) * fmin(job->height / 720.0, 1));
    for (int x = 0; x < job->width; x += LANES) {
        vi stripe_channel = (vi_iota() + x) / stripe_width % 3, channels[3];
        for (int c = 0; c < 3; c++)
            channels[c] =
                vi_select(stripe_channel == c, vi_splat(stripe_gain), vi_splat(-stripe_gain / 2)) &
                0xFFFF;
        crt->stripes[x / LANES] = wide_join(channels[0], channels[1], channels[2]);
    }
}

/* Modulates each channel within its headroom in both directions, so that nothing clips and the mean
 * is preserved. As on a real CRT, the brightest scanlines fill their gaps. */
INLINE vs modulate_channels(vs q7, vs line, vs stripe) {
    return q7 + vs_scale(vs_min(q7, Q7_WHITE - q7), vs_add_saturated(line, stripe));
}

static void process_row(const ng_job *job, const ng_row *row) {
    const state crt = *(const state *)job->state;
    const int width = job->width, height = job->height;
    const float dv = get_v(row->y, height) - 0.5F, lines = (float)ng_get_number(job, LINES);
    vi scanline[SPAN / LANES], edge_fade[SPAN / LANES];
    vf warped_v[SPAN / LANES];
    span_coords coords;
    for (int start = 0; start < width; start += SPAN) {
        int count = count_span_vectors(start, width);
        for (int i = 0; i < count; i++) {
            vf du = get_u(start + i * LANES, width) - 0.5F;
            /* The midpoints of the edges are fixed, and the corners move inward. */
            vf warped_u = du * (1 + crt.curvature * dv * dv);
            warped_v[i] = dv * (1 + crt.curvature * du * du);
            coords.x[i] = coord_from_uv(warped_u + 0.5F, width);
            coords.y[i] = coord_from_uv(warped_v[i] + 0.5F, height);
            vf inside = vf_min((0.5F - vf_abs(warped_u)) * crt.edge_x,
                               (0.5F - vf_abs(warped_v[i])) * crt.edge_y);
            edge_fade[i] = vi_round(vf_clamp(inside, 0, 1) * (32768.0F / Q7_ONE));
        }
        for (int i = 0; i < count; i++)
            scanline[i] = vi_round(crt.scanline_depth * vf_sin_turns(warped_v[i] * lines));
        uint32_t *out = row->out + start;
        sample_span(&job->input, &coords, count, out);
        for (int i = 0; i < count; i++) {
            vwide q7 = q7_unpack(vu_load(out + i * LANES)), line = wide_broadcast(scanline[i]);
            vwide stripe = crt.stripes[start / LANES + i];
            q7 = (vwide){modulate_channels(q7.low, line.low, stripe.low),
                         modulate_channels(q7.high, line.high, stripe.high)};
            pixels_store(out + i * LANES, wide_pack(wide_scale(q7, wide_broadcast(edge_fade[i]))));
        }
    }
}

EFFECT(crt, "A cathode-ray tube: curved glass, scanlines and phosphor stripes", params,
       .reads_frame = true, .state_size = sizeof(state), .is_identity = ng_is_zero_strength,
       .allocate_buffers = allocate_buffers, .apply_params = apply_params);
