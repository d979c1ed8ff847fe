/* The head-up display (HUD), which is drawn after the effects. */
#pragma once

#include "ui/key_hints.h"
#include "ui/theme.h"
#include "world/state.h"

/* A pure function of its arguments, so a replay shows the same HUD. */
void hud_draw_state(const Canvas *canvas, const Theme *theme, const WorldState *state,
                    const KeyHints *keys);
/* Draws a prompt such as "Press {torch}" at the position of the level's prompt. */
void hud_draw_prompt(const Canvas *canvas, const Theme *theme, const KeyHints *keys,
                     const char *prompt);
