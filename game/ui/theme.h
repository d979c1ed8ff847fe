/* The UI theme: color palette, font sizes and resolution scaling. */
#pragma once

#include "ui/text.h"

constexpr UiColor COLOR_TEXT = 0xffe9f1f2;
constexpr UiColor COLOR_MUTED = 0xff9aabb3;
constexpr UiColor COLOR_DISABLED = 0xff5d6d77;
constexpr UiColor COLOR_ACCENT = 0xff6ff2b4;
constexpr UiColor COLOR_ON_ACCENT = 0xff06140f;
constexpr UiColor COLOR_INFO = 0xff6fd3ff;
constexpr UiColor COLOR_WARNING = 0xffffc45c;
constexpr UiColor COLOR_DANGER = 0xffff5f56;
constexpr UiColor COLOR_PANEL = 0xe80b1117;    /* window background */
constexpr UiColor COLOR_BACKDROP = 0xa8070b10; /* more transparent, behind a line of text */
constexpr UiColor COLOR_SURFACE = 0x16ffffff;  /* rows, fields and buttons */
constexpr UiColor COLOR_HOVER = 0x2affffff;
constexpr UiColor COLOR_BORDER = 0x38ffffff; /* borders and empty tracks */

/* Lengths are in points. A point is one pixel of a 1280x720 frame. */
constexpr int FONT_SIZE_SMALL = 14;
constexpr int FONT_SIZE_BODY = 17;
constexpr int FONT_SIZE_LARGE = 24;
constexpr int FONT_SIZE_HEADING = 44;
constexpr int THEME_RADIUS = 6;
constexpr int THEME_MARGIN = 24;

typedef struct {
    Font *font;
    float scale; /* pixels per point */
    int width, height;
} Theme;

/* The scale is proportional to the frame size, but larger below 1280x720 so that text stays
 * legible. Every frame is at least 896x504 points, which is the size of a 640x360 frame. */
Theme theme_from_frame_size(Font *font, int width, int height);
/* Rounds to the nearest pixel; a positive length is at least 1. */
int theme_to_pixels(const Theme *theme, float points);
/* A left-aligned style with a font size of `points`. */
TextStyle theme_get_text_style(const Theme *theme, float points, UiColor color);
