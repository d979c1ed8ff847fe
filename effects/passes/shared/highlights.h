/* The bright pass: extracts the pixels whose glow exceeds a threshold. */
#pragma once

#include "passes/shared/planes.h"

/* Row y of the input, weighted from 0 to 1 over glow values of `threshold` +/- `knee`. */
INLINE const uint32_t *extract_highlights(const ng_job *job, int y, uint32_t *out, double threshold,
                                          double knee) {
    const uint32_t *in = ng_image_row(&job->input, y), *planes = planes_get_row(job, y);
    /* The transition ends at or below white, so that white always has full weight. */
    int end = ng_clamp(ng_round((threshold + knee) * 255), 1, 255);
    int start = ng_clamp(ng_round((threshold - knee) * 255), 0, end - 1);
    vs slope = vs_splat((int16_t)(INT16_MAX / (end - start))), range = vs_pairs(end - start, 0);
    for (int x = 0, width = job->width; x < width; x += LANES) {
        pixels_prefetch_ahead((planes ? planes : in) + x);
        vb excess = vb_subtract_saturated((vb)planes_load_glow(planes, x, vu_load(in + x)),
                                          (vb)vi_splat(start));
        vi weight = (vi)(vs_min((vs)excess, range) * slope);
        vu_store(out + x, vi_any(weight > 0) ? pixels_scale(vu_load(in + x), wide_broadcast(weight))
                                             : (vu){});
    }
    return out;
}
