/* Color and rectangle operations, and the alpha blending that all canvas drawing uses. */
#include "ui/canvas.h"

#include <glib.h>
#include <string.h>

/* Even and odd channels are blended separately, in 16-bit lanes that hold channel * weight. */
constexpr int VECTOR_PIXELS = 4;
typedef uint32_t PixelVector __attribute__((vector_size(16)));
typedef uint16_t WordVector __attribute__((vector_size(16)));
typedef uint8_t ByteVector __attribute__((vector_size(16)));

/* `weight` is in [0, 256], repeated in both lanes of each pixel. */
static inline PixelVector blend_colors(PixelVector destination, PixelVector colors,
                                       WordVector weight) {
    WordVector source = (WordVector)(colors | 0xff000000), complement = 256 - weight;
    WordVector even =
        ((WordVector)destination & 0xff) * complement + ((source & 0xff) * weight + 128);
    WordVector odd = ((WordVector)destination >> 8) * complement + ((source >> 8) * weight + 128);
    return (PixelVector)(even >> 8 | (odd & 0xff00));
}

static inline void blend_vector(uint32_t *pixels, PixelVector colors, WordVector weight) {
    PixelVector vector;
    memcpy(&vector, pixels, sizeof vector);
    vector = blend_colors(vector, colors, weight);
    memcpy(pixels, &vector, sizeof vector);
}

static inline void blend_pixel(uint32_t *pixel, PixelVector colors, WordVector weight) {
    *pixel = blend_colors((PixelVector){*pixel}, colors, weight)[0];
}

static inline WordVector get_weights(PixelVector colors) {
    PixelVector weight = (colors >> 24) + (colors >> 31);
    return (WordVector)(weight | weight << 16);
}

/* Scales each pixel's weight by its byte of `coverage`. */
static inline WordVector apply_coverage(WordVector weight, uint32_t coverage) {
    WordVector wide =
        (WordVector)__builtin_shufflevector((ByteVector)(PixelVector){coverage}, (ByteVector){}, 0,
                                            16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
    WordVector scaled =
        (__builtin_shufflevector(wide, wide, 0, 0, 1, 1, 2, 2, 3, 3) * weight + 255) >> 8;
    return scaled + (scaled >> 7);
}

UiColor color_scale_alpha(UiColor color, float opacity) {
    uint32_t alpha = (uint32_t)((float)(color >> 24) * (opacity > 0 ? MIN(opacity, 1) : 0) + 0.5f);
    return alpha << 24 | (color & 0xffffff);
}

UiColor color_interpolate(UiColor from, UiColor to, float amount) {
    uint32_t weight = (uint32_t)(256 * (amount > 0 ? MIN(amount, 1) : 0));
    uint32_t even = (from & 0xff00ff) * (256 - weight) + (to & 0xff00ff) * weight;
    uint32_t odd = (from >> 8 & 0xff00ff) * (256 - weight) + (to >> 8 & 0xff00ff) * weight;
    return (even >> 8 & 0xff00ff) | (odd & 0xff00ff00);
}

bool rect_contains_point(Rect rect, int x, int y) {
    return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}

Rect rect_intersect(Rect a, Rect b) {
    int x = MAX(a.x, b.x), y = MAX(a.y, b.y);
    int width = MIN(a.x + a.width, b.x + b.width) - x;
    int height = MIN(a.y + a.height, b.y + b.height) - y;
    return width > 0 && height > 0 ? (Rect){x, y, width, height} : (Rect){};
}

Rect rect_inset(Rect rect, int x, int y) {
    return (Rect){rect.x + x, rect.y + y, rect.width - 2 * x, rect.height - 2 * y};
}

Canvas canvas_from_image(const ng_image *image) {
    return (Canvas){*image, {0, 0, image->width, image->height}};
}

Canvas canvas_intersect_clip(const Canvas *canvas, Rect clip) {
    return (Canvas){canvas->image, rect_intersect(canvas->clip, clip)};
}

void canvas_fill_rect(const Canvas *canvas, Rect rect, UiColor color) {
    if (color >> 24 == 0)
        return;
    Rect area = rect_intersect(rect, canvas->clip);
    PixelVector colors = {color, color, color, color};
    WordVector weight = get_weights(colors);
    for (int y = area.y; y < area.y + area.height; y++) {
        uint32_t *row = ng_image_row(&canvas->image, y) + area.x;
        int x = 0;
        for (; x + VECTOR_PIXELS <= area.width; x += VECTOR_PIXELS)
            blend_vector(row + x, colors, weight);
        for (; x < area.width; x++)
            blend_pixel(row + x, colors, weight);
    }
}

void canvas_fill_gradient(const Canvas *canvas, Rect rect, UiColor left, UiColor right) {
    Rect area = rect_intersect(rect, canvas->clip);
    PixelVector colors[NG_MAX_SIDE / VECTOR_PIXELS];
    for (int x = 0; x < area.width; x++)
        colors[x / VECTOR_PIXELS][x % VECTOR_PIXELS] =
            color_interpolate(left, right, (area.x - rect.x + x + 0.5f) / rect.width);
    for (int y = area.y; y < area.y + area.height; y++) {
        uint32_t *row = ng_image_row(&canvas->image, y) + area.x;
        int x = 0;
        for (; x + VECTOR_PIXELS <= area.width; x += VECTOR_PIXELS)
            blend_vector(row + x, colors[x / VECTOR_PIXELS],
                         get_weights(colors[x / VECTOR_PIXELS]));
        for (; x < area.width; x++) {
            PixelVector color = {colors[x / VECTOR_PIXELS][x % VECTOR_PIXELS]};
            blend_pixel(row + x, color, get_weights(color));
        }
    }
}

void canvas_fill_mask(const Canvas *canvas, int x, int y, const CoverageMask *mask, UiColor color) {
    Rect area = rect_intersect((Rect){x, y, mask->width, mask->height}, canvas->clip);
    PixelVector colors = {color, color, color, color};
    WordVector weight = get_weights(colors);
    for (int image_y = area.y; image_y < area.y + area.height; image_y++) {
        uint32_t *row = ng_image_row(&canvas->image, image_y) + area.x;
        const uint8_t *mask_row = mask->coverage + (image_y - y) * mask->width + (area.x - x);
        int i = 0;
        for (; i + VECTOR_PIXELS <= area.width; i += VECTOR_PIXELS) {
            uint32_t coverage;
            memcpy(&coverage, mask_row + i, sizeof coverage);
            blend_vector(row + i, colors, apply_coverage(weight, coverage));
        }
        for (; i < area.width; i++)
            blend_pixel(row + i, colors, apply_coverage(weight, mask_row[i]));
    }
}
