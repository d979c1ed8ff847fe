/* The calm setting, which reduces flashes and flicker. */
#include "support/session_fixture.h"
#include "world/world.h"

static double get_amount_scale(const Session *session, const char *name) {
    const Pass *pass = stack_find_pass(session_get_stack(session), name);
    return pass_get_scale(pass, ng_effect_find_param(pass_get_effect(pass), "amount"));
}

TEST_EACH(calm_attenuates_damage_effects, 2) {
    bool is_calm = _i;
    SessionOptions options = {
        .mode = SESSION_TEST, .level = "tests/frames/mapping_level.lua", .width = 16, .height = 9};
    g_autoptr(Session) session = session_open(&options, nullptr);
    ck_assert_ptr_nonnull(session);
    session_set_comfort(session, 1, is_calm);
    session->input.stick_forward = 1;
    while (session_get_world(session)->player.hurt == 0 &&
           session->simulation.clock.elapsed_seconds < 20)
        fixture_run_ticks(session, 1);
    double glitch = get_amount_scale(session, "glitch");
    double shockwave = get_amount_scale(session, "shockwave");
    ck_assert(is_calm ? glitch == 0 && shockwave > 0 && shockwave < 0.3
                      : glitch > 0.9 && shockwave > 0.9);
}

TEST_EACH(calm_suppresses_lamp_flicker, 2) {
    bool is_calm = _i;
    Session *session = fixture_open_with_script(
        "", fixture_write_level("things = { { 'lamp', at = { 5, 2 }, flicker = 1 } },"));
    session_set_comfort(session, 1, is_calm);
    double min_mean = 255;
    double max_mean = 0;
    for (int i = 0; i < 20; i++) {
        fixture_run_ticks(session, 5);
        ng_image frame = fixture_draw_frame(session);
        double mean = test_image_get_mean(&frame);
        min_mean = MIN(min_mean, mean);
        max_mean = MAX(max_mean, mean);
    }
    ck_assert_double_gt(max_mean, 10);
    ck_assert_int_eq(min_mean > 0.85 * max_mean, is_calm);
}
