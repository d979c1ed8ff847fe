/* Tests the HUD, button prompts, the help overlay and the toast queue. */
#include "support/canvas_fixture.h"
#include "support/images.h"
#include "support/suite.h"
#include "ui/help.h"
#include "ui/hud.h"
#include "ui/hud_gauges.h"
#include "ui/toast_queue.h"

/* At this size one point of the theme is one pixel. */
constexpr int WIDTH = 1280;
constexpr int HEIGHT = 720;

static const KeyHint hints[] = {{.key = "PadX", .action = "torch", .help = "Torch"},
                                {.key = "F", .action = "torch", .help = "Torch"},
                                {.key = "L", .action = "torch", .help = "Torch"},
                                {.key = "E", .action = "use", .help = "Use"}};
static const KeyHints keys = {.hints = hints, .count = G_N_ELEMENTS(hints)};

static Canvas create_canvas(const Theme *theme) {
    ng_image image = test_image_create_solid(theme->width, theme->height, 0xFF000000);
    return canvas_from_image(&image);
}

static ng_image render_hud(const Theme *theme, const WorldState *state) {
    Canvas canvas = create_canvas(theme);
    hud_draw_state(&canvas, theme, state, &keys);
    return canvas.image;
}

static ng_image render_prompt(const Theme *theme, const KeyHints *bindings, const char *prompt) {
    Canvas canvas = create_canvas(theme);
    hud_draw_prompt(&canvas, theme, bindings, prompt);
    return canvas.image;
}

/* The bounding box of the pixels that differ; empty if none does. */
static Rect find_difference_bounds(const ng_image *a, const ng_image *b) {
    int left = a->width;
    int top = a->height;
    int right = 0;
    int bottom = 0;
    for (int y = 0; y < a->height; y++) {
        for (int x = 0; x < a->width; x++) {
            if (a->pixels[y * a->stride + x] == b->pixels[y * b->stride + x])
                continue;
            left = MIN(left, x);
            top = MIN(top, y);
            right = MAX(right, x + 1);
            bottom = y + 1;
        }
    }
    return right ? (Rect){left, top, right - left, bottom - top} : (Rect){};
}

static ng_image crop_image(const ng_image *image, Rect rect) {
    return (ng_image){ng_image_row(image, rect.y) + rect.x, rect.width, rect.height, image->stride};
}

static int count_pixels(const ng_image *image, Rect rect, UiColor color) {
    int count = 0;
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        for (int x = rect.x; x < rect.x + rect.width; x++)
            count += ng_image_row(image, y)[x] == color;
    }
    return count;
}

/* Whether `region` holds exactly this text, with a black margin that rules out a longer word. */
static bool contains_text(const ng_image *image, Rect region, const TextStyle *style,
                          const char *text) {
    const ng_image blank = test_image_create_solid(400, 60, 0xFF000000);
    const ng_image reference = test_image_copy(&blank);
    const Canvas canvas = canvas_from_image(&reference);
    text_draw_line(&canvas, style, 10, 10, text);
    const ng_image pattern =
        crop_image(&reference, rect_inset(find_difference_bounds(&reference, &blank), -4, 0));
    for (int y = region.y; y + pattern.height <= region.y + region.height; y++) {
        for (int x = region.x; x + pattern.width <= region.x + region.width; x++) {
            ng_image candidate = crop_image(image, (Rect){x, y, pattern.width, pattern.height});
            if (test_image_is_equal(&candidate, &pattern))
                return true;
        }
    }
    return false;
}

static WorldState create_state(void) {
    WorldState state = world_get_state(nullptr);
    state.cores_total = 3;
    state.goal = "core";
    state.suspicion = 0.1;
    return state;
}

/* Parses `text` into the field of this name. */
static void set_field(WorldState *state, const char *name, const char *text) {
    const StateField *field = state_field_find(name);
    void *member = (char *)state + field->offset;
    if (field->type == STATE_NUMBER)
        *(double *)member = g_ascii_strtod(text, nullptr);
    else if (field->type == STATE_INTEGER)
        *(int *)member = (int)g_ascii_strtoll(text, nullptr, 10);
    else if (field->type == STATE_BOOLEAN)
        *(bool *)member = g_str_equal(text, "true");
    else
        *(const char **)member = text;
}

static ng_image render_hud_with(const Theme *theme, const char *field, const char *value) {
    WorldState state = create_state();
    set_field(&state, field, value);
    return render_hud(theme, &state);
}

#define OBJECTIVE_REGION {0, 0, 300, 90}
#define COMPASS_REGION {470, 0, 340, 70}
#define THREAT_REGION {500, 220, 280, 280}
#define ALERT_REGION {540, 620, 200, 36}
#define HEALTH_REGION {0, 656, 280, 22}
#define BATTERY_REGION {0, 678, 280, 22}
#define LIGHT_REGION {540, 656, 200, 44}
#define DARTS_REGION {1080, 646, 200, 28}

TEST(prompts_show_the_key_of_the_preferred_device) {
    const KeyHints gamepad = {.hints = hints, .count = G_N_ELEMENTS(hints), .prefer_gamepad = true};
    const KeyHints rebound = {.hints = hints + 2, .count = 2};
    const KeyHints unbound = {.hints = hints + 3, .count = 1};
    ck_assert_str_eq(key_hints_find_key(&gamepad, "use"), "E");
    ck_assert_ptr_null(key_hints_find_key(&keys, "fire"));

    g_auto(CanvasFixture) fixture = canvas_fixture_create(640, 360);
    const KeyHints *const bindings[] = {&keys, &gamepad, &rebound, &unbound};
    const char *const key_names[] = {"F", "PadX", "L", "unbound"};
    for (size_t i = 0; i < G_N_ELEMENTS(bindings); i++) {
        ng_image actual = render_prompt(&fixture.theme, bindings[i], "Press {torch}.");
        for (size_t k = 0; k < G_N_ELEMENTS(key_names); k++) {
            const KeyHint hint = {.key = key_names[k], .action = "other", .help = "Other"};
            ng_image reference = render_prompt(
                &fixture.theme, &(KeyHints){.hints = &hint, .count = 1}, "Press {other}.");
            ck_assert_msg(test_image_is_equal(&actual, &reference) == (i == k),
                          "the prompt for %s, compared with %s", key_names[i], key_names[k]);
        }
    }
}

static const struct {
    const char *field, *value;
    Rect region;
} field_regions[] = {
    {"health", "0.6", HEALTH_REGION},
    {"battery", "0.6", BATTERY_REGION},
    {"darts", "1", DARTS_REGION},
    {"cores", "1", OBJECTIVE_REGION},
    {"elapsed", "61", OBJECTIVE_REGION},
    {"torch", "true", {1030, 676, 96, 30}},
    {"goggles", "true", {1110, 676, 80, 30}},
    {"thermal", "true", {1190, 676, 80, 30}},
    {"lit", "0.6", LIGHT_REGION},
    {"suspicion", "0.6", THREAT_REGION},
    {"hurt", "0.6", THREAT_REGION},
    {"threat_bearing", "0.6", THREAT_REGION},
    {"goal_bearing", "0.6", COMPASS_REGION},
    {"goal_distance", "12", COMPASS_REGION},
    {"heading", "0.1", COMPASS_REGION},
    {"target", "lamp", {620, 340, 40, 40}},
    {"scope", "1", {634, 354, 12, 12}},
    {"use", "Lights", {560, 385, 160, 50}},
    {"prompt", "{ odd {use} {nothing} text}{", {480, 555, 320, 50}},
};

TEST_EACH(each_field_changes_only_its_own_region, G_N_ELEMENTS(field_regions)) {
    g_auto(CanvasFixture) fixture = canvas_fixture_create(WIDTH, HEIGHT);
    const WorldState state = create_state();
    ng_image before = render_hud(&fixture.theme, &state);
    ng_image after =
        render_hud_with(&fixture.theme, field_regions[_i].field, field_regions[_i].value);
    Rect changed = find_difference_bounds(&before, &after);
    Rect inside = rect_intersect(changed, field_regions[_i].region);
    ck_assert_msg(changed.width > 0 && inside.width == changed.width &&
                      inside.height == changed.height,
                  "%s changed %dx%d pixels at (%d, %d)", field_regions[_i].field, changed.width,
                  changed.height, changed.x, changed.y);
}

static const struct {
    const char *field, *value, *text;
    UiColor color;
    Rect region;
    int size; /* 0 for a label's default */
} labels[] = {
    {"cores", "2", "CORES 2/3  ·  0:00", COLOR_TEXT, OBJECTIVE_REGION, 0},
    {"elapsed", "61", "CORES 0/3  ·  1:01", COLOR_TEXT, OBJECTIVE_REGION, 0},
    {"exit_open", "true", "REACH THE EXIT  ·  0:00", COLOR_ACCENT, OBJECTIVE_REGION, 0},
    {"goal_distance", "11.6", "12 m", COLOR_INFO, COMPASS_REGION, 0},
    {"darts", "0", "0 DARTS", COLOR_MUTED, DARTS_REGION, 0},
    {"darts", "1", "1 DART", COLOR_TEXT, DARTS_REGION, 0},
    {"darts", "12", "12 DARTS", COLOR_TEXT, DARTS_REGION, 0},
    {"health", "1", "HEALTH", COLOR_TEXT, HEALTH_REGION, 0},
    {"health", "0.1", "HEALTH", COLOR_DANGER, HEALTH_REGION, 0},
    {"battery", "1", "BATTERY", COLOR_ACCENT, BATTERY_REGION, 0},
    {"battery", "0.1", "BATTERY", COLOR_WARNING, BATTERY_REGION, 0},
    {"lit", "0.1", "IN SHADOW", COLOR_INFO, LIGHT_REGION, 0},
    {"lit", "0.4", "DIMLY LIT", COLOR_TEXT, LIGHT_REGION, 0},
    {"lit", "0.8", "IN THE LIGHT", COLOR_WARNING, LIGHT_REGION, 0},
    {"alert", "suspicious", "SUSPICIOUS", COLOR_WARNING, ALERT_REGION, FONT_SIZE_BODY},
    {"alert", "search", "SEARCHING", COLOR_WARNING, ALERT_REGION, FONT_SIZE_BODY},
    {"alert", "chase", "SPOTTED", COLOR_DANGER, ALERT_REGION, FONT_SIZE_BODY},
    {"terminal", "true", "•  Gate", COLOR_TEXT, COMPASS_REGION, FONT_SIZE_LARGE},
};

TEST_EACH(each_label_has_the_text_and_color_of_its_value, G_N_ELEMENTS(labels)) {
    g_auto(CanvasFixture) fixture = canvas_fixture_create(WIDTH, HEIGHT);
    WorldState state = create_state();
    state.camera = "Gate";
    set_field(&state, labels[_i].field, labels[_i].value);
    ng_image image = render_hud(&fixture.theme, &state);
    TextStyle style =
        hud_get_label_style(&(HudContext){.theme = &fixture.theme}, labels[_i].color, ALIGN_LEFT);
    style.size = labels[_i].size ? labels[_i].size : style.size;
    ck_assert_msg(contains_text(&image, labels[_i].region, &style, labels[_i].text),
                  "%s = %s does not show \"%s\"", labels[_i].field, labels[_i].value,
                  labels[_i].text);
}

TEST_EACH(a_gauge_fills_from_the_left_in_proportion, 2) {
    g_auto(CanvasFixture) fixture = canvas_fixture_create(WIDTH, HEIGHT);
    const char *field = _i ? "battery" : "health";
    const UiColor color = _i ? COLOR_ACCENT : COLOR_TEXT;
    ng_image full = render_hud_with(&fixture.theme, field, "1");
    ng_image partial = render_hud_with(&fixture.theme, field, "0.6");
    const Rect bar = {100, _i ? 678 : 656, 150, 22};
    const Rect left_half = {bar.x, bar.y, bar.width / 2, bar.height};
    ck_assert_double_eq_tol(
        (double)count_pixels(&partial, bar, color) / count_pixels(&full, bar, color), 0.6, 0.02);
    ck_assert_int_eq(count_pixels(&partial, left_half, color),
                     count_pixels(&full, left_half, color));
}

TEST_EACH(a_positive_bearing_points_to_the_right, 2) {
    g_auto(CanvasFixture) fixture = canvas_fixture_create(WIDTH, HEIGHT);
    const int sign = _i ? 1 : -1;
    WorldState state = create_state();
    state.goal_bearing = sign * NG_PI / 4;
    state.threat_bearing = sign * NG_PI / 2;
    state.hurt_bearing = -sign * NG_PI / 2;
    state.hurt = 1;
    ng_image image = render_hud(&fixture.theme, &state);
    /* The compass spans 180 degrees in 300 pixels; the arcs have radii of 96 and 122. */
    ck_assert_uint_eq(ng_image_row(&image, 30)[WIDTH / 2 + sign * 75], COLOR_INFO);
    ck_assert_uint_eq(ng_image_row(&image, HEIGHT / 2)[WIDTH / 2 + sign * 96], COLOR_TEXT);
    ck_assert_uint_eq(ng_image_row(&image, HEIGHT / 2)[WIDTH / 2 - sign * 122], COLOR_DANGER);
}

TEST(the_hud_is_hidden_once_the_game_is_over) {
    g_auto(CanvasFixture) fixture = canvas_fixture_create(320, 180);
    ng_image image = render_hud_with(&fixture.theme, "outcome", "won");
    ck_assert_double_eq(test_image_get_mean(&image), 0);
}

TEST(help_shrinks_to_give_each_binding_its_own_position) {
    constexpr int BINDING_COUNT = 120;
    g_auto(CanvasFixture) fixture = canvas_fixture_create(640, 360);
    char descriptions[BINDING_COUNT][16];
    KeyHint bindings[BINDING_COUNT];
    const KeyHints help_keys = {.hints = bindings, .count = BINDING_COUNT};
    for (int i = 0; i < BINDING_COUNT; i++) {
        g_snprintf(descriptions[i], sizeof descriptions[i], "Look %d", i);
        bindings[i] = (KeyHint){.key = "Ctrl+1", .help = descriptions[i]};
    }
    Canvas before = create_canvas(&fixture.theme);
    help_draw_overlay(&before, &fixture.theme, &help_keys);

    /* Digits have one width, so each change repaints one glyph and moves nothing. */
    Rect previous = {};
    for (int i = 0; i < BINDING_COUNT; i += 7) {
        Canvas after = create_canvas(&fixture.theme);
        bindings[i].key = "Ctrl+8";
        help_draw_overlay(&after, &fixture.theme, &help_keys);
        bindings[i].key = "Ctrl+1";
        Rect glyph = find_difference_bounds(&before.image, &after.image);
        bool follows =
            glyph.x > previous.x + previous.width || glyph.y >= previous.y + previous.height;
        ck_assert_msg(glyph.height >= 4 && glyph.height <= 12 && follows,
                      "binding %d is %dx%d pixels at (%d, %d)", i, glyph.width, glyph.height,
                      glyph.x, glyph.y);
        previous = glyph;
    }
}

TEST(toasts_replace_by_topic_evict_the_oldest_and_expire) {
    ToastQueue queue = {};
    toast_queue_push(&queue, "Grain: on");
    toast_queue_push(&queue, "Grain: off");
    ck_assert_int_eq(queue.count, 1);
    ck_assert_str_eq(queue.items[0].text, "Grain: off");
    for (char name[] = "a"; name[0] < 'a' + TOAST_MAX_COUNT; name[0]++)
        toast_queue_push(&queue, name);
    ck_assert_int_eq(queue.count, TOAST_MAX_COUNT);
    ck_assert_str_eq(queue.items[0].text, "a");
    toast_queue_advance(&queue, 1);
    ck_assert_int_eq(queue.count, TOAST_MAX_COUNT);
    toast_queue_advance(&queue, 2);
    ck_assert_int_eq(queue.count, 0);
}
