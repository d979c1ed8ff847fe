/* Computes the rectangles of a menu page and draws it. Lengths are in points. */
#include "ui/menu_view.h"

#include "ui/help.h"
#include "ui/keycap.h"

constexpr int ITEM_HEIGHT = 38;
constexpr int ITEM_WIDTH = 340;
constexpr int WIDE_ITEM_WIDTH = 520;
constexpr int ITEM_PADDING = 16;
constexpr int HEADING_HEIGHT = 64;
constexpr int SUBTITLE_HEIGHT = 60;
constexpr int SUBTITLE_WIDTH = 430;
constexpr int FOOTER_HEIGHT = 40;
constexpr int STATISTICS_HEIGHT = 68;
constexpr int STATISTIC_WIDTH = 132;
constexpr int SLIDER_WIDTH = 190;
constexpr int VALUE_WIDTH = 60;

static int get_header_height(const MenuPage *page) {
    return HEADING_HEIGHT + (page->is_wide ? 8 : SUBTITLE_HEIGHT) +
           (page->statistic_count > 0 ? STATISTICS_HEIGHT : 0);
}

/* The bounds of the header and the items. */
static Rect get_column_rect(const Theme *theme, const MenuPage *page) {
    int height = theme_to_pixels(theme, get_header_height(page)) +
                 page->item_count * theme_to_pixels(theme, ITEM_HEIGHT);
    return (Rect){theme->width / 14,
                  (theme->height - theme_to_pixels(theme, FOOTER_HEIGHT) - height) / 2,
                  theme_to_pixels(theme, page->is_wide ? WIDE_ITEM_WIDTH : ITEM_WIDTH), height};
}

Rect menu_get_item_rect(const Theme *theme, const MenuPage *page, int index) {
    if (page->screen == MENU_SCREEN_CONTROLS)
        return (Rect){0, 0, theme->width, theme->height};
    Rect column = get_column_rect(theme, page);
    int height = theme_to_pixels(theme, ITEM_HEIGHT);
    return (Rect){column.x - theme_to_pixels(theme, ITEM_PADDING),
                  column.y + theme_to_pixels(theme, get_header_height(page)) + index * height,
                  column.width, height};
}

Rect menu_get_slider_rect(const Theme *theme, const MenuPage *page, int index) {
    Rect item = menu_get_item_rect(theme, page, index);
    int width = theme_to_pixels(theme, SLIDER_WIDTH), height = theme_to_pixels(theme, 4);
    return (Rect){item.x + item.width - theme_to_pixels(theme, ITEM_PADDING + VALUE_WIDTH) - width,
                  item.y + (item.height - height) / 2, width, height};
}

static void draw_scrim(const Canvas *canvas, Rect column) {
    constexpr UiColor color = 0xe004070b;
    int solid_width = column.x + column.width * 3 / 4, height = canvas->image.height;
    canvas_fill_rect(canvas, (Rect){0, 0, solid_width, height}, color);
    canvas_fill_gradient(canvas, (Rect){solid_width, 0, canvas->image.width / 3, height}, color,
                         color_scale_alpha(color, 0));
}

static void draw_logo(const Canvas *canvas, const Theme *theme, int x, int y) {
    TextStyle style = theme_get_text_style(theme, 64, COLOR_TEXT);
    style.tracking = theme_to_pixels(theme, 6);
    style.bold = true;
    y -= theme_to_pixels(theme, 22);
    x += text_draw_line(canvas, &style, x, y, "NIGHT") + theme_to_pixels(theme, 12);
    style.color = COLOR_ACCENT;
    style.bold = false;
    text_draw_line(canvas, &style, x, y, "GLASS");
}

static void draw_header(const Canvas *canvas, const Theme *theme, const MenuPage *page,
                        Rect column) {
    TextStyle style = theme_get_text_style(theme, FONT_SIZE_HEADING,
                                           page->heading_color ? page->heading_color : COLOR_TEXT);
    style.bold = true;
    if (page->heading)
        text_draw_line(canvas, &style, column.x, column.y, page->heading);
    else
        draw_logo(canvas, theme, column.x, column.y);
    Rect subtitle = {column.x, column.y + theme_to_pixels(theme, HEADING_HEIGHT),
                     theme_to_pixels(theme, SUBTITLE_WIDTH),
                     theme_to_pixels(theme, SUBTITLE_HEIGHT)};
    style = theme_get_text_style(theme, FONT_SIZE_BODY, COLOR_MUTED);
    style.shadow = true;
    text_draw_wrapped(canvas, &style, subtitle, page->subtitle);

    for (int i = 0; i < page->statistic_count; i++) {
        const MenuStatistic *statistic = &page->statistics[i];
        int x = column.x + i * theme_to_pixels(theme, STATISTIC_WIDTH);
        int y = subtitle.y + subtitle.height;
        style = theme_get_text_style(theme, FONT_SIZE_SMALL - 1,
                                     statistic->highlighted ? COLOR_ACCENT : COLOR_MUTED);
        style.bold = true;
        text_draw_line(canvas, &style, x, y, statistic->label);
        style = theme_get_text_style(theme, FONT_SIZE_LARGE + 2,
                                     statistic->highlighted ? COLOR_ACCENT : COLOR_TEXT);
        text_draw_line(canvas, &style, x, y + theme_to_pixels(theme, 16), statistic->value);
    }
}

static void draw_slider(const Canvas *canvas, const Theme *theme, Rect track, double fraction) {
    Rect filled = {track.x, track.y, (int)(track.width * fraction), track.height};
    canvas_fill_rounded_rect(canvas, track, track.height / 2, COLOR_BORDER);
    canvas_fill_rounded_rect(canvas, filled, track.height / 2, COLOR_ACCENT);
    Point thumb = {filled.x + filled.width, track.y + track.height / 2.0f};
    canvas_fill_circle(canvas, thumb, 8 * theme->scale, COLOR_TEXT);
}

static void draw_switch(const Canvas *canvas, const Theme *theme, Rect track, bool is_on) {
    float radius = 10 * theme->scale, y = track.y + track.height / 2.0f;
    Point right = {track.x + track.width - radius, y}, left = {right.x - 1.8f * radius, y};
    canvas_stroke_line(canvas, left, right, 2 * radius, is_on ? COLOR_ACCENT : COLOR_BORDER);
    canvas_fill_circle(canvas, is_on ? right : left, 0.72f * radius,
                       is_on ? COLOR_ON_ACCENT : COLOR_TEXT);
}

static void draw_setting(const Canvas *canvas, const Theme *theme, Rect track, MenuItem *item,
                         const Settings *settings) {
    const SettingDescriptor *setting = item->setting;
    double value = setting_get_value(setting, settings);
    if (menu_item_is_slider(item)) {
        draw_slider(canvas, theme, track, (value - setting->min) / (setting->max - setting->min));
        g_snprintf(item->value_text, sizeof item->value_text, "%d%%", (int)(100 * value + 0.5));
    } else {
        draw_switch(canvas, theme, track, value > 0);
        g_strlcpy(item->value_text, value > 0 ? "On" : "Off", sizeof item->value_text);
    }
}

static void draw_item(const Canvas *canvas, const Theme *theme, const MenuPage *page,
                      const Settings *settings, int index) {
    MenuItem item = page->items[index];
    Rect row = menu_get_item_rect(theme, page, index);
    bool selected = index == page->selected;
    if (selected) {
        canvas_fill_gradient(canvas, row, color_scale_alpha(COLOR_ACCENT, 0.2f),
                             color_scale_alpha(COLOR_ACCENT, 0.04f));
        canvas_fill_rect(canvas, (Rect){row.x, row.y, theme_to_pixels(theme, 3), row.height},
                         COLOR_ACCENT);
    }
    if (item.kind == MENU_ITEM_SETTING)
        draw_setting(canvas, theme, menu_get_slider_rect(theme, page, index), &item, settings);
    row = rect_inset(row, theme_to_pixels(theme, ITEM_PADDING), 0);
    TextStyle style =
        theme_get_text_style(theme, page->is_wide ? 19 : 22, selected ? COLOR_ACCENT : COLOR_TEXT);
    text_draw_in_rect(canvas, &style, row, item.label);
    style = theme_get_text_style(theme, FONT_SIZE_BODY, selected ? COLOR_TEXT : COLOR_MUTED);
    style.align = ALIGN_RIGHT;
    text_draw_in_rect(canvas, &style, row, item.value_text);
}

/* Returns the x coordinate of the next hint. */
static int draw_hint(const Canvas *canvas, const Theme *theme, int x, const char *key,
                     const char *label) {
    if (!key)
        return x;
    TextStyle style =
        theme_get_text_style(theme, FONT_SIZE_SMALL, color_scale_alpha(COLOR_TEXT, 0.75f));
    style.shadow = true;
    int y = theme->height - theme_to_pixels(theme, FOOTER_HEIGHT);
    x += keycap_draw(canvas, &style, x, y, key) + theme_to_pixels(theme, 7);
    return x + text_draw_line(canvas, &style, x, y, label) + theme_to_pixels(theme, 20);
}

/* The title screen also shows the keys that are currently bound to the main effects. */
static void draw_footer(const Canvas *canvas, const Theme *theme, const MenuPage *page, int x,
                        const KeyHints *keys) {
    static const char *const effect_hints[][2] = {{"Film grain", "Film grain"},
                                                  {"Noise distortion", "Distortion"},
                                                  {"goggles", "Night vision"},
                                                  {"Next preset", "Presets"},
                                                  {"panel", "Tune"}};
    x = draw_hint(canvas, theme, x, keys->prefer_gamepad ? "PadA" : "Enter", "Choose");
    if (page->screen != MENU_SCREEN_TITLE)
        draw_hint(canvas, theme, x, keys->prefer_gamepad ? "PadB" : "Esc", "Back");
    for (size_t i = 0; page->screen == MENU_SCREEN_TITLE && i < G_N_ELEMENTS(effect_hints); i++)
        x = draw_hint(canvas, theme, x, key_hints_find_key(keys, effect_hints[i][0]),
                      effect_hints[i][1]);
}

void menu_draw_page(const Canvas *canvas, const Theme *theme, const MenuPage *page,
                    const Settings *settings, const KeyHints *keys) {
    if (page->screen == MENU_SCREEN_CONTROLS) {
        help_draw_overlay(canvas, theme, keys);
        return;
    }
    Rect column = get_column_rect(theme, page);
    draw_scrim(canvas, column);
    draw_header(canvas, theme, page, column);
    for (int i = 0; i < page->item_count; i++)
        draw_item(canvas, theme, page, settings, i);
    draw_footer(canvas, theme, page, column.x, keys);
}
