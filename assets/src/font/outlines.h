/* Glyph outlines, as centerline paths that are stroked with round caps.
 *
 * Units are 1/100 em, with y up. The centerline is at y = 0 on the baseline, at 44 at the
 * x-height and at 62 at the cap height.
 *
 *   M x y   move           L x y   line          H x, V y   horizontal and vertical lines
 *   h x y   quarter arc that starts horizontal   v x y      one that starts vertical
 *   C x y x y x y   cubic Bezier curve           O x y r    dot
 *   W w     stroke width, initially 8            F          fills the subpath since the last M */
#pragma once

#include <glib.h>

/* Returns nullptr for a character with no path of its own, such as an accented letter. An accent
 * is centered on x = 0; one above the letter starts at y = 0. */
const char *get_outline(gunichar character);
