/* Draws the error banner across the top of the frame, and the frame time at its top right. */
#include "ui/overlay.h"

void overlay_draw_error_banner(const Canvas *canvas, const Theme *theme, const char *message) {
    constexpr UiColor background = 0xf02a0d0du;
    TextStyle style = theme_get_text_style(theme, FONT_SIZE_BODY, COLOR_TEXT);
    int margin = theme_to_pixels(theme, THEME_MARGIN), padding = theme_to_pixels(theme, 10);
    Rect box = {margin, padding, theme->width - 2 * margin, 0};
    box.height = MIN(text_measure_wrapped_height(&style, box.width, message), theme->height / 3);
    Rect banner = {0, 0, theme->width, box.height + 2 * padding};
    canvas_fill_rect(canvas, banner, background);
    canvas_fill_rect(canvas, (Rect){0, banner.height, theme->width, theme_to_pixels(theme, 2)},
                     COLOR_DANGER);
    text_draw_wrapped(canvas, &style, box, message);
}

void overlay_draw_frame_time(const Canvas *canvas, const Theme *theme, double milliseconds,
                             double frames_per_second) {
    char text[64];
    g_snprintf(text, sizeof text, "%.1f ms  ·  %.0f fps", milliseconds, frames_per_second);
    TextStyle style = theme_get_text_style(theme, FONT_SIZE_SMALL, COLOR_ACCENT);
    style.align = ALIGN_CENTER;
    int width = theme_to_pixels(theme, 144), margin = theme_to_pixels(theme, THEME_MARGIN);
    Rect backdrop = {theme->width - margin - width, margin, width, theme_to_pixels(theme, 26)};
    canvas_fill_rounded_rect(canvas, backdrop, theme_to_pixels(theme, THEME_RADIUS), COLOR_PANEL);
    text_draw_in_rect(canvas, &style, backdrop, text);
}
