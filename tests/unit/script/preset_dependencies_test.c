/* A saved preset is self-contained, and inherits from the scripts that it was saved from. */
#include "effect_stack/edits.h"
#include "effect_stack/stack_presets.h"
#include "image/image_file.h"
#include "support/session_fixture.h"

#define PRESET_DIRECTORY ".config/nightglass/presets/"
#define CAPTURE "nightglass capture --input photo.png "

static void edit_number(Session *session, const char *pass_name, const char *param, double number) {
    Stack *stack = session_get_stack(session);
    Pass *pass = stack_find_pass(stack, pass_name);
    ASSERT_OK(stack_edit_value(stack, pass, ng_effect_find_param(pass_get_effect(pass), param),
                               (ng_value){.v = {number}}, &error));
}

static void reload_script(Session *session, const char *script) {
    scratch_write_file("look.lua", script);
    ck_assert_msg(session_reload(session), "%s", session->notifications.error);
}

static void assert_capture_equals(const char *options, const ng_image *expected) {
    shell_run_checked(CAPTURE "%s --out actual.png", options);
    g_auto(ng_image) actual = {};
    ASSERT_OK(image_load(scratch_get_path("actual.png"), &actual, &error));
    ck_assert_msg(test_image_is_equal(expected, &actual), "the frame differs with: %s", options);
}

TEST_EACH(a_large_preset_loads_with_or_without_its_script, 2) {
    const int pass_counts[] = {130, 256};
    g_autofree char *script = g_strdup_printf(
        "for i = 1, %d do fx.add('sepia', { amount = i / 9999 }) end", pass_counts[_i]);
    Session *session = fixture_open_with_script(script, nullptr);
    ng_image expected = fixture_draw_frame(session);
    ASSERT_OK(session_save_preset(session, "mine", false, &error));
    ck_assert_int_eq(stack_count_passes(session_get_stack(session)), pass_counts[_i]);
    assert_capture_equals("--script look.lua --preset mine", &expected);
    assert_capture_equals("--preset mine", &expected);
}

TEST(a_preset_embeds_its_lut_texture_and_effect) {
    scratch_write_file("luts/warm.cube", "LUT_1D_SIZE 2\n0.2 0 0\n1 0.7 0.5\n");
    scratch_write_file("helpers.lua", "return { center = sl.vec2(0.5, 0.5) - sl.time * 0 }");
    fixture_open_with_script("", nullptr);
    shell_run_checked("cp photo.png luts/texture.png");
    Session *session = fixture_open_with_script(
        "local center = require('helpers').center\n"
        "fx.define('odd \"name\"', {\n"
        "  params = { ['end'] = { default = 0.3 }, tint = { type = 'color', default = '#80a0c1' "
        "},\n"
        "    mode = { type = 'choice', choices = { 'a', 'b' }, default = 'b' },\n"
        "    on = { type = 'boolean', default = true },\n"
        "    map = { type = 'file', default = 'luts/texture.png' } },\n"
        "  shader = function(uv, p)\n"
        "    local c = sl.scene(uv + sl.noise(uv * 9) * 0.05).bgr * p.tint\n"
        "    for i = 1, 3 do c = c + -sl.length(uv - center) ^ 2 * p['end'] / i end\n"
        "    c = sl.select(sl.eq(p.mode, 'b'), c + sl.texture(p.map, uv.yx).rgb / 3, 1 - c)\n"
        "    return sl.min(sl.select(p.on, c, c * 0), math.huge)\n"
        "  end })\n"
        "fx.add('odd \"name\"') fx.add('lut', { file = 'luts/warm.cube' })",
        nullptr);
    ng_image expected = fixture_draw_frame(session);
    shell_run_checked("rm -r luts");
    ASSERT_OK(session_save_preset(session, "mine", false, &error));
    shell_run_checked("rm look.lua helpers.lua && mkdir other && mv " PRESET_DIRECTORY
                      "mine.lua other");
    assert_capture_equals("--preset other/mine.lua", &expected);

    /* A preset saved from another one embeds the same files and effects. */
    Session *second = fixture_open_session(
        (SessionOptions){.mode = SESSION_PLAY, .preset = scratch_get_path("other/mine.lua")});
    ASSERT_OK(session_save_preset(second, "copy", false, &error));
    shell_run_checked("rm -r other");
    assert_capture_equals("--preset copy", &expected);
}

TEST(a_presets_effect_is_not_replaced_by_another_scripts_effect_of_that_name) {
    const char *format = "fx.define('flat', { shader = function() return sl.vec3(%d, 0, 1) end })"
                         "fx.add('flat')";
    g_autofree char *magenta = g_strdup_printf(format, 1);
    g_autofree char *blue = g_strdup_printf(format, 0);
    Session *session = fixture_open_with_script(magenta, nullptr);
    ng_image saved = fixture_draw_frame(session);
    ASSERT_OK(session_save_preset(session, "mine", false, &error));
    scratch_write_file("other.lua", blue);
    assert_capture_equals("--script other.lua --preset mine", &saved);

    reload_script(session, blue);
    ck_assert_str_eq(stack_get_current_preset(session_get_stack(session)), "mine");
    ck_assert_uint_eq(fixture_draw_frame(session).pixels[0], 0xff0000ff);
}

TEST(a_saved_preset_inherits_a_script_change) {
    Session *session =
        fixture_open_with_script("fx.add('vignette', { amount = 0.5, inner = 0.1 })", nullptr);
    edit_number(session, "vignette", "inner", 0.2);
    ASSERT_OK(session_save_preset(session, "mine", false, &error));
    reload_script(session, "fx.add('vignette', { amount = 0.9, inner = 0.1 })");
    ck_assert_str_eq(stack_get_current_preset(session_get_stack(session)), "mine");
    ck_assert(fixture_get_value(session, "vignette", "amount") == 0.9);
    ck_assert(fixture_get_value(session, "vignette", "inner") == 0.2);
    ng_image expected = fixture_draw_frame(session);
    assert_capture_equals("--script look.lua --preset mine", &expected);
    shell_run_checked(
        "grep -q '^  { \"vignette\".*amount = 0.5, inner = 0.2, outer' " PRESET_DIRECTORY
        "mine.lua");

    reload_script(session, "fx.add('vignette', { amount = 0.9, inner = 0.3 })");
    ck_assert(fixture_get_value(session, "vignette", "inner") == 0.3);
    reload_script(session, "fx.add('vignette', { amount = 0.9, inner = 0.3, enabled = false })");
    ck_assert(fixture_get_value(session, "vignette", "inner") == 0.3);
    ck_assert(fixture_get_value(session, "vignette", "enabled") == 0);
}

TEST(an_edit_of_the_preset_file_overrides_the_script) {
    Session *session = fixture_open_with_script("fx.add('vignette', { amount = 0.5 })", nullptr);
    ASSERT_OK(session_save_preset(session, "mine", false, &error));
    shell_run_checked("sed -i '0,/amount = 0.5/s//amount = 0.25/' " PRESET_DIRECTORY "mine.lua");
    ck_assert(session_reload(session));
    ck_assert(fixture_get_value(session, "vignette", "amount") == 0.25);
}

TEST(another_scripts_pass_of_the_same_name_changes_no_saved_value) {
    Session *session = fixture_open_with_script("fx.add('film_grain', { amount = 0.5 })", nullptr);
    ng_image expected = fixture_draw_frame(session);
    ASSERT_OK(session_save_preset(session, "mine", false, &error));
    assert_capture_equals("--preset mine", &expected);
}

TEST(saving_moves_the_edits_into_the_preset) {
    Session *session = fixture_open_with_script("fx.add('vignette', { amount = 0.5 })", nullptr);
    edit_number(session, "vignette", "amount", 0.75);
    ASSERT_OK(session_save_preset(session, "mine", false, &error));
    ck_assert(!stack_is_edited(session_get_stack(session)));
    ck_assert(fixture_get_value(session, "vignette", "amount") == 0.75);
    ASSERT_OK(stack_choose_preset(session_get_stack(session), nullptr, &error));
    ck_assert(fixture_get_value(session, "vignette", "amount") == 0.5);
}

TEST_EACH(the_users_init_script_can_use_a_saved_preset, 2) {
    scratch_write_file(_i ? PRESET_DIRECTORY "my look.lua" : PRESET_DIRECTORY "collection.lua",
                       "fx.preset('my look', { { 'sepia' } })");
    scratch_write_file(".config/nightglass/init.lua", "fx.use('my look')");
    Session *session = fixture_open_with_script("", nullptr);
    ck_assert_str_eq(stack_get_current_preset(session_get_stack(session)), "my look");
    ck_assert_str_eq(fixture_list_pass_names(session), "sepia ");
}

TEST(capture_finds_the_saved_preset_that_a_script_uses) {
    scratch_write_file(PRESET_DIRECTORY "my look.lua", "fx.preset('my look', { { 'sepia' } })");
    ng_image expected = fixture_draw_frame(fixture_open_with_script("fx.add('sepia')", nullptr));
    assert_capture_equals("-e \"fx.use('my look')\"", &expected);
    assert_capture_equals("-e \"fx.add_preset('my look')\"", &expected);
}

TEST(an_invalid_preset_fails_a_reload_only_while_it_is_in_use) {
    scratch_write_file(PRESET_DIRECTORY "used.lua", "fx.preset('used', { { 'sepia' } })");
    scratch_write_file(PRESET_DIRECTORY "unused.lua", "fx.preset('unused', {})");
    Session *session = fixture_open_with_script("", nullptr);
    ASSERT_OK(stack_choose_preset(session_get_stack(session), "used", &error));
    scratch_write_file(PRESET_DIRECTORY "unused.lua", "fx.preset(");
    reload_script(session, "fx.add('invert')");
    ASSERT_MATCHES(fixture_get_last_toast(session), "*unused.lua:1: *was skipped");
    ck_assert_str_eq(fixture_list_pass_names(session), "invert sepia ");

    scratch_write_file(PRESET_DIRECTORY "used.lua", "fx.preset(");
    ck_assert(!session_reload(session));
    ck_assert_str_eq(fixture_list_pass_names(session), "invert sepia ");
}
