/* The HUD's bottom row: health, battery, light level, tools and darts. */
#pragma once

#include "ui/key_hints.h"
#include "ui/theme.h"
#include "world/state.h"

typedef struct {
    const Canvas *canvas;
    const Theme *theme;
    const WorldState *state;
    const KeyHints *keys;
} HudContext;

/* The style of every HUD label: small, bold, tracked and shadowed. */
static inline TextStyle hud_get_label_style(const HudContext *hud, UiColor color, TextAlign align) {
    return (TextStyle){hud->theme->font,
                       theme_to_pixels(hud->theme, FONT_SIZE_SMALL - 1),
                       color,
                       align,
                       .bold = true,
                       .shadow = true,
                       .tracking = (int)hud->theme->scale};
}

static inline int hud_to_pixels(const HudContext *hud, float points) {
    return theme_to_pixels(hud->theme, points);
}

void hud_draw_gauges(const HudContext *hud);
