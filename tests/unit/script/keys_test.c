/* Key names, chord matching and the `key` bindings. */
#include "support/session_fixture.h"

TEST(names_ignore_case_and_round_trip) {
    static const char *const cases[][2] = {
        {"g", "G"},
        {"RETURN", "Enter"},
        {"escape", "Esc"},
        {"Left Shift", "Shift"},
        {"shift + ctrl + f5", "Ctrl+Shift+F5"},
        {"Ctrl++", "Ctrl+="},
        {"Keypad +", "KeypadPlus"},
        {"mouse_right", "MouseRight"},
        {"PadLB", "PadLeftShoulder"},
    };
    char name[KEY_CHORD_NAME_SIZE];
    KeyChord chord;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        ASSERT_OK(key_chord_parse(cases[i][0], &chord, &error));
        ck_assert_str_eq(key_chord_format(chord, name), cases[i][1]);
    }
    for (int key = 0; key < key_get_count(); key++) {
        ASSERT_OK(key_chord_parse(key_chord_format((KeyChord){key, 15}, name), &chord, &error));
        ck_assert(chord.key == key && chord.modifiers == 15);
    }
    ck_assert(!key_chord_parse("", &chord, nullptr) && !key_chord_parse("Ctrl+", &chord, nullptr));
}

TEST(a_key_toggles_a_pass_and_shows_a_toast) {
    Session *session =
        fixture_open_with_code("p = fx.add('invert') key.bind('g', p)"
                               "key.bind('H', function() p:toggle() end, 'Negative')");
    ASSERT_OK(simulation_handle_key(&session->simulation, "G", true, &error));
    fixture_press_key(session, "G"); /* key repeat */
    fixture_run_code("assert(not p.enabled)");
    ck_assert_str_eq(fixture_get_last_toast(session), "invert: off");
    fixture_press_key(session, "H");
    ck_assert_str_eq(fixture_get_last_toast(session), "Negative: on");
}

TEST(a_hold_binding_is_released_independently_of_its_modifier) {
    Session *session =
        fixture_open_with_code("p = fx.add('invert', { enabled = false }) key.hold('Alt+Z', p)"
                               "key.hold('Y', function(down) held = down end)");
    ASSERT_OK(simulation_handle_key(&session->simulation, "Alt", true, &error) &&
              simulation_handle_key(&session->simulation, "Z", true, &error) &&
              simulation_handle_key(&session->simulation, "Alt", false, &error) &&
              simulation_handle_key(&session->simulation, "Y", true, &error));
    fixture_run_code("assert(p.enabled and held == true)");
    ASSERT_OK(simulation_release_keys(&session->simulation, &error));
    fixture_run_code("assert(not p.enabled and held == false)");
}

TEST(the_most_specific_chord_matches_and_sprint_blocks_no_key) {
    Session *session =
        fixture_open_with_code("log = '' for _, name in ipairs { 'K', 'Ctrl+K', 'Ctrl+Shift+K' } "
                               "do key.bind(name, function() log = log .. name .. ' ' end) end");
    static const char *const presses[] = {"Ctrl+K", "K", "Alt+K", "Shift+K", "Shift+Ctrl+K"};
    for (size_t i = 0; i < G_N_ELEMENTS(presses); i++)
        fixture_press_key(session, presses[i]);
    fixture_run_code("assert(log == 'Ctrl+K K K Ctrl+Shift+K ', log)");
}

TEST(rebinding_replaces_even_from_inside_the_callback) {
    Session *session =
        fixture_open_with_code("n = 0 key.bind('W', error) key.bind('w', function() n = n + 1 "
                               "key.bind('W', function() n = n + 10 key.unbind('W') end) end)");
    for (int i = 0; i < 3; i++)
        fixture_press_key(session, "W");
    fixture_run_code(
        "assert(n == 11 and key.name_of('forward') == 'Up' and not key.name_of('nothing'))");
    fixture_press_key(session, "PadA");
    fixture_run_code("assert(key.name_of('use') == 'PadA')");
}

TEST(commands_are_queued_for_the_caller) {
    Session *session = fixture_open_with_code("key.bind('MouseMiddle', 'screenshot')");
    fixture_press_key(session, "MouseMiddle");
    QueuedCommand queued;
    ck_assert(input_mapper_poll_command(&session->input, &queued) && queued.is_down);
    ck_assert(input_mapper_poll_command(&session->input, &queued) && !queued.is_down);
    ck_assert_int_eq(queued.command, UI_COMMAND_SCREENSHOT);
    ck_assert(!input_mapper_poll_command(&session->input, &queued));
}
