/* 2D drawing with clipping, alpha blending and anti-aliasing; bit-exact on every machine.
 * Coordinates are pixels from the top left; a pixel's center is at (x + 0.5, y + 0.5). */
#pragma once

#include "nightglass.h"

/* 0xAARRGGBB, where alpha 255 is opaque. */
typedef uint32_t UiColor;

typedef struct {
    int x, y, width, height;
} Rect;

typedef struct {
    float x, y;
} Point;

/* A view of an image; it owns no memory. */
typedef struct {
    ng_image image;
    Rect clip;
} Canvas;

/* 8-bit coverage, with a stride equal to `width`. */
typedef struct {
    uint8_t *coverage;
    int width, height;
} CoverageMask;

/* `opacity` and `amount` are clamped to [0, 1]. */
UiColor color_scale_alpha(UiColor color, float opacity);
UiColor color_interpolate(UiColor from, UiColor to, float amount);

bool rect_contains_point(Rect rect, int x, int y);
Rect rect_intersect(Rect a, Rect b);
/* Shrinks each side by `x` and `y`; negative values grow it. */
Rect rect_inset(Rect rect, int x, int y);

Canvas canvas_from_image(const ng_image *image);
Canvas canvas_intersect_clip(const Canvas *canvas, Rect clip);

void canvas_fill_rect(const Canvas *canvas, Rect rect, UiColor color);
void canvas_fill_gradient(const Canvas *canvas, Rect rect, UiColor left, UiColor right);
void canvas_fill_mask(const Canvas *canvas, int x, int y, const CoverageMask *mask, UiColor color);

void canvas_fill_rounded_rect(const Canvas *canvas, Rect rect, int radius, UiColor color);
/* The stroke lies inside `rect`. */
void canvas_stroke_rounded_rect(const Canvas *canvas, Rect rect, int radius, int thickness,
                                UiColor color);
/* The line has round caps. */
void canvas_stroke_line(const Canvas *canvas, Point from, Point to, float thickness, UiColor color);
void canvas_fill_circle(const Canvas *canvas, Point center, float radius, UiColor color);
/* Angles are in radians, clockwise from up. A `sweep` of 2 pi or more draws a full circle. */
void canvas_stroke_arc(const Canvas *canvas, Point center, float radius, float thickness,
                       float start, float sweep, UiColor color);
void canvas_fill_triangle(const Canvas *canvas, Point a, Point b, Point c, UiColor color);
