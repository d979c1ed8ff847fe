/* Tests blending, shape coverage, clipping and text layout. */
#include "base/typeface.h"
#include "support/canvas_fixture.h"
#include "support/suite.h"

#include <math.h>

constexpr UiColor WHITE = 0xffffffff;

static bool is_within(Rect inner, Rect outer) {
    Rect intersection = rect_intersect(inner, outer);
    return intersection.width == inner.width && intersection.height == inner.height;
}

TEST(blending_is_within_one_level_and_exact_at_full_alpha) {
    g_auto(CanvasFixture) fixture = canvas_fixture_create(7, 1);
    const uint32_t *row = fixture.canvas.image.pixels;
    int error_count = 0;
    for (uint32_t alpha = 0; alpha < 256; alpha++) {
        canvas_fill_rect(&fixture.canvas, fixture.canvas.clip, 0xff20ff00);
        canvas_fill_rect(&fixture.canvas, fixture.canvas.clip, alpha << 24 | 0xf000ff);
        error_count += fabs((row[0] >> 16 & 0xff) - (0x20 + (0xf0 - 0x20) * alpha / 255.0)) > 1;
        error_count += row[0] != row[6] || row[0] >> 24 != 0xff;
    }
    ck_assert_int_eq(error_count, 0);
    ck_assert_uint_eq(row[0], 0xfff000ff);
}

TEST(shape_coverage_matches_the_analytic_area) {
    g_auto(CanvasFixture) fixture = canvas_fixture_create(100, 100);
    const Canvas *canvas = &fixture.canvas;
    canvas_fill_circle(canvas, (Point){50.3f, 49.8f}, 30, WHITE);
    ck_assert_double_eq_tol(canvas_fixture_measure_and_clear(&fixture).area, NG_PI * 900, 3);
    canvas_fill_rounded_rect(canvas, (Rect){5, 5, 80, 40}, 10, WHITE);
    ck_assert_double_eq_tol(canvas_fixture_measure_and_clear(&fixture).area,
                            3200 - (4 - NG_PI) * 100, 3);
    canvas_stroke_rounded_rect(canvas, (Rect){5, 5, 80, 40}, 10, 2, WHITE);
    ck_assert_double_eq_tol(canvas_fixture_measure_and_clear(&fixture).area, 2 * 160 + NG_PI * 36,
                            3);
    canvas_stroke_line(canvas, (Point){10, 10}, (Point){70, 90}, 4, WHITE);
    ck_assert_double_eq_tol(canvas_fixture_measure_and_clear(&fixture).area, 400 + NG_PI * 4, 3);
    canvas_fill_triangle(canvas, (Point){10, 10}, (Point){10, 70}, (Point){90, 30}, WHITE);
    ck_assert_double_eq_tol(canvas_fixture_measure_and_clear(&fixture).area, 2400, 3);
    canvas_stroke_arc(canvas, (Point){50, 50}, 40, 4, 0, (float)NG_PI / 2, WHITE);
    DrawnRegion arc = canvas_fixture_measure_and_clear(&fixture);
    ck_assert_double_eq_tol(arc.area, NG_PI * 80 + NG_PI * 4, 3);
    ck_assert(is_within(arc.bounds, (Rect){47, 7, 46, 46}));
}

TEST(drawing_stays_inside_the_clip_rectangle) {
    g_auto(CanvasFixture) fixture = canvas_fixture_create(61, 47);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    const float extreme_values[] = {NAN, INFINITY, -1e30f};
    int overflow_count = 0;
    int drawn_count = 0;
    for (int iteration = 0; iteration < 400; iteration++) {
        int n[10];
        for (size_t i = 0; i < G_N_ELEMENTS(n); i++)
            n[i] = g_rand_int_range(random, -20, 80);
        Canvas canvas = canvas_intersect_clip(&fixture.canvas, (Rect){n[0], n[1], n[2], n[3]});
        Rect rect = {n[4], n[5], n[6], n[7]};
        Point a = {iteration % 10 ? (float)n[4] : extreme_values[iteration % 3], n[5]};
        Point b = {n[6], n[7]};
        TextStyle style = {fixture.theme.font, n[8] / 3, WHITE, .shadow = true};
        canvas_fill_gradient(&canvas, rect, WHITE, COLOR_BORDER);
        canvas_fill_rounded_rect(&canvas, rect, n[8], WHITE);
        canvas_stroke_rounded_rect(&canvas, rect, n[8], n[9], WHITE);
        canvas_stroke_line(&canvas, a, b, n[8], WHITE);
        canvas_stroke_arc(&canvas, a, n[8], n[9], n[6], n[7] / 10.0f, WHITE);
        canvas_fill_triangle(&canvas, a, b, (Point){n[8], n[9]}, WHITE);
        text_draw_wrapped(&canvas, &style, rect, "Ågj W\xff");
        Rect bounds = canvas_fixture_measure_and_clear(&fixture).bounds;
        overflow_count += !is_within(bounds, canvas.clip);
        drawn_count += bounds.width > 0;
    }
    ck_assert_int_gt(drawn_count, 50);
    ck_assert_int_eq(overflow_count, 0);
}

static DrawnRegion measure_text(const CanvasFixture *fixture, int size, const char *text) {
    TextStyle style = {fixture->theme.font, size, .color = WHITE};
    text_draw_line(&fixture->canvas, &style, 8, 8, text);
    return canvas_fixture_measure_and_clear(fixture);
}

TEST(every_character_has_a_distinct_glyph) {
    g_auto(CanvasFixture) fixture = canvas_fixture_create(64, 64);
    g_autoptr(GString) characters = g_string_new(TYPEFACE_EXTRA_CHARACTERS);
    for (gunichar character = '!'; character < 0x100; character++)
        if (g_unichar_isgraph(character) && character != 0xa0)
            g_string_append_unichar(characters, character);
    uint64_t box = measure_text(&fixture, 30, "語").hash;
    ck_assert(measure_text(&fixture, 30, "\xc3").hash == box);
    g_autoptr(GHashTable) hashes =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, nullptr);
    for (const char *next = characters->str; *next; next = g_utf8_next_char(next)) {
        g_autofree char *character = g_utf8_substring(next, 0, 1);
        DrawnRegion region = measure_text(&fixture, 30, character);
        bool is_new = g_hash_table_add(hashes, g_memdup2(&region.hash, sizeof region.hash));
        ck_assert_msg(region.area > 5 && region.hash != box && is_new, "%s", character);
    }
}

TEST(capitals_align_to_the_pixel_grid_at_every_size) {
    g_auto(CanvasFixture) fixture = canvas_fixture_create(128, 128);
    for (int size = 9; size < 90; size++) {
        TextStyle style = {fixture.theme.font, size, .color = WHITE};
        Rect bounds = measure_text(&fixture, size, "H").bounds;
        ck_assert_int_eq(bounds.height, font_get_cap_height((FontVariant){.size = size}));
        ck_assert_int_eq(bounds.width, text_measure_width(&style, "H"));
        ck_assert_int_eq(text_measure_width(&style, "1:11"), text_measure_width(&style, "8:04"));
    }
}

TEST(text_is_wrapped_or_truncated_to_its_box) {
    g_auto(CanvasFixture) fixture = canvas_fixture_create(300, 200);
    TextStyle style = {fixture.theme.font, 16, WHITE, .align = ALIGN_RIGHT};
    int line = text_get_line_height(&style), width = text_measure_width(&style, "one two");
    ck_assert_int_eq(text_measure_wrapped_height(&style, width, "one two"), line);
    ck_assert_int_eq(text_measure_wrapped_height(&style, width - 1, "one two"), 2 * line);
    ck_assert_int_eq(text_measure_wrapped_height(&style, width, "a\n\nb"), 3 * line);
    ck_assert_int_eq(text_measure_wrapped_height(&style, 0, "abc"), 3 * line);

    const char *text = "a/path/with/no/spaces/in/it.lua:12: and then some words";
    Rect box = {20, 10, 120, 3 * line};
    ck_assert_int_eq(text_draw_wrapped(&fixture.canvas, &style, box, text), box.height);
    Rect wrapped = canvas_fixture_measure_and_clear(&fixture).bounds;
    ck_assert(is_within(wrapped, rect_inset(box, -1, 0)) && wrapped.height > 2 * line);
    text_draw_in_rect(&fixture.canvas, &style, box, text);
    Rect truncated = canvas_fixture_measure_and_clear(&fixture).bounds;
    ck_assert(is_within(truncated, rect_inset(box, -1, 0)) && truncated.height <= line);
    ck_assert_int_gt(truncated.width, box.width - style.size);
}
