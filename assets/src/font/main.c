/* Writes font.png, the signed-distance atlas that base/typeface.h describes. */
#include "base/typeface.h"
#include "font/outlines.h"
#include "font/stroker.h"
#include "image/image_file.h"

#include <math.h>

constexpr int UNITS_PER_EM = 100;
constexpr int LAST_CHARACTER = 0x2800;
constexpr int FIRST_ACCENT_BELOW = 0x316;
constexpr int ACCENT_GAP = 15;

static void build_glyph(GlyphShape *shape, gunichar character) {
    if (get_outline(character)) {
        shape_append_path(shape, get_outline(character), (Point){0, 0});
        return;
    }
    gunichar letter, accent;
    if (!g_unichar_decompose(character, &letter, &accent) || !get_outline(accent))
        g_error("U+%04X has no outline", character);
    shape_append_path(shape, get_outline(letter == 'i' ? U'ı' : letter), (Point){0, 0});
    Point accent_offset = {(shape->left + shape->right) / 2,
                           accent >= FIRST_ACCENT_BELOW ? 0 : shape->top + ACCENT_GAP};
    shape_append_path(shape, get_outline(accent), accent_offset);
}

static void rasterize_glyph(const ng_image *atlas, int glyph, const GlyphShape *shape) {
    const double unit = (double)UNITS_PER_EM / TYPEFACE_EM;
    int left = glyph % TYPEFACE_COLUMNS * TYPEFACE_CELL_WIDTH;
    int top = glyph / TYPEFACE_COLUMNS * TYPEFACE_CELL_HEIGHT;
    for (int y = 0; y < TYPEFACE_CELL_HEIGHT; y++)
        for (int x = 0; x < TYPEFACE_CELL_WIDTH; x++) {
            Point point = {
                (x + 0.5 - TYPEFACE_CELL_WIDTH / 2.0) * unit + (shape->left + shape->right) / 2,
                (TYPEFACE_BASELINE - y - 0.5) * unit - TYPEFACE_STROKE_WIDTH * UNITS_PER_EM / 2};
            double distance =
                shape_get_distance(shape, point) / UNITS_PER_EM / TYPEFACE_MAX_DISTANCE;
            uint32_t level = (uint32_t)floor(128.5 - 127 * CLAMP(distance, -1, 1));
            ng_image_row(atlas, top + y)[left + x] = 0xff000000 | level * 0x010101;
        }
}

int main(int argc, char **argv) {
    g_auto(ng_image) atlas = {};
    if (argc != 2 || !ng_image_create(&atlas, TYPEFACE_COLUMNS * TYPEFACE_CELL_WIDTH,
                                      TYPEFACE_ROWS * TYPEFACE_CELL_HEIGHT, nullptr)) {
        g_printerr("usage: %s OUTPUT_DIRECTORY\n", argv[0]);
        return EXIT_STATUS_BAD_INPUT;
    }
    const gunichar fallback = 0x7f;
    for (gunichar character = ' '; character < LAST_CHARACTER; character++) {
        if (typeface_get_glyph_index(character) == typeface_get_glyph_index(fallback) &&
            character != fallback)
            continue;
        GlyphShape shape = {};
        build_glyph(&shape, character);
        rasterize_glyph(&atlas, typeface_get_glyph_index(character), &shape);
    }
    g_autofree char *path = g_build_filename(argv[1], "font.png", nullptr);
    g_autoptr(GError) error = nullptr;
    if (image_save(path, &atlas, IMAGE_HIGH_COMPRESSION, &error))
        return EXIT_STATUS_OK;
    g_printerr("%s\n", error->message);
    return EXIT_STATUS_BAD_INPUT;
}
