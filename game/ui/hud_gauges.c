/* Draws the HUD's segmented bars, tool indicators and dart count. Lengths are in points. */
#include "ui/hud_gauges.h"

#include "ui/keycap.h"

constexpr int BAR_WIDTH = 150;
constexpr int BAR_HEIGHT = 6;
constexpr int ROW_HEIGHT = 22;
constexpr int LABEL_WIDTH = 72;
constexpr int MAX_DART_ICONS = 8;
constexpr double DIM_THRESHOLD = 0.2;
constexpr double BRIGHT_THRESHOLD = 0.55;

/* Row 0 is at the bottom margin. */
static int get_row_top(const HudContext *hud, int row) {
    return hud->theme->height - hud_to_pixels(hud, THEME_MARGIN - 4 + (row + 1) * ROW_HEIGHT);
}

static void draw_segmented_bar(const HudContext *hud, Rect bar, int segment_count, double fraction,
                               UiColor color) {
    int gap = hud_to_pixels(hud, 2), span = bar.width + gap;
    canvas_fill_rect(hud->canvas, rect_inset(bar, -gap, -gap), COLOR_BACKDROP);
    for (int i = 0; i < segment_count; i++) {
        int left = span * i / segment_count, right = span * (i + 1) / segment_count - gap;
        Rect segment = {bar.x + left, bar.y, right - left, bar.height};
        int filled = (int)ceil(segment.width * CLAMP(fraction * segment_count - i, 0, 1));
        canvas_fill_rect(hud->canvas, (Rect){segment.x, segment.y, filled, segment.height}, color);
        Rect empty = {segment.x + filled, segment.y, segment.width - filled, segment.height};
        canvas_fill_rect(hud->canvas, empty, COLOR_BORDER);
    }
}

static void draw_gauge(const HudContext *hud, int row, const char *label, int segment_count,
                       double fraction, UiColor color) {
    TextStyle style = hud_get_label_style(hud, color, ALIGN_LEFT);
    Rect box = {hud_to_pixels(hud, THEME_MARGIN), get_row_top(hud, row),
                MAX(hud_to_pixels(hud, LABEL_WIDTH), text_measure_width(&style, "BATTERY")),
                hud_to_pixels(hud, ROW_HEIGHT)};
    text_draw_in_rect(hud->canvas, &style, box, label);
    int height = hud_to_pixels(hud, BAR_HEIGHT);
    Rect bar = {box.x + box.width + hud_to_pixels(hud, 4), box.y + (box.height - height) / 2,
                hud_to_pixels(hud, BAR_WIDTH), height};
    draw_segmented_bar(hud, bar, segment_count, fraction, color);
}

static void draw_light_meter(const HudContext *hud) {
    double lit = hud->state->lit;
    static const char *const labels[] = {"IN SHADOW", "DIMLY LIT", "IN THE LIGHT"};
    static const UiColor colors[] = {COLOR_INFO, COLOR_TEXT, COLOR_WARNING};
    int level = lit < DIM_THRESHOLD ? 0 : lit < BRIGHT_THRESHOLD ? 1 : 2;
    TextStyle style = hud_get_label_style(hud, colors[level], ALIGN_CENTER);
    text_draw_line(hud->canvas, &style, hud->theme->width / 2,
                   get_row_top(hud, 1) + hud_to_pixels(hud, 6), labels[level]);

    constexpr int segment_count = 12;
    int width = segment_count * hud_to_pixels(hud, 12) - hud_to_pixels(hud, 2);
    Rect bar = {(hud->theme->width - width) / 2, get_row_top(hud, 0) + hud_to_pixels(hud, 8), width,
                hud_to_pixels(hud, BAR_HEIGHT)};
    draw_segmented_bar(hud, bar, segment_count, lit, colors[level]);
}

/* Draws right-aligned at `right`, and returns the right edge for the next tool. */
static int draw_tool(const HudContext *hud, int right, const char *label, const char *action,
                     bool is_on) {
    TextStyle style =
        theme_get_text_style(hud->theme, FONT_SIZE_SMALL, is_on ? COLOR_ACCENT : COLOR_TEXT);
    style.shadow = true;
    style.align = ALIGN_RIGHT;
    int y = get_row_top(hud, 0) + hud_to_pixels(hud, 2);
    int left = right - text_draw_line(hud->canvas, &style, right, y, label);
    const char *key = key_hints_find_key(hud->keys, action);
    if (key) {
        style.color = color_scale_alpha(COLOR_TEXT, is_on ? 1 : 0.6f);
        left -= keycap_measure_width(&style, key) + hud_to_pixels(hud, 5);
        keycap_draw(hud->canvas, &style, left, y, key);
    }
    if (is_on) {
        Rect underline = {left, y + hud_to_pixels(hud, ROW_HEIGHT), right - left,
                          hud_to_pixels(hud, 2)};
        canvas_fill_rect(hud->canvas, underline, COLOR_ACCENT);
    }
    return left - hud_to_pixels(hud, 16);
}

static void draw_darts(const HudContext *hud, int right) {
    int darts = hud->state->darts, y = get_row_top(hud, 1) - hud_to_pixels(hud, 4);
    TextStyle style = hud_get_label_style(hud, darts > 0 ? COLOR_TEXT : COLOR_MUTED, ALIGN_RIGHT);
    char label[32];
    g_snprintf(label, sizeof label, darts == 1 ? "%d DART" : "%d DARTS", darts);
    right -= text_draw_line(hud->canvas, &style, right, y, label) + hud_to_pixels(hud, 12);
    float scale = hud->theme->scale;
    for (int i = 0; i < MIN(darts, MAX_DART_ICONS); i++) {
        float x = right - i * hud_to_pixels(hud, 9), top = y + scale;
        canvas_fill_triangle(hud->canvas, (Point){x, top}, (Point){x + 3 * scale, top + 14 * scale},
                             (Point){x - 3 * scale, top + 14 * scale}, COLOR_TEXT);
    }
}

void hud_draw_gauges(const HudContext *hud) {
    const WorldState *state = hud->state;
    draw_gauge(hud, 1, "HEALTH", 4, state->health,
               state->health < HEALTH_LOW ? COLOR_DANGER : COLOR_TEXT);
    draw_gauge(hud, 0, "BATTERY", 8, state->battery,
               state->battery < BATTERY_LOW ? COLOR_WARNING : COLOR_ACCENT);
    draw_light_meter(hud);

    int right = hud->theme->width - hud_to_pixels(hud, THEME_MARGIN);
    draw_darts(hud, right);
    right = draw_tool(hud, right, "Thermal", "thermal", state->thermal);
    right = draw_tool(hud, right, "Goggles", "goggles", state->goggles);
    draw_tool(hud, right, "Torch", "torch", state->torch);
}
