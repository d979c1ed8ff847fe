/* UTF-8 text layout and drawing. Characters outside base/typeface.h's set, and invalid bytes, are
 * drawn as a box. */
#pragma once

#include "ui/canvas.h"
#include "ui/font.h"

typedef enum { ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT } TextAlign;

typedef struct {
    Font *font;
    int size; /* pixels per em; the cap height is 0.7 em */
    UiColor color;
    TextAlign align;
    bool bold;
    bool shadow;  /* a dark outline, for text with no backdrop */
    int tracking; /* extra pixels between letters */
} TextStyle;

int text_get_line_height(const TextStyle *style);
int text_measure_width(const TextStyle *style, const char *text);

/* `y` is the top; `x` is the left, center or right, by style->align. Returns the width. */
int text_draw_line(const Canvas *canvas, const TextStyle *style, int x, int y, const char *text);
/* Draws one line, centered vertically in `box`, and truncated with an ellipsis if too wide. */
void text_draw_in_rect(const Canvas *canvas, const TextStyle *style, Rect box, const char *text);

/* Word wrapping: lines break at "\n", at spaces, and inside a word that is wider than the box. Both
 * return the height used. Lines below `box` are not drawn. */
int text_draw_wrapped(const Canvas *canvas, const TextStyle *style, Rect box, const char *text);
int text_measure_wrapped_height(const TextStyle *style, int width, const char *text);
