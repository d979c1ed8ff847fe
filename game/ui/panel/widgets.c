/* Draws widgets from canvas shapes. Lengths are in points. */
#include "ui/panel/widgets.h"

#include <math.h>

constexpr UiColor TEXT_FIELD_COLOR = 0xff05080b;

static Point offset_from_center(const Theme *theme, Rect box, float right, float down) {
    return (Point){box.x + box.width / 2.0f + right * theme->scale,
                   box.y + box.height / 2.0f + down * theme->scale};
}

static Rect center_rect(Rect box, int width, int height) {
    return (Rect){box.x + (box.width - width) / 2, box.y + (box.height - height) / 2, width,
                  height};
}

void widget_draw_icon(const Canvas *canvas, const Theme *theme, Rect box, Icon icon,
                      UiColor color) {
    static const float strokes[][2][4] = {
        [ICON_UP] = {{-4, 2, 0, -2}, {0, -2, 4, 2}},
        [ICON_DOWN] = {{-4, -2, 0, 2}, {0, 2, 4, -2}},
        [ICON_RIGHT] = {{-2, -4, 2, 0}, {2, 0, -2, 4}},
        [ICON_CROSS] = {{-3.5f, -3.5f, 3.5f, 3.5f}, {-3.5f, 3.5f, 3.5f, -3.5f}},
        [ICON_RESET] = {{-4.8f, -5, -4.8f, -1.6f}, {-4.8f, -1.6f, -1.4f, -1.6f}},
        [ICON_CHECK] = {{-4, 0, -1, 3}, {-1, 3, 4, -3}},
    };
    float thickness = 1.5f * theme->scale;
    for (int i = 0; i < 2; i++) {
        const float *stroke = strokes[icon][i];
        canvas_stroke_line(canvas, offset_from_center(theme, box, stroke[0], stroke[1]),
                           offset_from_center(theme, box, stroke[2], stroke[3]), thickness, color);
    }
    if (icon == ICON_RESET)
        canvas_stroke_arc(canvas, offset_from_center(theme, box, 0, 0), 4.8f * theme->scale,
                          thickness, -1.2f, 5.4f, color);
}

void widget_draw_switch(const Canvas *canvas, const Theme *theme, Rect box, bool is_on) {
    Rect pill = center_rect(box, theme_to_pixels(theme, 26), 2 * theme_to_pixels(theme, 7));
    canvas_fill_rounded_rect(canvas, pill, pill.height / 2, is_on ? COLOR_ACCENT : COLOR_BORDER);
    canvas_fill_circle(canvas, offset_from_center(theme, pill, is_on ? 6 : -6, 0),
                       4.8f * theme->scale, is_on ? COLOR_ON_ACCENT : COLOR_MUTED);
}

void widget_draw_slider(const Canvas *canvas, const Theme *theme, Rect box,
                        const SliderTrack *track) {
    Rect bar = center_rect(box, box.width, theme_to_pixels(theme, 4));
    if (track->gradient_end) {
        canvas_fill_gradient(canvas, bar, track->gradient_start, track->gradient_end);
    } else {
        int left = (int)(fminf(track->origin, track->value) * bar.width);
        int right = (int)(fmaxf(track->origin, track->value) * bar.width);
        canvas_fill_rounded_rect(canvas, bar, bar.height / 2, COLOR_HOVER);
        canvas_fill_rounded_rect(canvas, (Rect){bar.x + left, bar.y, right - left, bar.height},
                                 bar.height / 2, track->color);
    }
    if (track->effective != track->value) {
        Rect marker = {bar.x + (int)(track->effective * bar.width), box.y, 0, box.height};
        canvas_fill_rect(canvas,
                         center_rect(marker, theme_to_pixels(theme, 2), theme_to_pixels(theme, 12)),
                         COLOR_WARNING);
    }
    Point thumb = {bar.x + track->value * bar.width, bar.y + bar.height / 2.0f};
    if (track->is_focused)
        canvas_fill_circle(canvas, thumb, 9.5f * theme->scale,
                           color_scale_alpha(COLOR_ACCENT, 0.25f));
    canvas_fill_circle(canvas, thumb, 5.5f * theme->scale, COLOR_TEXT);
}

void widget_draw_text_field(const Canvas *canvas, const Theme *theme, Rect box,
                            const TextField *field, const char *placeholder) {
    canvas_fill_rounded_rect(canvas, box, theme_to_pixels(theme, 4), TEXT_FIELD_COLOR);
    canvas_stroke_rounded_rect(canvas, box, theme_to_pixels(theme, 4), theme_to_pixels(theme, 1),
                               COLOR_ACCENT);
    Rect inner = rect_inset(box, MIN(box.height / 4, theme_to_pixels(theme, 8)), 0);
    Canvas clipped = canvas_intersect_clip(canvas, inner);
    TextStyle style =
        theme_get_text_style(theme, FONT_SIZE_SMALL, *field->text ? COLOR_TEXT : COLOR_DISABLED);
    char prefix[TEXT_FIELD_BYTES];
    g_strlcpy(prefix, field->text, field->caret + 1);
    int caret = text_measure_width(&style, prefix), caret_width = theme_to_pixels(theme, 1);
    /* Long text scrolls left, so that the caret stays visible. */
    int x = inner.x - MAX(caret + caret_width - inner.width, 0);
    Rect line = center_rect(inner, inner.width, text_get_line_height(&style));
    if (field->is_selected)
        canvas_fill_rect(&clipped, (Rect){x, line.y, caret, line.height},
                         color_scale_alpha(COLOR_ACCENT, 0.3f));
    text_draw_line(&clipped, &style, x, line.y, *field->text ? field->text : placeholder);
    canvas_fill_rect(&clipped, (Rect){x + caret, line.y, caret_width, line.height}, COLOR_ACCENT);
}

void widget_draw_label(const Canvas *canvas, const Theme *theme, Rect box, TextAlign align,
                       UiColor color, const char *text) {
    TextStyle style = theme_get_text_style(theme, FONT_SIZE_SMALL, color);
    style.align = align;
    text_draw_in_rect(canvas, &style, box, text);
}
