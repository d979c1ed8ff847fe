/* Saving presets: round trips, file names, format versions and failures. */
#include "effect_stack/edits.h"
#include "effect_stack/stack_presets.h"
#include "image/image_file.h"
#include "session/dropped_file.h"
#include "support/session_fixture.h"

#define PRESET_DIRECTORY ".config/nightglass/presets/"

static double generate_fraction(uint64_t seed) {
    static uint64_t count;
    return ng_random_unit(seed, count++);
}

static int generate_index(uint64_t seed, int limit) {
    return (int)(generate_fraction(seed) * limit);
}

static void apply_random_edits(Stack *stack, Pass *pass, uint64_t seed) {
    const ng_effect *effect = pass_get_effect(pass);
    for (int i = 0; i < effect->param_count; i++) {
        const ng_param *param = &effect->params[i];
        bool is_ranged = param->max > param->min;
        ng_value value = ng_param_default(param);
        for (int k = 0; k < ng_type_components(param->type); k++)
            value.v[k] += is_ranged
                              ? (generate_fraction(seed) - 0.5) * (param->max - param->min) / 8
                              : generate_index(seed, 3);
        ASSERT_OK(stack_edit_value(stack, pass, i, value, &error));
        if (param->type == NG_FILE && generate_index(seed, 2))
            ASSERT_OK(stack_edit_file(
                stack, pass, i,
                scratch_get_path(param->takes_cube ? "it's \"a\".cube" : "photo.png"), &error));
    }
    /* A low mix, so that no pass hides the earlier ones. */
    stack_edit_mix(stack, pass, 0.1 + generate_fraction(seed) / 2);
    stack_edit_enabled(stack, pass, generate_index(seed, 8) > 0);
    stack_edit_move_pass(stack, pass, generate_index(seed, stack_count_passes(stack)));
}

constexpr int STACK_COUNT = 12;

/* Together, the stacks contain every effect three times. */
TEST_EACH(a_saved_preset_gives_the_same_frame_in_a_new_process, STACK_COUNT) {
    scratch_write_file("it's \"a\".cube", "LUT_1D_SIZE 2\n0.1 0 0\n1 0.8 1\n");
    Session *session =
        fixture_open_with_script("fx.add('blur') fx.add('blur', { sigma = 90 }) fx.preset_slot()"
                                 "fx.add('vignette').scale.amount = 0.5 fx.add('film_grain')",
                                 nullptr);
    Stack *stack = session_get_stack(session);
    ng_pipeline *pipeline = stack_get_pipeline(stack);
    if (_i % 2)
        ASSERT_OK(stack_use_preset(stack, stack_get_preset_name(stack, _i / 2), 0, &error));
    for (int i = _i % 4; i < ng_pipeline_effect_count(pipeline); i += 4)
        ASSERT_OK(stack_edit_add_pass(stack, ng_pipeline_effect(pipeline, i)->name, &error));
    stack_edit_remove_pass(stack, stack_get_pass(stack, generate_index(_i, 4)));
    for (int i = 0; i < 2 * stack_count_passes(stack); i++)
        apply_random_edits(
            stack, stack_get_pass(stack, generate_index(_i, stack_count_passes(stack))), _i);
    ng_image expected = fixture_draw_frame(session);
    const char *names = fixture_list_pass_names(session);

    ASSERT_OK(session_save_preset(session, "my look", false, &error));
    ck_assert_str_eq(fixture_list_pass_names(session), names);
    shell_run_checked(
        "nightglass capture --input photo.png --script look.lua --preset 'my look' --out a.png");
    g_auto(ng_image) actual = {};
    ASSERT_OK(image_load(scratch_get_path("a.png"), &actual, &error));
    ck_assert(test_image_is_equal(&expected, &actual));
}

TEST(preset_names_are_escaped_in_paths_and_in_lua) {
    static const char *const names[] = {
        "../../up", "\"); error('x') --", "..", "a\nb\\", "50% é]]", "x.lua", "\xff"};
    Session *session = fixture_open_with_script("fx.add('invert')", nullptr);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        ASSERT_OK(session_save_preset(session, names[i], false, &error));
    ck_assert_str_eq(
        shell_run_checked("find .config -type f | wc -l; ls " PRESET_DIRECTORY " -q | wc -l"),
        "7\n7\n");
    Stack *stack = session_get_stack(fixture_open_with_script("", nullptr));
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        ASSERT_OK(stack_use_preset(stack, names[i], 0, &error));
    ck_assert(!session_save_preset(session, "", false, nullptr));
}

TEST(saving_overwrites_only_when_requested) {
    Session *session = fixture_open_with_script("fx.add('invert')", nullptr);
    scratch_write_file(PRESET_DIRECTORY "mine.lua", "-- existing");
    ck_assert(!session_save_preset(session, "mine", false, nullptr));
    ck_assert(!session_save_preset(session, "goggles", false, nullptr));
    ck_assert_str_eq(shell_run_checked("cat " PRESET_DIRECTORY "*"), "-- existing");
    ASSERT_OK(session_save_preset(session, "mine", true, &error));
    ck_assert_str_eq(stack_get_current_preset(session_get_stack(session)), "mine");
}

TEST(version_1_opens_and_is_saved_again_as_version_2) {
    const char *text =
        "-- A Nightglass preset. Edit it freely.\n"
        "fx.preset(\"old\", {\n"
        "  version = 1,\n"
        "  ordered = true,\n"
        "  exposure = 1.5,\n"
        "  without = { \"sepia\" },\n"
        "  { \"vignette\", name = \"rim\", enabled = false, mix = 0.3, amount = 0.1, "
        "inner = 0.3,\n"
        "    outer = 0.8, color = { 0, 0, 0 } },\n"
        "})\n";
    scratch_write_file(PRESET_DIRECTORY "old.lua", text);
    Session *session = fixture_open_with_script("fx.add('sepia')", nullptr);
    ASSERT_OK(stack_use_preset(session_get_stack(session), "old", 0, &error));
    ck_assert_str_eq(fixture_list_pass_names(session), "rim ");
    ASSERT_OK(session_save_preset(session, "old", true, &error));
    ck_assert_str_eq(
        shell_run_checked("sed 's/version = 2/version = 1/' " PRESET_DIRECTORY "old.lua"), text);
    shell_run_checked("grep -q 'version = 2' " PRESET_DIRECTORY "old.lua");
}

TEST(a_saved_preset_that_fails_does_not_stop_the_game) {
    scratch_write_file(PRESET_DIRECTORY "gone.lua",
                       "fx.preset('gone', { { 'from_another_script' } })");
    scratch_write_file(PRESET_DIRECTORY "good.lua", "fx.preset('good', {})");
    Session *session = fixture_open_with_script("", nullptr);
    ASSERT_MATCHES(fixture_get_last_toast(session), "*gone.lua:1: unknown effect*was skipped");
    ck_assert(session_reload(session) && session_has_preset(session, "good"));
}

static const char *capture_hash(const char *options) {
    return shell_run_checked("nightglass capture --size 48x32 --out - %s | cksum", options);
}

static void edit_mix(Session *session, const char *pass, double mix) {
    stack_edit_mix(session_get_stack(session), stack_find_pass(session_get_stack(session), pass),
                   mix);
}

TEST(a_preset_saved_in_the_game_enables_no_dormant_pass_over_an_image) {
    Session *session = fixture_open_session(
        (SessionOptions){.mode = SESSION_PLAY, .level = fixture_write_level("")});
    edit_mix(session, "jammer", 0.5);
    edit_mix(session, "bloom", 0);
    edit_mix(session, "film_grain", 0);
    ASSERT_OK(session_save_preset(session, "mine", false, &error));
    ck_assert(fixture_get_value(session, "jammer", "enabled") == 1);
    ck_assert(fixture_get_value(session, "jammer", "mix") == 0.5);
    ck_assert_str_eq(shell_run_checked("grep -c '^  {' " PRESET_DIRECTORY "mine.lua"), "3\n");
    const char *expected = capture_hash("--input photo.png");
    ck_assert_str_eq(capture_hash("--input photo.png --preset mine"), expected);
    ck_assert_str_eq(capture_hash("--input photo.png --preset mine -e ''"), expected);
}

TEST(a_preset_saved_over_an_image_disables_no_game_pass) {
    Session *session = fixture_open_session((SessionOptions){.mode = SESSION_PLAY});
    edit_mix(session, "jammer", 0.5);
    ASSERT_OK(stack_edit_add_pass(session_get_stack(session), "sepia", &error));
    ASSERT_OK(session_save_preset(session, "mine", false, &error));
    Session *game =
        fixture_open_session((SessionOptions){.level = fixture_write_level(""), .preset = "mine"});
    ck_assert(fixture_get_value(game, "jammer", "enabled") == 1);
    ck_assert(fixture_get_value(game, "goggles.night_vision", "enabled") == 1);
    ck_assert(fixture_get_value(game, "sepia", "enabled") == 1);
}

TEST(a_user_added_pass_is_saved_once_across_reloads) {
    Session *session = fixture_open_with_script("fx.add('fog', { color = '#1c2529' })", nullptr);
    ASSERT_OK(stack_edit_add_pass(session_get_stack(session), "invert", &error));
    for (int iteration = 0; iteration < 2; iteration++) {
        ASSERT_OK(session_save_preset(session, "mine", true, &error));
        ck_assert(session_reload(session));
        ck_assert_str_eq(fixture_list_pass_names(session), "fog invert ");
    }
    shell_run_checked("grep -q '\"#1c2529\"' " PRESET_DIRECTORY "mine.lua");
    ASSERT_OK(stack_use_preset(session_get_stack(session), nullptr, 0, &error));
    ASSERT_OK(stack_edit_add_pass(session_get_stack(session), "invert", &error));
    ASSERT_OK(stack_use_preset(session_get_stack(session), "mine", 0, &error));
    ck_assert(session_reload(session));
    ck_assert_str_eq(fixture_list_pass_names(session), "fog invert ");
}

TEST(a_saved_preset_reports_a_missing_script) {
    scratch_write_file(PRESET_DIRECTORY "mine.lua", "fx.preset('mine', { { 'ripple' } })");
    shell_assert_error("nightglass capture --preset mine --out a.png", "needs --script");
    shell_assert_error("SDL_VIDEODRIVER=dummy nightglass --preset mine", "unknown effect 'ripple'");
    shell_run_checked("nightglass list --presets | grep -x mine");
}

TEST(a_preset_with_a_dropped_scripts_effect_reloads) {
    Session *session = fixture_open_with_script("", nullptr);
    const char *effect = "fx.define('red', { shader = function() return sl.vec3(1, 0, 0) end })";
    ASSERT_OK(session_use_file(session, scratch_write_file("red.lua", effect), &error));
    ASSERT_OK(stack_edit_add_pass(session_get_stack(session), "red", &error));
    ASSERT_OK(session_save_preset(session, "mine", false, &error));
    ck_assert_msg(session_reload(session), "%s", session->notifications.error);
    ck_assert_str_eq(fixture_list_pass_names(session), "red ");
}

TEST(a_failed_save_retains_user_added_passes) {
    Session *session = fixture_open_with_script("", nullptr);
    const char *lut_path = scratch_write_file("moved.cube", "LUT_1D_SIZE 2\n0 0 0\n1 1 1\n");
    ASSERT_OK(session_use_file(session, lut_path, &error));
    shell_run_checked("mkdir -p " PRESET_DIRECTORY "mine.lua");
    ck_assert(!session_save_preset(session, "mine", true, nullptr));
    ck_assert_str_eq(fixture_list_pass_names(session), "lut ");
}
