/* On any keyboard layout, the key with the label that a hint shows triggers that binding. */
#include <SDL.h>

#include "support/play_driver.h"
#include "support/session_fixture.h"
#include "window/desktop.h"

static Play *play;

static const char *get_hint_label(const char *action) {
    play->flow.is_quitting = false; /* after Ctrl+Q, nothing would be drawn */
    play_driver_run_frame(TICK_SECONDS);
    KeyHints hints =
        frame_renderer_get_key_hints(&play->session->renderer, session_get_bindings(play->session));
    return key_hints_find_key(&hints, action);
}

static bool is_key_down(const BindingInfo *binding) {
    play_driver_run_frame(0);
    return play->session->input.keys[binding->chord.key].is_down;
}

/* The X keycode of the key with this label. A non-Latin keyboard also prints the US labels. */
static int find_keycode(const char *label, bool is_latin) {
    enum { FIRST_KEYCODE = 10 };
    static const char us_labels[] = "1234567890-=  QWERTYUIOP[]  ASDFGHJKL;'` \\ZXCVBNM,./";
    SDL_Keycode character = (SDL_Keycode)g_unichar_tolower(g_utf8_get_char(label));
    const char *us_label =
        is_latin ? SDL_GetScancodeName(SDL_GetScancodeFromKey(character)) : label;
    ck_assert_msg(strlen(us_label) == 1, "no key has the label %s", label);
    return FIRST_KEYCODE + (int)(strchr(us_labels, us_label[0]) - us_labels);
}

static void press_hinted_keys(bool is_latin) {
    const Bindings *bindings = session_get_bindings(play->session);
    for (int i = 0; i < bindings_get_count(bindings); i++) {
        const BindingInfo *binding = bindings_get_info(bindings, i);
        size_t prefix_length = binding->chord.modifiers == KEY_CTRL ? strlen("Ctrl+") : 0;
        if (strlen(binding->key) != prefix_length + 1)
            continue;
        const char *label = frame_renderer_get_key_hints(&play->session->renderer,
                                                         session_get_bindings(play->session))
                                .hints[i]
                                .key;
        int keycode = find_keycode(label + prefix_length, is_latin);
        const char *modifier = prefix_length ? "Control_L+" : "";
        desktop_run_command("xdotool keydown --delay 0 %s%d", modifier, keycode);
        WAIT_UNTIL(is_key_down(binding));
        desktop_run_command("xdotool keyup --delay 0 %s%d", modifier, keycode);
        WAIT_UNTIL(!is_key_down(binding));
    }
}

static const struct {
    const char *layout, *action, *label;
} layouts[] = {
    {"us -variant dvorak", "use", "."},
    {"fr -variant basic", "forward", "Z"},
    {"us -variant colemak", "back", "R"},
    {"de -variant basic", "Previous preset", "Ü"},
    {"ru -variant winkeys", "Previous preset", "["},
};

TEST(hints_follow_real_layouts_that_change_mid_run) {
    desktop_start(320, 180);
    desktop_export_display();
    play = play_driver_open_with_video("x11", "--size 64x36 --threads 1 --level gallery "
                                              "-e 'key.unbind(\"Ctrl+R\")'");
    desktop_run_command("xdotool key Shift_L");
    for (size_t i = 0; i < G_N_ELEMENTS(layouts); i++) {
        desktop_run_command("setxkbmap %s", layouts[i].layout);
        WAIT_UNTIL(g_str_equal(get_hint_label(layouts[i].action), layouts[i].label));
        press_hinted_keys(!g_str_has_prefix(layouts[i].layout, "ru"));
    }

    /* A held key is released under its old name, although Dvorak makes it J. */
    const BindingInfo *crouch = bindings_find_by_key_name(session_get_bindings(play->session), "C");
    desktop_run_command("xdotool keydown %d", find_keycode("C", false));
    WAIT_UNTIL(is_key_down(crouch));
    desktop_run_command("setxkbmap us -variant dvorak; xdotool keyup %d", find_keycode("C", false));
    WAIT_UNTIL(!is_key_down(crouch));
}

/* A permutation of the US labels, with some replaced by dead keys and accented letters. */
static KeyboardLayout create_random_layout(GRand *random) {
    KeyboardLayout layout = {};
    for (int i = 0; i < LAYOUT_KEY_COUNT; i++) {
        int other = g_rand_int_range(random, 0, i + 1);
        int choice = g_rand_int_range(random, 0, 12);
        layout.labels[i] = layout.labels[other];
        layout.labels[other] = choice == 0 ? 0 : choice == 1 ? 0xc0 + i : US_KEY_LABELS[i];
    }
    return layout;
}

static bool does_label_trigger(Keymap *keymap, const Bindings *bindings,
                               const BindingInfo *binding) {
    const char *label = keymap_get_label(binding, keymap) + strlen(binding->key) - 1;
    for (int position = 0; position < LAYOUT_KEY_COUNT; position++) {
        bool is_labelled = keymap->layout.labels[position] == g_utf8_get_char(label);
        /* A walking key stays in its position even if that has no label. */
        bool is_walking = binding->world_action >= 0 && binding->world_action <= ACTION_RIGHT;
        if (is_walking ? US_KEY_LABELS[position] != binding->key[0] : !is_labelled)
            continue;
        KeyChord chord;
        key_chord_parse(
            keymap_translate(keymap, keyboard_layout_get_name(position), binding->chord.modifiers),
            &chord, nullptr);
        chord.modifiers = binding->chord.modifiers;
        return bindings_match_chord(bindings, chord) == binding &&
               (is_labelled || !keymap->layout.labels[position]);
    }
    return false;
}

TEST(every_binding_has_its_labelled_key_on_random_layouts) {
    const Bindings *bindings = session_get_bindings(
        fixture_open_with_code("for _, name in ipairs { '1', '/', 'Q', 'Alt+W', 'Ctrl+E' } do "
                               "key.bind(name, type) end"));
    g_autoptr(GRand) random = g_rand_new_with_seed(12);
    int checked_count = 0;
    int failure_count = 0;
    for (int round = 0; round < 200; round++) {
        KeyboardLayout layout = create_random_layout(random);
        Keymap keymap = keymap_create(&layout, bindings);
        for (int i = 0; i < bindings_get_count(bindings); i++) {
            const BindingInfo *binding = bindings_get_info(bindings, i);
            char name[KEY_CHORD_NAME_SIZE];
            if (strlen(key_chord_format((KeyChord){binding->chord.key, 0}, name)) != 1)
                continue;
            checked_count++;
            failure_count += !does_label_trigger(&keymap, bindings, binding);
        }
    }
    ck_assert_int_gt(checked_count, 4000);
    ck_assert_int_eq(failure_count, 0);
}

TEST(ctrl_a_does_not_quit_on_azerty) {
    KeyboardLayout layout;
    for (int i = 0; i < LAYOUT_KEY_COUNT; i++)
        layout.labels[i] = (unsigned char)"`1234567890)=AZERTYUIOP^$*QSDFGHJKLM%WXCVBN,;:!"[i];
    Keymap keymap = keymap_create(&layout, session_get_bindings(fixture_open_with_code("")));
    ck_assert_str_eq(keymap_translate(&keymap, "Q", KEY_CTRL), "A");
    ck_assert_str_eq(keymap_translate(&keymap, "A", KEY_CTRL), "Q");
    ck_assert_str_eq(keymap_translate(&keymap, "W", KEY_CTRL), "W");
}
