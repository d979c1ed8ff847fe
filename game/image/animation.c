#include "image/animation.h"

static Pixel16 composite_over(Pixel16 source, Pixel16 backdrop) {
    if (source.a == UINT16_MAX || backdrop.a == 0)
        return source;
    uint64_t source_weight = (uint64_t)source.a * UINT16_MAX;
    uint64_t backdrop_weight = (uint64_t)backdrop.a * (UINT16_MAX - source.a);
    uint64_t total = source_weight + backdrop_weight;
    return (Pixel16){(source.b * source_weight + backdrop.b * backdrop_weight + total / 2) / total,
                     (source.g * source_weight + backdrop.g * backdrop_weight + total / 2) / total,
                     (source.r * source_weight + backdrop.r * backdrop_weight + total / 2) / total,
                     (total + UINT16_MAX / 2) / UINT16_MAX};
}

bool animation_compose_frame(const Bitmap *canvas, const Bitmap *patch, FrameControl control,
                             Bitmap *result, GError **error) {
    if (!bitmap_copy(result, canvas, error))
        return false;
    int right = MIN(control.left + patch->width, canvas->width);
    int bottom = MIN(control.top + patch->height, canvas->height);
    for (int y = control.top; y < bottom; y++) {
        for (int x = control.left; x < right; x++) {
            Pixel16 pixel = bitmap_get_pixel(patch, x - control.left, y - control.top);
            if (control.is_blended)
                pixel = composite_over(pixel, bitmap_get_pixel(canvas, x, y));
            bitmap_set_pixel(result, x, y, pixel);
            if (control.disposal != DISPOSAL_RESTORE)
                bitmap_set_pixel(canvas, x, y,
                                 control.disposal == DISPOSAL_NONE ? pixel : (Pixel16){});
        }
    }
    return true;
}
