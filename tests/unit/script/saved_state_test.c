/* The chosen preset and panel edits, from one run to the next. */
#include "effect_stack/edits.h"
#include "effect_stack/stack_presets.h"
#include "session/dropped_file.h"
#include "support/session_fixture.h"

#define SCRIPT                                                                                     \
    "fx.add('blur') fx.add('vignette', { amount = 0.5 }) fx.preset_slot() fx.add('film_grain')"    \
    "key.bind('K', fx.get('blur'))"

static Session *start_with(const char *script_name, const char *preset) {
    ScriptSource source = {scratch_get_path(script_name), false};
    return fixture_open_session((SessionOptions){.mode = SESSION_PLAY,
                                                 .scripts = &source,
                                                 .script_count = 1,
                                                 .preset = preset,
                                                 .persists_user_state = true});
}

static Session *start_first(void) {
    scratch_write_file("look.lua", SCRIPT);
    return start_with("look.lua", nullptr);
}

static Session *restart(Session *session) {
    ASSERT_OK(state_saver_save(&session->state_saver, &error));
    return start_with("look.lua", nullptr);
}

static void edit_mix(Session *session, const char *name, double mix) {
    stack_edit_mix(session_get_stack(session), stack_find_pass(session_get_stack(session), name),
                   mix);
}

static void edit_at_random(Stack *stack, GRand *random) {
    const ng_pipeline *pipeline = stack_get_pipeline(stack);
    int pass_count = stack_count_passes(stack);
    Pass *pass =
        pass_count ? stack_get_pass(stack, g_rand_int_range(random, 0, pass_count)) : nullptr;
    int effect = g_rand_int_range(random, 0, ng_pipeline_effect_count(pipeline));
    switch (pass ? g_rand_int_range(random, 0, 7) : 0) {
    case 0:
        ASSERT_OK(stack_edit_add_pass(stack, ng_pipeline_effect(pipeline, effect)->name, &error));
        break;
    case 1:
        stack_edit_remove_pass(stack, pass);
        break;
    case 2:
        stack_edit_move_pass(stack, pass, g_rand_int_range(random, 0, pass_count));
        break;
    case 3:
        stack_edit_enabled(stack, pass, !pass_is_enabled(pass));
        break;
    case 4:
        stack_edit_exposure(stack, g_rand_double(random));
        break;
    default:
        stack_edit_mix(stack, pass, g_rand_double(random));
        for (int i = 0; i < pass_get_effect(pass)->param_count; i++) {
            ng_value value = pass_get_value(pass, i);
            value.v[0] += g_rand_double(random);
            ASSERT_OK(stack_edit_value(stack, pass, i, value, &error));
        }
    }
}

TEST_EACH(random_edits_give_the_same_frame_after_a_restart, 24) {
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    Session *session = start_first();
    Stack *stack = session_get_stack(session);
    if (_i % 2)
        ASSERT_OK(stack_choose_preset(stack, stack_get_preset_name(stack, _i / 2), &error));
    for (int i = 0; i < 12; i++)
        edit_at_random(stack, random);
    Session *restarted = restart(session);
    ck_assert_str_eq(fixture_list_pass_names(restarted), fixture_list_pass_names(session));
    ck_assert(stack_get_exposure(session_get_stack(restarted)) == stack_get_exposure(stack));
    ng_image expected = fixture_draw_frame(session);
    ng_image actual = fixture_draw_frame(restarted);
    ck_assert(test_image_is_equal(&expected, &actual));
}

TEST(a_preset_chosen_by_key_returns_but_a_toggle_does_not) {
    Session *session = start_first();
    fixture_press_key(session, "]");
    fixture_press_key(session, "K");
    Session *restarted = restart(session);
    ck_assert_ptr_nonnull(stack_get_current_preset(session_get_stack(session)));
    ck_assert_pstr_eq(stack_get_current_preset(session_get_stack(restarted)),
                      stack_get_current_preset(session_get_stack(session)));
    fixture_press_key(restarted, "[");
    restarted = restart(restarted);
    ck_assert_ptr_null(stack_get_current_preset(session_get_stack(restarted)));
    ck_assert(fixture_get_value(restarted, "blur", "enabled") == 1);
}

TEST(the_preset_option_wins_for_one_run) {
    Session *session = start_first();
    ASSERT_OK(stack_choose_preset(session_get_stack(session), "noir", &error));
    ASSERT_OK(state_saver_save(&session->state_saver, &error));
    Session *second = start_with("look.lua", "vhs");
    ck_assert(session_reload(second));
    ck_assert_str_eq(stack_get_current_preset(session_get_stack(second)), "vhs");
    edit_mix(second, "blur", 0.5);
    ck_assert_str_eq(stack_get_current_preset(session_get_stack(restart(second))), "noir");
}

TEST(an_edit_of_the_script_wins_over_a_stored_edit) {
    Session *session = start_first();
    edit_mix(session, "blur", 0.5);
    edit_mix(session, "vignette", 0.5);
    scratch_write_file("look.lua", "fx.add('blur', { mix = 0.25 }) fx.add('vignette')");
    session = restart(session);
    ck_assert(fixture_get_value(session, "blur", "mix") == 0.25);
    ck_assert(fixture_get_value(session, "vignette", "mix") == 0.5);
    ck_assert_str_eq(fixture_get_last_toast(session), "Panel edits: restored");
}

TEST(edits_belong_to_their_script) {
    Session *session = start_first();
    ASSERT_OK(stack_edit_add_pass(session_get_stack(session), "invert", &error));
    ASSERT_OK(state_saver_save(&session->state_saver, &error));
    scratch_write_file("other.lua", "fx.add('blur')");
    ck_assert_str_eq(fixture_list_pass_names(start_with("other.lua", nullptr)), "blur ");
}

TEST(two_instances_keep_each_others_edits) {
    Session *first = start_first();
    Session *second = start_with("look.lua", nullptr);
    Session *idle = start_with("look.lua", nullptr);
    edit_mix(first, "blur", 0.5);
    ASSERT_OK(stack_choose_preset(session_get_stack(first), "vhs", &error));
    ASSERT_OK(state_saver_save(&first->state_saver, &error));
    stack_edit_enabled(session_get_stack(second),
                       stack_find_pass(session_get_stack(second), "blur"), false);
    edit_mix(second, "vignette", 0.25);
    ASSERT_OK(state_saver_save(&second->state_saver, &error));
    Session *third = restart(idle);
    ck_assert_str_eq(stack_get_current_preset(session_get_stack(third)), "vhs");
    ck_assert(fixture_get_value(third, "blur", "mix") == 0.5);
    ck_assert(fixture_get_value(third, "blur", "enabled") == 0);
    ck_assert(fixture_get_value(third, "vignette", "mix") == 0.25);
}

TEST(a_missing_file_costs_only_its_own_edit_until_it_returns) {
    Session *session = start_first();
    edit_mix(session, "blur", 0.5);
    const char *lut = scratch_write_file("a.cube", "LUT_1D_SIZE 2\n0 0 0\n1 1 0\n");
    ASSERT_OK(session_use_file(session, lut, &error));
    shell_run_checked("mv a.cube b.cube");
    session = restart(session);
    ck_assert(fixture_get_value(session, "blur", "mix") == 0.5);
    edit_mix(session, "blur", 0.75);
    shell_run_checked("mv b.cube a.cube");
    session = restart(session);
    const Pass *pass = stack_find_pass(session_get_stack(session), "lut");
    ck_assert_pstr_eq(pass_get_file_path(pass, ng_effect_find_param(pass_get_effect(pass), "file")),
                      lut);
}

TEST(a_damaged_file_is_reported_and_kept) {
    Session *session = start_first();
    edit_mix(session, "blur", 0.5);
    ASSERT_OK(state_saver_save(&session->state_saver, &error));
    shell_run_checked("truncate -s -9 .config/nightglass/state/*.txt");
    session = start_with("look.lua", nullptr);
    ASSERT_MATCHES(fixture_get_last_toast(session), "*.txt: the file is damaged*");
    shell_run_checked("test -s .config/nightglass/state/*.damaged");
}

TEST(discarding_restores_the_scripts_stack_and_keeps_the_preset) {
    Session *session = start_first();
    Stack *stack = session_get_stack(session);
    ASSERT_OK(stack_choose_preset(stack, "noir", &error));
    const char *names = fixture_list_pass_names(session);
    stack_edit_remove_pass(stack, stack_find_pass(stack, "blur"));
    ASSERT_OK(stack_edit_add_pass(stack, "invert", &error));
    session = restart(session);
    stack_request_discard(session_get_stack(session), true);
    ck_assert(session_reload(session));
    ck_assert_str_eq(fixture_list_pass_names(session), names);
    ck_assert(!stack_is_edited(session_get_stack(restart(session))));
}
