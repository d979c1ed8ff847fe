/* Samples the SDF atlas, and derives side bearings and kerning from it. */
#include "base/typeface.h"

#include <math.h>

constexpr int RANGE_SIZE = 96; /* characters in each of the atlas's first two ranges */
constexpr int MISSING_GLYPH = RANGE_SIZE - 1;
constexpr int EDGE_LEVEL = 128;

/* Each side of a glyph has a profile in horizontal bands. Deeper indents give tighter spacing. */
constexpr int BAND_COUNT = 14;
constexpr int BAND_ROWS = TYPEFACE_CELL_HEIGHT / BAND_COUNT;
constexpr int FIRST_X_BAND = 5;
constexpr int LAST_X_BAND = 10; /* from the x-height to the baseline */
constexpr float STEM_GAP = 0.145f;
constexpr float MIN_GAP = 0.075f;
constexpr float SPACE_WIDTH = 0.12f;
constexpr float MAX_INDENT = 0.5f;
constexpr float MAX_BEARING_INDENT = 0.07f;
constexpr float MAX_KERNING = 0.07f;
constexpr float KERNING_THRESHOLD = 0.09f;

typedef struct {
    float indent[BAND_COUNT]; /* from the glyph's bound on this side to the outline */
    float bearing;
} SideProfile;

typedef struct {
    uint8_t levels[TYPEFACE_CELL_HEIGHT][TYPEFACE_CELL_WIDTH];
    float start, width; /* the outline's extent, from the cell's left edge */
    SideProfile left, right;
} GlyphShape;

struct Typeface {
    GlyphShape shapes[TYPEFACE_GLYPH_COUNT];
};

int typeface_get_glyph_index(gunichar character) {
    if (character == '\t')
        character = ' ';
    if (character >= ' ' && character < ' ' + RANGE_SIZE)
        return (int)(character - ' ');
    if (character >= 0xa0 && character < 0xa0 + RANGE_SIZE)
        return RANGE_SIZE + (int)(character - 0xa0);
    int glyph = 2 * RANGE_SIZE;
    for (const char *extra = TYPEFACE_EXTRA_CHARACTERS; *extra; extra = g_utf8_next_char(extra)) {
        if (g_utf8_get_char(extra) == character)
            return glyph;
        glyph++;
    }
    return MISSING_GLYPH;
}

int typeface_decode_glyph(const char **text) {
    gunichar character = g_utf8_get_char_validated(*text, -1);
    *text = g_unichar_validate(character) ? g_utf8_next_char(*text) : *text + 1;
    return typeface_get_glyph_index(character);
}

static float decode_distance(float level) {
    return (EDGE_LEVEL - level) * (TYPEFACE_MAX_DISTANCE / (EDGE_LEVEL - 1));
}

static float compute_bearing(const SideProfile *side) {
    float indent_sum = 0;
    for (int band = FIRST_X_BAND; band <= LAST_X_BAND; band++)
        indent_sum += MIN(side->indent[band], MAX_BEARING_INDENT);
    return STEM_GAP / 2 - 0.7f * indent_sum / (LAST_X_BAND - FIRST_X_BAND + 1);
}

static void measure_glyph(GlyphShape *shape) {
    float first[BAND_COUNT], last[BAND_COUNT], start = INFINITY, end = -INFINITY;
    for (int band = 0; band < BAND_COUNT; band++) {
        first[band] = INFINITY;
        last[band] = -INFINITY;
        for (int y = band * BAND_ROWS; y < (band + 1) * BAND_ROWS; y++)
            for (int x = 0; x < TYPEFACE_CELL_WIDTH; x++) {
                if (shape->levels[y][x] < EDGE_LEVEL)
                    continue;
                float center = (x + 0.5f) / TYPEFACE_EM;
                float depth = -decode_distance(shape->levels[y][x]);
                first[band] = MIN(first[band], center - depth);
                last[band] = MAX(last[band], center + depth);
            }
        start = MIN(start, first[band]);
        end = MAX(end, last[band]);
    }
    if (start > end) {
        shape->width = SPACE_WIDTH;
        shape->left.bearing = shape->right.bearing = STEM_GAP / 2;
        return;
    }
    shape->start = start;
    shape->width = end - start;
    for (int band = 0; band < BAND_COUNT; band++) {
        shape->left.indent[band] = MIN(first[band] - start, MAX_INDENT);
        shape->right.indent[band] = MIN(end - last[band], MAX_INDENT);
    }
    shape->left.bearing = compute_bearing(&shape->left);
    shape->right.bearing = compute_bearing(&shape->right);
}

static bool is_digit(int glyph) {
    return glyph >= typeface_get_glyph_index('0') && glyph <= typeface_get_glyph_index('9');
}

static void make_digits_tabular(Typeface *typeface) {
    GlyphShape *digits = &typeface->shapes[typeface_get_glyph_index('0')];
    for (int i = 1; i < 10; i++) {
        digits[i].start -= (digits[0].width - digits[i].width) / 2;
        digits[i].width = digits[0].width;
        digits[i].left = digits[0].left;
        digits[i].right = digits[0].right;
    }
}

Typeface *typeface_create(const ng_image *atlas, GError **error) {
    int width = TYPEFACE_COLUMNS * TYPEFACE_CELL_WIDTH;
    int height = TYPEFACE_ROWS * TYPEFACE_CELL_HEIGHT;
    if (atlas->width != width || atlas->height != height) {
        error_set(error, "%s: expected a font atlas of %dx%d pixels, got %dx%d", TYPEFACE_FILE,
                  width, height, atlas->width, atlas->height);
        return nullptr;
    }
    Typeface *typeface = g_new0(Typeface, 1);
    for (int glyph = 0; glyph < TYPEFACE_GLYPH_COUNT; glyph++) {
        GlyphShape *shape = &typeface->shapes[glyph];
        int left = glyph % TYPEFACE_COLUMNS * TYPEFACE_CELL_WIDTH;
        int top = glyph / TYPEFACE_COLUMNS * TYPEFACE_CELL_HEIGHT;
        for (int y = 0; y < TYPEFACE_CELL_HEIGHT; y++) {
            const uint32_t *row = ng_image_row(atlas, top + y) + left;
            for (int x = 0; x < TYPEFACE_CELL_WIDTH; x++)
                shape->levels[y][x] = (uint8_t)row[x];
        }
        measure_glyph(shape);
    }
    make_digits_tabular(typeface);
    return typeface;
}

void typeface_destroy(Typeface *typeface) {
    g_free(typeface);
}

float typeface_get_glyph_width(const Typeface *typeface, int glyph) {
    return typeface->shapes[glyph].width;
}

float typeface_get_pair_spacing(const Typeface *typeface, int left, int right) {
    const SideProfile *before = &typeface->shapes[left].right;
    const SideProfile *after = &typeface->shapes[right].left;
    float gap = before->bearing + after->bearing;
    if (is_digit(left) || is_digit(right))
        return gap;
    float min_indent = MAX_INDENT;
    for (int band = 0; band < BAND_COUNT; band++)
        for (int other = MAX(band - 1, 0); other <= MIN(band + 1, BAND_COUNT - 1); other++)
            min_indent = MIN(min_indent, before->indent[band] + after->indent[other]);
    gap -= CLAMP(min_indent - KERNING_THRESHOLD, 0, MAX_KERNING);
    return MAX(gap, MIN_GAP - min_indent);
}

float typeface_sample_distance(const Typeface *typeface, int glyph, float x, float y) {
    const GlyphShape *shape = &typeface->shapes[glyph];
    float u = (x + shape->start) * TYPEFACE_EM - 0.5f;
    float v = TYPEFACE_BASELINE - y * TYPEFACE_EM - 0.5f;
    if (!(u >= 0 && u < TYPEFACE_CELL_WIDTH - 1 && v >= 0 && v < TYPEFACE_CELL_HEIGHT - 1))
        return TYPEFACE_MAX_DISTANCE;
    int column = (int)u, row = (int)v;
    const uint8_t *above = &shape->levels[row][column], *below = &shape->levels[row + 1][column];
    float upper = above[0] + (above[1] - above[0]) * (u - column);
    float lower = below[0] + (below[1] - below[0]) * (u - column);
    return MIN(decode_distance(upper + (lower - upper) * (v - row)), TYPEFACE_MAX_DISTANCE);
}

float typeface_measure_text_width(const Typeface *typeface, const char *text) {
    float width = 0;
    for (int previous = -1; *text;) {
        int glyph = typeface_decode_glyph(&text);
        if (previous >= 0)
            width += typeface_get_pair_spacing(typeface, previous, glyph);
        width += typeface_get_glyph_width(typeface, glyph);
        previous = glyph;
    }
    return width;
}
