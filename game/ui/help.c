/* Lays out and draws the table of key bindings. Lengths are in points. */
#include "ui/help.h"

#include "ui/keycap.h"

#include <string.h>

constexpr int COLUMN_WIDTH = 262;
constexpr int GUTTER = 22;
constexpr int ROW_HEIGHT = 26;
constexpr int PADDING = 18;
constexpr int HEADER_HEIGHT = 50;
constexpr int FOOTER_HEIGHT = 30;

static bool is_same_row(const KeyHint *a, const KeyHint *b) {
    return a->action && b->action ? strcmp(a->action, b->action) == 0
                                  : strcmp(a->help, b->help) == 0;
}

static bool is_first_in_row(const KeyHints *keys, int index) {
    for (int earlier = 0; earlier < index; earlier++)
        if (is_same_row(&keys->hints[earlier], &keys->hints[index]))
            return false;
    return true;
}

static void draw_row(const Canvas *canvas, const Theme *theme, const KeyHints *keys, int first,
                     Rect row) {
    TextStyle style = theme_get_text_style(theme, FONT_SIZE_SMALL, COLOR_TEXT);
    int y = row.y + (row.height - text_get_line_height(&style)) / 2;
    canvas_fill_rect(canvas, (Rect){row.x, row.y + row.height - 1, row.width, 1}, COLOR_SURFACE);
    for (int i = keys->count - 1; i >= first; i--) {
        if (!is_same_row(&keys->hints[first], &keys->hints[i]))
            continue;
        row.width -= keycap_measure_width(&style, keys->hints[i].key);
        keycap_draw(canvas, &style, row.x + row.width, y, keys->hints[i].key);
        row.width -= theme_to_pixels(theme, 4);
    }
    text_draw_in_rect(canvas, &style, row, keys->hints[first].help);
}

typedef struct {
    Theme theme;
    int columns, rows;
    Rect bounds;
} HelpLayout;

/* Reduces theme.scale until `row_count` rows fit in the frame. */
static HelpLayout compute_layout(Theme theme, int row_count) {
    const int preferred_columns = 3;
    theme.scale *= 1.25f;
    for (int attempt = 0;; attempt++, theme.scale *= 0.95f) {
        int pitch = theme_to_pixels(&theme, COLUMN_WIDTH + GUTTER);
        int side_padding = theme_to_pixels(&theme, 2 * PADDING - GUTTER);
        int columns = MAX((theme.width - side_padding) / pitch, 1);
        columns = MIN(columns, preferred_columns + attempt / 6);
        int rows = (row_count + columns - 1) / columns;
        int width = columns * pitch + side_padding;
        int height = rows * theme_to_pixels(&theme, ROW_HEIGHT) +
                     theme_to_pixels(&theme, HEADER_HEIGHT + FOOTER_HEIGHT + 8);
        Rect bounds = {(theme.width - width) / 2, (theme.height - height) / 2, width, height};
        if (height <= theme.height * 9 / 10 || theme.scale < 0.2f)
            return (HelpLayout){theme, columns, MAX(rows, 1), bounds};
    }
}

static void draw_background(const Canvas *canvas, const Theme *theme, Rect bounds) {
    canvas_fill_rounded_rect(canvas, bounds, theme_to_pixels(theme, 2 * THEME_RADIUS),
                             COLOR_PANEL | 0xf8000000u);
    canvas_stroke_rounded_rect(canvas, bounds, theme_to_pixels(theme, 2 * THEME_RADIUS), 1,
                               COLOR_HOVER);
    Rect line = rect_inset(bounds, theme_to_pixels(theme, PADDING), 0);
    line.height = theme_to_pixels(theme, HEADER_HEIGHT);
    TextStyle style = theme_get_text_style(theme, FONT_SIZE_LARGE, COLOR_ACCENT);
    style.bold = true;
    text_draw_in_rect(canvas, &style, line, "Controls");
    line.height = theme_to_pixels(theme, FOOTER_HEIGHT + 6);
    line.y = bounds.y + bounds.height - line.height;
    style = theme_get_text_style(theme, FONT_SIZE_SMALL, COLOR_MUTED);
    text_draw_in_rect(canvas, &style, line,
                      "The mouse looks. Blue is the gamepad, whose sticks walk and look. "
                      "Keys are bound in scripts/keys.lua and init.lua.");
}

void help_draw_overlay(const Canvas *canvas, const Theme *theme, const KeyHints *keys) {
    int row_count = 0;
    for (int i = 0; i < keys->count; i++)
        row_count += is_first_in_row(keys, i);
    HelpLayout layout = compute_layout(*theme, row_count);
    theme = &layout.theme;
    draw_background(canvas, theme, layout.bounds);

    for (int i = 0, row_index = 0; i < keys->count; i++) {
        if (!is_first_in_row(keys, i))
            continue;
        Rect row = {layout.bounds.x + theme_to_pixels(theme, PADDING),
                    layout.bounds.y + theme_to_pixels(theme, HEADER_HEIGHT),
                    theme_to_pixels(theme, COLUMN_WIDTH), theme_to_pixels(theme, ROW_HEIGHT)};
        row.x += row_index / layout.rows * theme_to_pixels(theme, COLUMN_WIDTH + GUTTER);
        row.y += row_index % layout.rows * row.height;
        row_index++;
        draw_row(canvas, theme, keys, i, row);
    }
}
