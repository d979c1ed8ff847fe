/* Rasterizes glyphs from the signed distance field, aligned to the pixel grid, and caches them. */
#include "ui/font.h"

#include "base/paths.h"
#include "base/typeface.h"
#include "image/image_file.h"

#include <math.h>

/* Resizing the window requests many sizes, so the cache is flushed above this size. */
constexpr int MAX_CACHE_BYTES = 8 << 20;
constexpr float BOLD_STROKE_WIDTH = 0.125f;
constexpr float ASCENT = 1.02f;
constexpr float DESCENT = 0.3f;
constexpr float SHADOW_RADIUS = 0.085f;

struct Font {
    Typeface *typeface;
    GHashTable *glyphs;
    size_t cached_bytes;
    float pair_spacings[TYPEFACE_GLYPH_COUNT][TYPEFACE_GLYPH_COUNT]; /* in ems; 0 until computed */
};

Font *font_load(GError **error) {
    g_autofree char *path = paths_get_shipped(TYPEFACE_FILE);
    g_auto(ng_image) atlas = {};
    Typeface *typeface = image_load(path, &atlas, error) ? typeface_create(&atlas, error) : nullptr;
    if (!typeface)
        return nullptr;
    Font *font = g_new0(Font, 1);
    font->typeface = typeface;
    font->glyphs = g_hash_table_new_full(g_int_hash, g_int_equal, nullptr, g_free);
    return font;
}

void font_destroy(Font *font) {
    if (!font)
        return;
    g_hash_table_destroy(font->glyphs);
    typeface_destroy(font->typeface);
    g_free(font);
}

static int round_to_int(float value) {
    return (int)(value + 64.5f) - 64;
}

/* Pixels added to each side of a stroke, so that no stroke is thinner than a pixel. */
static float get_dilation(FontVariant variant) {
    float stroke = variant.size * (variant.bold ? BOLD_STROKE_WIDTH : TYPEFACE_STROKE_WIDTH);
    return (MAX(stroke, variant.bold ? 1.5f : 1.1f) - variant.size * TYPEFACE_STROKE_WIDTH) / 2;
}

int font_get_cap_height(FontVariant variant) {
    return MAX(round_to_int(variant.size * TYPEFACE_CAP_HEIGHT), 4);
}

int font_get_glyph_width(const Font *font, FontVariant variant, int glyph) {
    int width = round_to_int(typeface_get_glyph_width(font->typeface, glyph) * variant.size +
                             2 * get_dilation(variant));
    return MAX(width, 1);
}

int font_get_pair_spacing(Font *font, FontVariant variant, int left, int right) {
    float *spacing = &font->pair_spacings[left][right];
    if (*spacing == 0)
        *spacing = typeface_get_pair_spacing(font->typeface, left, right);
    int pixels = round_to_int(*spacing * variant.size - (variant.bold ? get_dilation(variant) : 0));
    return *spacing > TYPEFACE_STROKE_WIDTH / 2 ? MAX(pixels, 1) : pixels;
}

/* Maps pixels above the baseline to ems, piecewise linearly, so that the baseline, the x-height and
 * the cap height fall on pixel boundaries. */
static float hint_y(FontVariant variant, float y) {
    float dilation = get_dilation(variant), cap_top = font_get_cap_height(variant) - dilation;
    int x_height = round_to_int(variant.size * TYPEFACE_X_HEIGHT + 0.15f);
    float x_top = CLAMP(x_height, 3, font_get_cap_height(variant) - 1) - dilation;
    /* Only the space between horizontal strokes is scaled, not their thickness. */
    float stroke = variant.size * TYPEFACE_STROKE_WIDTH;
    const float pixels[] = {dilation + stroke, x_top - stroke, x_top, cap_top - stroke};
    const float ems[] = {TYPEFACE_STROKE_WIDTH, TYPEFACE_X_HEIGHT - TYPEFACE_STROKE_WIDTH,
                         TYPEFACE_X_HEIGHT, TYPEFACE_CAP_HEIGHT - TYPEFACE_STROKE_WIDTH};
    int zone = 0;
    while (zone < 4 && y >= pixels[zone])
        zone++;
    if (zone == 0 || zone == 4) {
        int edge = zone == 0 ? 0 : 3;
        return ems[edge] + (y - pixels[edge]) / variant.size;
    }
    float fraction = (y - pixels[zone - 1]) / (pixels[zone] - pixels[zone - 1]);
    return ems[zone - 1] + fraction * (ems[zone] - ems[zone - 1]);
}

/* Maps pixels to ems horizontally, so that the outermost stems fall on pixel boundaries. */
static float hint_x(const Font *font, FontVariant variant, int glyph, float x) {
    float ems = typeface_get_glyph_width(font->typeface, glyph);
    float pixels = font_get_glyph_width(font, variant, glyph);
    float stem = get_dilation(variant) + variant.size * TYPEFACE_STROKE_WIDTH;
    if (pixels <= 2 * stem + 0.5f)
        return ems / 2 + (x - pixels / 2) / variant.size;
    float inner = CLAMP(x, stem, pixels - stem), fraction = (inner - stem) / (pixels - 2 * stem);
    return TYPEFACE_STROKE_WIDTH + fraction * (ems - 2 * TYPEFACE_STROKE_WIDTH) +
           (x - inner) / variant.size;
}

static uint8_t compute_coverage(const Font *font, FontVariant variant, int glyph, float x,
                                float y) {
    float ems = typeface_sample_distance(font->typeface, glyph, hint_x(font, variant, glyph, x),
                                         hint_y(variant, y));
    float distance = ems * variant.size - get_dilation(variant);
    float coverage = variant.shadow
                         ? 1.3f * (1 - distance / MAX(variant.size * SHADOW_RADIUS, 1.8f))
                         : 0.5f - distance;
    return ems < TYPEFACE_MAX_DISTANCE ? (uint8_t)(255 * CLAMP(coverage, 0, 1)) : 0;
}

typedef struct {
    int key;
    Glyph glyph;
    uint8_t coverage[];
} CachedGlyph;

static bool is_row_empty(const CoverageMask *mask, int y) {
    for (int x = 0; x < mask->width; x++)
        if (mask->coverage[y * mask->width + x])
            return false;
    return true;
}

static void trim_empty_rows(Glyph *glyph) {
    CoverageMask *mask = &glyph->mask;
    while (mask->height > 0 && is_row_empty(mask, 0)) {
        mask->coverage += mask->width;
        mask->height--;
        glyph->top++;
    }
    while (mask->height > 0 && is_row_empty(mask, mask->height - 1))
        mask->height--;
}

static CachedGlyph *rasterize_glyph(const Font *font, FontVariant variant, int index) {
    int margin = 1 + (variant.shadow ? round_to_int(variant.size * SHADOW_RADIUS) : 0);
    int top = round_to_int(variant.size * ASCENT) + margin;
    /* The canvas blends four pixels at a time. */
    int width = (font_get_glyph_width(font, variant, index) + 2 * margin + 3) / 4 * 4;
    int height = top + round_to_int(variant.size * DESCENT) + margin;
    CachedGlyph *cached = g_malloc(sizeof *cached + (size_t)width * height);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            cached->coverage[y * width + x] =
                compute_coverage(font, variant, index, x - margin + 0.5f, top - y - 0.5f);
    cached->glyph = (Glyph){{cached->coverage, width, height}, -margin, -top};
    trim_empty_rows(&cached->glyph);
    return cached;
}

const Glyph *font_get_glyph(Font *font, FontVariant variant, int glyph) {
    int key =
        ((variant.size * 2 + variant.bold) * 2 + variant.shadow) * TYPEFACE_GLYPH_COUNT + glyph;
    CachedGlyph *cached = g_hash_table_lookup(font->glyphs, &key);
    if (cached)
        return &cached->glyph;
    if (font->cached_bytes > MAX_CACHE_BYTES) {
        g_hash_table_remove_all(font->glyphs);
        font->cached_bytes = 0;
    }
    cached = rasterize_glyph(font, variant, glyph);
    cached->key = key;
    font->cached_bytes += (size_t)cached->glyph.mask.width * variant.size;
    g_hash_table_insert(font->glyphs, &cached->key, cached);
    return &cached->glyph;
}
