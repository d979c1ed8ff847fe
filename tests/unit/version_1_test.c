/* Files as release 1.0.0 stored them. They are never regenerated. */
#include "effect_stack/stack_presets.h"
#include "save/profile.h"
#include "script/level_file.h"
#include "support/session_fixture.h"
#include "world/replay.h"
#include "world/world.h"

#define SAMPLES "tests/samples/v1/"

static const char *const replay_levels[] = {"dock", "labs", "reactor"};

TEST_EACH(a_winning_replay_still_wins, G_N_ELEMENTS(replay_levels)) {
    g_autofree char *path = g_strdup_printf(SAMPLES "%s-win.ngr", replay_levels[_i]);
    Session *session = fixture_open_session((SessionOptions){.mode = SESSION_TEST, .replay = path});
    ck_assert_str_eq(session_get_level_name(session), replay_levels[_i]);
    fixture_run_ticks(session, simulation_get_replay_length(&session->simulation));
    ck_assert(simulation_has_replay_ended(&session->simulation));
    ck_assert_int_eq(session_get_world(session)->outcome, OUTCOME_WON);
}

TEST(preset_loads_every_pass_and_value) {
    ScriptSource no_passes = {"", true};
    Session *session = fixture_open_session(
        (SessionOptions){.scripts = &no_passes, .script_count = 1, .preset = SAMPLES "preset.lua"});
    ck_assert_str_eq(stack_get_current_preset(session_get_stack(session)), "faded");
    ck_assert_str_eq(fixture_list_pass_names(session),
                     "bloom blur color_grade sepia wiggle vignette film_grain ");
    ck_assert(fixture_get_value(session, "bloom", "core") == 0.4);
    ck_assert(fixture_get_value(session, "color_grade", "lift") == 0.06);
    ck_assert(fixture_get_value(session, "wiggle", "speed") == 23);
    ck_assert(fixture_get_value(session, "film_grain", "rate") == 18);
}

TEST(preset_values_override_script_values) {
    Session *session = fixture_open_session((SessionOptions){.preset = SAMPLES "preset.lua"});
    ck_assert(fixture_get_value(session, "film_grain", "amount") == 0.2);
}

TEST(level_loads_every_thing) {
    g_autoptr(Level) level = nullptr;
    ASSERT_OK(level = level_file_load(SAMPLES "level.lua", nullptr, &error));
    ck_assert_int_eq(level->column_count, 14);
    ck_assert_int_eq(level->row_count, 5);
    ck_assert_int_eq(level_count_cores(level), 1);
    ck_assert_int_eq(level->lamps.count, 2);
    ck_assert_int_eq(level->doors.count, 1);
    ck_assert_int_eq(level->devices.count, 1);
    ck_assert_int_eq(level->patrols.count, 1);
    ck_assert_int_eq(level->prompts.count, 1);
    ck_assert_str_eq(level->signs.items[0].text, "VAULT");
    ck_assert(level->has_exit);
    shell_run_checked("nightglass capture --level $ROOT/" SAMPLES
                      "level.lua --size 64x36 --out a.png");
}

TEST(profile_preserves_settings_and_wins_across_a_save) {
    shell_run_checked("cp $ROOT/" SAMPLES "profile.ini .");
    for (int run = 0; run < 2; run++) {
        g_autofree char *notice = nullptr;
        g_autoptr(Profile) profile = profile_load(scratch_get_path("profile.ini"), &notice);
        ck_assert_ptr_null(notice);
        ck_assert(profile_get_settings(profile)->volume == 0.8);
        ck_assert(profile_get_settings(profile)->calm == (run == 1));
        ck_assert_int_eq(profile_get_record(profile, "dock").best_ticks, 11405);
        ck_assert_int_eq(profile_get_record(profile, "mine/w.lua").best_ticks, 180);
        ck_assert(profile_get_record(profile, "dock").won &&
                  !profile_get_record(profile, "labs").won);
        profile_get_settings(profile)->calm = true;
        ASSERT_OK(profile_save(profile, &error));
    }
}
