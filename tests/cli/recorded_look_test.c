/* A replay shows the look that it was recorded with. */
#include "effect_stack/stack_presets.h"
#include "script/script_bundle.h"
#include "session/dropped_file.h"
#include "support/session_fixture.h"
#include "world/replay.h"

#define CONFIG ".config/nightglass/"
#define CAPTURE "nightglass capture --replay run.ngr --size 48x32 --no-hud --out - "

constexpr int TICK_COUNT = 60;

static Session *start_recording(SessionOptions options) {
    options.mode = SESSION_PLAY;
    options.level = fixture_write_level("ambient = { 0.5, 0.5, 0.5 },");
    options.record = scratch_get_path("run.ngr");
    options.no_hud = true;
    options.persists_user_state = true;
    return fixture_open_session(options);
}

/* Ends the recording, and returns the checksum of its last frame. */
static const char *finish_recording(Session *session) {
    fixture_run_ticks(session, TICK_COUNT);
    ng_image frame = fixture_draw_frame(session);
    fixture_run_ticks(session, 1);
    ASSERT_OK(recorder_finish(&session->recorder, &error));
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_MD5);
    for (int y = 0; y < frame.height; y++)
        g_checksum_update(checksum, (void *)ng_image_row(&frame, y), frame.width * 4);
    g_autofree char *line = g_strconcat(g_checksum_get_string(checksum), "  -\n", nullptr);
    return g_intern_string(line);
}

static const char *capture_last_frame(const char *options) {
    return shell_run_checked(CAPTURE "%s | tail -c $((48 * 32 * 4)) | md5sum", options);
}

TEST_EACH(a_saved_preset_that_was_picked_shows_on_another_machine, 2) {
    scratch_write_file(CONFIG "presets/a.lua", "fx.preset('private', { { 'sepia' } })");
    scratch_write_file(CONFIG "presets/b.lua", "fx.preset('mine', { { 'lut', file = 'b.cube' } })");
    scratch_write_file(CONFIG "presets/b.cube", "LUT_1D_SIZE 2\n1 0 0\n0 1 1\n");
    Session *session = start_recording((SessionOptions){});
    fixture_run_ticks(session, 5);
    if (_i)
        fixture_press_key(session, "[");
    else
        ASSERT_OK(stack_choose_preset(session_get_stack(session), "mine", &error));
    ck_assert_str_eq(stack_get_current_preset(session_get_stack(session)), "mine");
    const char *expected = finish_recording(session);
    shell_run_checked("rm -r .config && ! grep -q private run.ngr");
    ck_assert_str_eq(capture_last_frame(""), expected);
    ck_assert_str_ne(capture_last_frame("--preset noir"), expected);
    ck_assert_str_ne(capture_last_frame("-e 'require \"init\"'"), expected);
}

TEST(the_users_scripts_and_their_hotkeys_show_on_another_machine) {
    scratch_write_file(CONFIG "init.lua", "key.bind('K', fx.add('invert', { enabled = false }))");
    scratch_write_file("look/main.lua", "require 'init' require 'parts.grade'");
    scratch_write_file("look/parts/grade.lua", "fx.add('lut', { file = '../a.cube' })");
    scratch_write_file("look/a.cube", "LUT_1D_SIZE 2\n0.5 0 0\n1 1 0.5\n");
    ScriptSource sources[] = {{scratch_get_path("look/main.lua"), false},
                              {"fx.add('sepia')", true}};
    Session *session = start_recording(
        (SessionOptions){.scripts = sources, .script_count = 2, .preset = "arcade crt"});
    fixture_run_ticks(session, 5);
    fixture_press_key(session, "K");
    const char *expected = finish_recording(session);
    shell_run_checked("rm -r .config look");
    ck_assert_str_eq(capture_last_frame(""), expected);
}

TEST(the_restored_preset_and_edits_are_recorded) {
    Session *first = start_recording((SessionOptions){});
    ASSERT_OK(stack_choose_preset(session_get_stack(first), "noir", &error));
    ASSERT_OK(session_use_file(first, scratch_write_file("a.cube", "LUT_1D_SIZE 2\n1 0 0\n0 1 1\n"),
                               &error));
    ASSERT_OK(state_saver_save(&first->state_saver, &error));
    Session *session = start_recording((SessionOptions){});
    ck_assert_ptr_nonnull(stack_find_pass(session_get_stack(session), "lut"));
    const char *expected = finish_recording(session);
    shell_run_checked("rm -r .config a.cube");
    ck_assert_str_eq(capture_last_frame(""), expected);
}

TEST(a_run_with_the_shipped_look_stores_no_path_of_the_user) {
    scratch_write_file(CONFIG "presets/a.lua", "fx.preset('unused', {})");
    finish_recording(start_recording((SessionOptions){}));
    shell_run_checked("! grep -q -e .config -e scripts/ run.ngr");
}

/* Writes a replay whose look is the GVariant text `look`, with SECRET replaced by a LUT's path. */
static void write_replay_with_look(const char *look) {
    g_autoptr(GString) text = g_string_new(look);
    g_string_replace(text, "SECRET",
                     scratch_write_file(".private/secret.cube", "LUT_1D_SIZE 2\n0 0 0\n1 1 1\n"),
                     0);
    g_string_replace(text, "PRIVATE", scratch_get_path(".private"), 0);
    g_autoptr(GVariant) variant = nullptr;
    ASSERT_OK(variant = g_variant_parse(G_VARIANT_TYPE(SCRIPT_BUNDLE_TYPE), text->str, nullptr,
                                        nullptr, &error));
    g_autoptr(GBytes) bytes = g_variant_get_data_as_bytes(variant);
    g_autoptr(Replay) replay = replay_create("dock", 1);
    ck_assert(replay_set_script_bundle(replay, bytes));
    ASSERT_OK(replay_save(replay, scratch_get_path("run.ngr"), &error));
}

TEST_EACH(a_replay_reads_no_file_that_it_does_not_carry, 5) {
    static const char *const looks[] = {
        "(b'/', [(1, b\"fx.add('lut', { file = 'SECRET' })\")], [], [], {})",
        "(b'/', [(2, b'PRIVATE/a.lua')], [],"
        " [(b'PRIVATE/a.lua', [0x72, 0x65, 0x71, 0x75, 0x69, 0x72, 0x65, 0x27, 0x62, 0x27])], {})",
        "(b'/', [(2, b'PRIVATE/b.lua')], [], [], {})",
        "(b'/', [(5, b'PRIVATE/b.lua')], [b'PRIVATE/b.lua'], [], {})",
        "(b'/', [], [], [], {'passes': <{'x': <{'added': <(b'lut', b'lut')>,"
        " 'values': <{'file': <(<('choice', b'neutral')>, <('file', b'SECRET')>, true)>}>}>}>})",
    };
    scratch_write_file(".private/b.lua", "fx.preset('b', {})");
    write_replay_with_look(looks[_i]);
    ShellResult result = shell_run(CAPTURE "--frames 1 > /dev/null");
    ck_assert_int_eq(result.status, 2);
    ASSERT_MATCHES(result.err, "*run.ngr*");
}
