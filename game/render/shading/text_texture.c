/* Renders a sign's text into a texture, from the typeface's signed distance field. */
#include "render/shading/text_texture.h"

#include "render/geometry/vector_math.h"

constexpr int FULL_ROW_COUNT = 64;
/* In ems. */
constexpr float PLATE_HEIGHT = TYPEFACE_CAP_HEIGHT * TEXT_PLATE_RATIO;
constexpr float MARGIN = (TYPEFACE_CAP_HEIGHT * TEXT_PLATE_RATIO - TYPEFACE_CAP_HEIGHT) / 2;

static float get_plate_width(const Typeface *typeface, const char *text) {
    return typeface_measure_text_width(typeface, text) + 3 * MARGIN;
}

TextureSize text_texture_get_full_size(const Typeface *typeface, const char *text) {
    float width = get_plate_width(typeface, text);
    int column_count = FULL_ROW_COUNT;
    while (column_count < TEXTURE_MAX_SIDE &&
           column_count * PLATE_HEIGHT < 0.8F * FULL_ROW_COUNT * width)
        column_count *= 2;
    return (TextureSize){column_count, FULL_ROW_COUNT};
}

/* Each texel's signed distance to the nearest glyph, in ems. */
typedef struct {
    float *distances;
    TextureSize size;
    float plate_width;
} DistanceField;

/* Visits only the columns near the glyph, whose outline starts at `left`. */
static void draw_glyph(const DistanceField *field, const Typeface *typeface, int glyph,
                       float left) {
    TextureSize size = field->size;
    float scale = (float)size.width / field->plate_width;
    float start = left + 1.5F * MARGIN;
    float width = typeface_get_glyph_width(typeface, glyph);
    int begin = (int)clampf((start - 2 * TYPEFACE_MAX_DISTANCE) * scale + 0.5F, 0, size.width);
    int end =
        (int)clampf((start + width + 2 * TYPEFACE_MAX_DISTANCE) * scale + 0.5F, 0, size.width);
    for (int column = begin; column < end; column++) {
        float x = (column + 0.5F) / size.width * field->plate_width - 1.5F * MARGIN;
        for (int row = 0; row < size.height; row++) {
            float y = PLATE_HEIGHT - MARGIN - (row + 0.5F) / size.height * PLATE_HEIGHT;
            float *distance = &field->distances[row * size.width + column];
            *distance = minf(*distance, typeface_sample_distance(typeface, glyph, x - left, y));
        }
    }
}

static void draw_text(const DistanceField *field, const Typeface *typeface, const char *text) {
    for (int i = 0; i < field->size.width * field->size.height; i++)
        field->distances[i] = TYPEFACE_MAX_DISTANCE;
    float left = 0;
    for (int previous = -1; *text;) {
        int glyph = typeface_decode_glyph(&text);
        if (previous >= 0)
            left += typeface_get_pair_spacing(typeface, previous, glyph);
        draw_glyph(field, typeface, glyph, left);
        left += typeface_get_glyph_width(typeface, glyph);
        previous = glyph;
    }
}

Texture *text_texture_create(const Typeface *typeface, const char *text, TextureSize size) {
    int texel_count = size.width * size.height;
    DistanceField field = {g_new(float, texel_count), size, get_plate_width(typeface, text)};
    draw_text(&field, typeface, text);

    g_autofree uint32_t *pixels = g_new(uint32_t, 2 * texel_count);
    ng_image color = {pixels, size.width, size.height, size.width};
    ng_image surface = {pixels + texel_count, size.width, size.height, size.width};
    for (int i = 0; i < texel_count; i++) {
        float coverage = saturate(0.7F - field.distances[i] * size.height / PLATE_HEIGHT);
        float halo = saturate(1 - 11 * field.distances[i]);
        uint32_t shade = (uint32_t)(34 + 221 * maxf(coverage, 0.2F * halo * halo));
        color.pixels[i] = shade * 0x010101;
        surface.pixels[i] = 0x807000 | (uint32_t)(110 + 145 * maxf(coverage, halo));
    }
    g_free(field.distances);
    Texture *texture = texture_create(&color, &surface, size);
    texture->aspect = field.plate_width / PLATE_HEIGHT;
    return texture;
}
