/* Posterization: quantizes each channel to a few levels. */
#include "passes/shared/quantize.h"

enum { LEVELS };
static const ng_param params[] = {
    [LEVELS] = INTEGER("levels", 5, 2, 256, "Levels in each channel; 256 is a copy"),
};

static void process_row(const ng_job *job, const ng_row *row) {
    for (int x = 0, levels = ng_get_integer(job, LEVELS); x < job->width; x += LANES) {
        vwide pixels = wide_unpack(vu_load(row->in + x));
        pixels_store(row->out + x, wide_pack(wide_quantize(pixels, levels, wide_splat(127))));
    }
}

EFFECT(posterize, "Flat bands of color", params);
