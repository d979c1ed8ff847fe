/* Accumulates scaled copies of an image into a zoom blur. */
#include "passes/shared/zoom_blur.h"

/* The longest run of pixels whose sums fit in the L1 cache. */
constexpr int RUN_LENGTH = 1024;

void zoom_blur_update_columns(const zoom_blur *zoom, int width) {
    for (int i = 0; i < zoom->samples; i++) {
        double shrink = i * zoom->step;
        column_map_set_linear(column_map_select(zoom->columns, width, i), width,
                              zoom->center_x * shrink, 1 - shrink, width);
    }
}

void zoom_blur_apply(const zoom_blur *zoom, const ng_image *image, int y, uint32_t *out) {
    const int samples = zoom->samples;
    vwide sums[RUN_LENGTH / LANES];
    for (int start = 0; start < image->width; start += RUN_LENGTH) {
        int count = (ng_min(RUN_LENGTH, image->width - start) + LANES - 1) / LANES;
        memset(sums, 0, count * sizeof *sums);
        for (int i = 0; i < samples; i++) {
            const row_sampler source =
                row_sampler_create(image, y + (zoom->center_y - y) * i * zoom->step);
            const column_taps *columns = column_map_select(zoom->columns, image->width, i);
            /* The weights sum to exactly -32768, which is 1 in sample_columns_scaled. */
            int weight = 32768 * i / samples - 32768 * (i + 1) / samples;
            for (int k = 0; k < count; k++)
                sums[k] = wide_add(
                    sums[k], sample_columns_scaled(&source, columns, start + k * LANES, weight));
        }
        for (int k = 0; k < count; k++)
            pixels_store(out + start + k * LANES, q7_pack(sums[k]));
    }
}
