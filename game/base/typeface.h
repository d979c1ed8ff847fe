/* Glyph outlines and metrics at any size, from a signed distance field (SDF) font atlas. */
#pragma once

#include "base/error.h"
#include "nightglass.h"

#define TYPEFACE_FILE "assets/font.png"

/* The atlas is a row-major grid of cells: U+0020 to U+007F (the last is the missing-character box),
 * U+00A0 to U+00FF, then the extra characters. Level 128 is the outline; 255 and 0 are
 * TYPEFACE_MAX_DISTANCE inside and outside it. Spacing is derived from the outlines. */
#define TYPEFACE_EXTRA_CHARACTERS                                                                  \
    "ĄąĆćČčĎďĘęĚěĞğİıŁłŃńŇňŐőŒœŘřŚśŞşŠšŤťŮůŰűŸŹźŻżŽž–—‘’“”•…€←↑→↓−▲▶▼◀◆✓✕↺"
constexpr int TYPEFACE_COLUMNS = 18;
constexpr int TYPEFACE_ROWS = 15;
constexpr int TYPEFACE_GLYPH_COUNT = TYPEFACE_COLUMNS * TYPEFACE_ROWS;
constexpr int TYPEFACE_CELL_WIDTH = 44;
constexpr int TYPEFACE_CELL_HEIGHT = 56;
constexpr int TYPEFACE_EM = 40;
constexpr int TYPEFACE_BASELINE = 43; /* pixels below the top of a cell */

/* These and all other lengths are in ems. */
constexpr float TYPEFACE_MAX_DISTANCE = 0.125f;
constexpr float TYPEFACE_CAP_HEIGHT = 0.7f;
constexpr float TYPEFACE_X_HEIGHT = 0.52f;
constexpr float TYPEFACE_STROKE_WIDTH = 0.08f;

typedef struct Typeface Typeface;

int typeface_get_glyph_index(gunichar character);
/* Decodes one UTF-8 character and advances `*text`. An invalid byte gives the missing glyph. */
int typeface_decode_glyph(const char **text);

/* `atlas` is the image in TYPEFACE_FILE. It is copied. */
[[nodiscard]] Typeface *typeface_create(const ng_image *atlas, GError **error);
void typeface_destroy(Typeface *typeface);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Typeface, typeface_destroy)

/* All digits have one width (tabular figures), so that counters do not shift. */
float typeface_get_glyph_width(const Typeface *typeface, int glyph);
/* The kerned distance between the bounds of two adjacent glyphs. It can be negative. */
float typeface_get_pair_spacing(const Typeface *typeface, int left, int right);
/* The signed distance to the outline: negative inside, and at most TYPEFACE_MAX_DISTANCE. `x` is
 * measured from the glyph's left edge, and `y` up from the baseline. */
float typeface_sample_distance(const Typeface *typeface, int glyph, float x, float y);
float typeface_measure_text_width(const Typeface *typeface, const char *text);
