/* Glyph rasterization with grid fitting (hinting), and the glyph cache. */
#pragma once

#include "base/error.h"
#include "ui/canvas.h"

typedef struct Font Font;

/* Loads TYPEFACE_FILE. */
[[nodiscard]] Font *font_load(GError **error);
void font_destroy(Font *font);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Font, font_destroy)

typedef struct {
    int size;
    bool bold;
    bool shadow; /* dilated and blurred, to be drawn behind the plain glyph */
} FontVariant;

typedef struct {
    CoverageMask mask;
    int left, top; /* offset of the mask from the origin: the glyph's left edge, on the baseline */
} Glyph;

/* Glyph indices are those of base/typeface.h. Lengths are in pixels. */
int font_get_cap_height(FontVariant variant);
int font_get_glyph_width(const Font *font, FontVariant variant, int glyph);
int font_get_pair_spacing(Font *font, FontVariant variant, int left, int right);
/* The result is valid until the next call. */
const Glyph *font_get_glyph(Font *font, FontVariant variant, int glyph);
