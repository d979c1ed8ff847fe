/* Draws the HUD's objective, compass, threat indicator, crosshair and prompts. */
#include "ui/hud.h"

#include "ui/duration_format.h"
#include "ui/hud_gauges.h"
#include "ui/keycap.h"

#include <string.h>

constexpr int MAX_CORE_ICONS = 12;
constexpr int COMPASS_WIDTH = 300;
constexpr int THREAT_RADIUS = 96;
constexpr int PROMPT_OFFSET = 140;
constexpr double TITLE_SECONDS = 5;
constexpr double TITLE_FADE_SECONDS = 0.7;

static Point get_frame_center(const Theme *theme) {
    return (Point){theme->width / 2.0f, theme->height / 2.0f};
}

static void draw_objective(const HudContext *hud) {
    const WorldState *state = hud->state;
    if (state->cores_total == 0)
        return;
    int margin = hud_to_pixels(hud, THEME_MARGIN), x = margin;
    int y = margin - hud_to_pixels(hud, 6);
    TextStyle style = theme_get_text_style(hud->theme, FONT_SIZE_LARGE, COLOR_INFO);
    style.shadow = true;
    for (int i = 0; i < MIN(state->cores_total, MAX_CORE_ICONS); i++) {
        style.color = i < state->cores ? COLOR_INFO : COLOR_DISABLED;
        x += text_draw_line(hud->canvas, &style, x, y, "◆") + hud_to_pixels(hud, 5);
    }
    char line[96];
    DurationText time =
        duration_format_ticks((int)(state->elapsed * TICKS_PER_SECOND + 0.5), false);
    if (state->exit_open)
        g_snprintf(line, sizeof line, "REACH THE EXIT  ·  %s", time.text);
    else
        g_snprintf(line, sizeof line, "CORES %d/%d  ·  %s", state->cores, state->cores_total,
                   time.text);
    y += text_get_line_height(&style);
    style = hud_get_label_style(hud, state->exit_open ? COLOR_ACCENT : COLOR_TEXT, ALIGN_LEFT);
    text_draw_line(hud->canvas, &style, margin, y, line);
}

/* The strip spans 180 degrees. The marker of a goal outside it is clamped to the nearer end. */
static void draw_compass(const HudContext *hud) {
    const Theme *theme = hud->theme;
    const WorldState *state = hud->state;
    if (state->cores_total == 0 && !*state->goal)
        return;
    constexpr int ticks_per_turn = 32;
    double half_width = theme_to_pixels(theme, COMPASS_WIDTH) / 2.0;
    int center = theme->width / 2, y = theme_to_pixels(theme, THEME_MARGIN + 6);
    int height = theme_to_pixels(theme, 18);
    Rect strip = {center - (int)half_width - height / 2, y - height / 2,
                  2 * (int)half_width + height, height};
    canvas_fill_rounded_rect(hud->canvas, strip, height / 2,
                             color_scale_alpha(COLOR_BACKDROP, 0.6f));
    for (int i = 0; i < ticks_per_turn; i++) {
        double offset = angle_wrap(2 * NG_PI * i / ticks_per_turn - state->heading) / (NG_PI / 2);
        int half_height = theme_to_pixels(theme, i % 4 ? 2 : 5);
        Rect tick = {center + (int)floor(offset * half_width), y - half_height,
                     theme_to_pixels(theme, 1), 2 * half_height};
        canvas_fill_rect(hud->canvas, tick,
                         color_scale_alpha(COLOR_TEXT, (float)(0.7 - 0.7 * offset * offset)));
    }
    TextStyle label = hud_get_label_style(hud, COLOR_WARNING, ALIGN_CENTER);
    int label_y = y + theme_to_pixels(theme, 11);
    if (!*state->goal) {
        text_draw_line(hud->canvas, &label, center, label_y, state->jammer > 0 ? "JAMMED" : "");
        return;
    }
    double offset = state->goal_bearing / (NG_PI / 2);
    int x = center + (int)floor(CLAMP(offset, -1, 1) * half_width);
    TextStyle marker =
        theme_get_text_style(theme, 20, state->exit_open ? COLOR_ACCENT : COLOR_INFO);
    marker.align = ALIGN_CENTER;
    marker.shadow = true;
    const char *symbol = offset < -1 ? "◀" : offset > 1 ? "▶" : "◆";
    text_draw_line(hud->canvas, &marker, x, y - text_get_line_height(&marker) / 2, symbol);
    char distance[32];
    g_snprintf(distance, sizeof distance, "%d m", (int)(state->goal_distance + 0.5));
    label.color = marker.color;
    text_draw_line(hud->canvas, &label, x, label_y, distance);
}

/* An arc around the frame's center, in the direction of `bearing`. */
static void draw_bearing_arc(const HudContext *hud, float radius, float thickness, double bearing,
                             double sweep, UiColor color) {
    float scale = hud->theme->scale;
    canvas_stroke_arc(hud->canvas, get_frame_center(hud->theme), radius * scale, thickness * scale,
                      (float)(bearing - sweep / 2), (float)sweep, color);
}

static void draw_threat(const HudContext *hud) {
    const WorldState *state = hud->state;
    if (state->hurt > 0)
        draw_bearing_arc(hud, THREAT_RADIUS + 26, 7, state->hurt_bearing, 50 * DEGREES,
                         color_scale_alpha(COLOR_DANGER, (float)state->hurt));
    bool is_chase = strcmp(state->alert, "chase") == 0;
    bool is_search = strcmp(state->alert, "search") == 0;
    bool is_calm = strcmp(state->alert, "calm") == 0;
    if (is_calm && state->suspicion <= 0)
        return;
    const double max_sweep = 44 * DEGREES;
    UiColor color = is_chase ? COLOR_DANGER : is_calm ? COLOR_TEXT : COLOR_WARNING;
    draw_bearing_arc(hud, THREAT_RADIUS, 8, state->threat_bearing, max_sweep, COLOR_BACKDROP);
    draw_bearing_arc(hud, THREAT_RADIUS, 4, state->threat_bearing, max_sweep * state->suspicion,
                     color);
    if (is_calm)
        return;
    TextStyle style = hud_get_label_style(hud, color, ALIGN_CENTER);
    style.size = hud_to_pixels(hud, FONT_SIZE_BODY);
    const char *label = is_chase ? "SPOTTED" : is_search ? "SEARCHING" : "SUSPICIOUS";
    int y = hud->theme->height - hud_to_pixels(hud, 88);
    text_draw_line(hud->canvas, &style, hud->theme->width / 2, y, label);
}

static void draw_crosshair(const HudContext *hud) {
    const Theme *theme = hud->theme;
    const WorldState *state = hud->state;
    Point center = get_frame_center(theme);
    if (*state->target) {
        canvas_stroke_arc(hud->canvas, center, 16 * theme->scale, 2 * theme->scale, 0,
                          2 * (float)NG_PI, COLOR_DANGER);
    } else if (state->scope <= 0) {
        canvas_fill_circle(hud->canvas, center, 3 * theme->scale,
                           color_scale_alpha(COLOR_BACKDROP, 0.5f));
        canvas_fill_circle(hud->canvas, center, 1.6f * theme->scale,
                           color_scale_alpha(COLOR_TEXT, 0.8f));
    }
}

static void draw_use_prompt(const HudContext *hud, int y) {
    char prompt[128];
    g_snprintf(prompt, sizeof prompt, "{use} %s", hud->state->use);
    if (*hud->state->use)
        keycap_draw_prompt(hud->canvas, hud->theme, hud->keys, hud->theme->width / 2, y, prompt);
}

static void draw_title(const HudContext *hud) {
    const Theme *theme = hud->theme;
    double elapsed = hud->state->elapsed;
    float opacity = (float)(fmin(elapsed - TITLE_FADE_SECONDS / 2, TITLE_SECONDS - elapsed) /
                            TITLE_FADE_SECONDS);
    if (opacity <= 0)
        return;
    TextStyle style = theme_get_text_style(theme, 34, color_scale_alpha(COLOR_TEXT, opacity));
    style.align = ALIGN_CENTER;
    style.shadow = true;
    Rect box = {theme->width / 8, theme->height / 2 - theme_to_pixels(theme, 135),
                theme->width * 3 / 4, text_get_line_height(&style)};
    text_draw_in_rect(hud->canvas, &style, box, hud->state->title);
    box.y += box.height;
    style.size = theme_to_pixels(theme, FONT_SIZE_BODY);
    text_draw_wrapped(hud->canvas, &style, box, hud->state->brief);
}

static void draw_camera_label(const HudContext *hud) {
    char label[96];
    g_snprintf(label, sizeof label, "•  %s", hud->state->camera);
    TextStyle style = hud_get_label_style(hud, COLOR_TEXT, ALIGN_CENTER);
    style.size = hud_to_pixels(hud, FONT_SIZE_LARGE);
    text_draw_line(hud->canvas, &style, hud->theme->width / 2, hud_to_pixels(hud, THEME_MARGIN),
                   label);
}

void hud_draw_prompt(const Canvas *canvas, const Theme *theme, const KeyHints *keys,
                     const char *prompt) {
    keycap_draw_prompt(canvas, theme, keys, theme->width / 2,
                       theme->height - theme_to_pixels(theme, PROMPT_OFFSET + 12), prompt);
}

void hud_draw_state(const Canvas *canvas, const Theme *theme, const WorldState *state,
                    const KeyHints *keys) {
    if (strcmp(state->outcome, "playing") != 0)
        return;
    HudContext hud = {canvas, theme, state, keys};
    draw_objective(&hud);
    hud_draw_gauges(&hud);
    draw_threat(&hud);
    draw_use_prompt(&hud, theme->height / 2 + theme_to_pixels(theme, 40));
    hud_draw_prompt(canvas, theme, keys, state->prompt);
    if (state->terminal) {
        draw_camera_label(&hud);
    } else {
        draw_compass(&hud);
        draw_crosshair(&hud);
        draw_title(&hud);
    }
}
