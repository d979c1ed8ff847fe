/* Keycap icons, alone or inline in a button prompt. */
#pragma once

#include "ui/key_hints.h"
#include "ui/theme.h"

/* A keycap has the line height and the opacity of `style`. Both return its width. */
int keycap_measure_width(const TextStyle *style, const char *key);
int keycap_draw(const Canvas *canvas, const TextStyle *style, int x, int y, const char *key);

/* Draws a prompt such as "Press {torch}" on a backdrop, with a keycap for each {action}. The text
 * is word-wrapped and centered on `x`, with its top at `y`. */
void keycap_draw_prompt(const Canvas *canvas, const Theme *theme, const KeyHints *keys, int x,
                        int y, const char *prompt);
