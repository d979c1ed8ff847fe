/* A shock wave: radial displacement within a ring. */
#include "passes/shared/effect.h"

enum { AMOUNT, RADIUS, WIDTH, CENTER };
static const ng_param params[] = {
    [AMOUNT] = NUMBER("amount", 0.025, -0.5, 0.5, "The largest shift, in frame heights"),
    [RADIUS] =
        NUMBER("radius", 0.3, 0, 3, "Of the ring, in frame heights; tween it to send the wave out"),
    [WIDTH] = NUMBER("width", 0.12, 0.001, 1,
                     "How far the ring reaches to either side, in frame heights"),
    [CENTER] = POINT("center", 0.5, 0.5, "Where the wave started"),
};

constexpr double PEAK = 0.28622; /* the maximum of the ring's profile, t (1 - t^2)^2 */

static void process_row(const ng_job *job, const ng_row *row) {
    /* All lengths are in coords. */
    const double frame_height = (double)job->height * COORD_ONE,
                 *center = ng_get_vector(job, CENTER);
    const float center_x = (float)((center[0] * job->width - 0.5) * COORD_ONE);
    const float dy = (float)((get_v(row->y, job->height) - center[1]) * frame_height);
    const float radius = (float)(ng_get_number(job, RADIUS) * frame_height);
    const float inverse_width = (float)(1 / (ng_get_number(job, WIDTH) * frame_height));
    const float amplitude = (float)(ng_get_number(job, AMOUNT) * frame_height / PEAK);
    vf t[SPAN / LANES], strength[SPAN / LANES];
    span_coords coords;
    for (int start = 0; start < job->width; start += SPAN) {
        int count = count_span_vectors(start, job->width);
        vi in_ring = {};
        for (int i = 0; i < count; i++) {
            vf dx = coord_sequence(start + i * LANES) - center_x;
            vf distance = vf_max(vf_sqrt(dx * dx + dy * dy), vf_splat(COORD_ONE));
            t[i] = vf_clamp((distance - radius) * inverse_width, -1, 1);
            strength[i] = amplitude / distance;
            in_ring |= vf_abs(t[i]) < 1;
        }
        if (!vi_any(in_ring)) {
            pixels_copy(row->out + start, row->in + start, count * LANES);
            continue;
        }
        for (int i = 0; i < count; i++) {
            vf x = coord_sequence(start + i * LANES), fade = 1 - t[i] * t[i];
            vf displacement = t[i] * strength[i] * (fade * fade);
            coords.x[i] = x - (x - center_x) * displacement;
            coords.y[i] = (float)(row->y * COORD_ONE) - dy * displacement;
        }
        sample_span(&job->input, &coords, count, row->out + start);
    }
}

EFFECT(shockwave, "A ring that bends the image as it passes", params, .reads_frame = true,
       .is_identity = ng_is_zero_strength);
