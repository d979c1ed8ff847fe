#include "commands/play/split_view.h"

/* In points. */
constexpr int HANDLE_RADIUS = 15;
constexpr int LABEL_HEIGHT = 26;
constexpr int LABEL_PADDING = 11;
constexpr int LABEL_GAP = 24;

double split_view_get_fraction(const SplitView *view, double frame_aspect, double window_aspect) {
    double coverage = MIN(frame_aspect / window_aspect, 1);
    return CLAMP(0.5 + (view->position - 0.5) / coverage, 0, 1);
}

/* `side` is -1 for the left of `x`, and 1 for the right. */
static void draw_label(const Canvas *canvas, const Theme *theme, int x, int side,
                       const char *text) {
    TextStyle style = theme_get_text_style(theme, FONT_SIZE_SMALL, COLOR_TEXT);
    style.align = ALIGN_CENTER;
    int width = text_measure_width(&style, text) + 2 * theme_to_pixels(theme, LABEL_PADDING);
    int height = theme_to_pixels(theme, LABEL_HEIGHT);
    int gap = theme_to_pixels(theme, LABEL_GAP);
    Rect box = {side < 0 ? x - gap - width : x + gap, (theme->height - height) / 2, width, height};
    canvas_fill_rounded_rect(canvas, box, height / 2, COLOR_BACKDROP);
    text_draw_in_rect(canvas, &style, box, text);
}

void split_view_draw(const SplitView *view, const Canvas *canvas, const Theme *theme) {
    int x = (int)(view->position * theme->width);
    int half_width = theme_to_pixels(theme, 1);
    Point center = {x, theme->height / 2.0f};
    canvas_fill_rect(canvas, (Rect){x - half_width, 0, 2 * half_width, theme->height}, COLOR_TEXT);
    canvas_fill_circle(canvas, center, HANDLE_RADIUS * theme->scale,
                       view->is_dragged ? COLOR_ACCENT : COLOR_TEXT);
    for (int side = -1; side <= 1; side += 2) {
        float size = 5 * theme->scale;
        float base_x = center.x + side * 0.6f * size;
        canvas_fill_triangle(canvas, (Point){base_x, center.y - size},
                             (Point){base_x, center.y + size},
                             (Point){base_x + side * 1.3f * size, center.y}, COLOR_ON_ACCENT);
        draw_label(canvas, theme, x, side, side < 0 ? "Plain" : "Effects");
    }
}
