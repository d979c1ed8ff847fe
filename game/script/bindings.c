/* Stores key bindings, and matches chords against them. */
#include "script/bindings.h"

#include "world/actions.h"

struct Bindings {
    GArray *list; /* BindingInfo */
    bool is_gamepad_preferred;
};

const UiCommandInfo ui_command_table[UI_COMMAND_COUNT] = {
    [UI_COMMAND_HELP] = {"help", "This list of keys"},
    [UI_COMMAND_PANEL] = {"panel", "Tuning panel"},
    [UI_COMMAND_PAUSE] = {"pause", "Pause"},
    [UI_COMMAND_RESTART] = {"restart", "Restart the level"},
    [UI_COMMAND_QUIT] = {"quit", "Quit"},
    [UI_COMMAND_FULLSCREEN] = {"fullscreen", "Full screen"},
    [UI_COMMAND_SCREENSHOT] = {"screenshot", "Save a screenshot"},
    [UI_COMMAND_FRAME_TIME] = {"frame_time", "Frame time"},
    [UI_COMMAND_COMPARE] = {"compare", "Hold to see without effects"},
    [UI_COMMAND_SPLIT] = {"split", "Split view"},
    [UI_COMMAND_FREEZE] = {"freeze", "Freeze the clock"},
    [UI_COMMAND_STEP] = {"step", "Step one frame"},
};

const char *binding_find_action(Suggestion *names, BindingInfo *info) {
    info->world_action = action_find(names->unknown_name);
    if (info->world_action >= 0) {
        info->action = action_table[info->world_action].name;
        return action_table[info->world_action].help;
    }
    for (UiCommand command = 0; command < UI_COMMAND_COUNT; command++) {
        if (g_str_equal(ui_command_table[command].name, names->unknown_name)) {
            info->command = command;
            info->action = ui_command_table[command].name;
            return ui_command_table[command].help;
        }
        suggestion_add_candidate(names, ui_command_table[command].name);
    }
    for (int action = 0; action < ACTION_COUNT; action++)
        suggestion_add_candidate(names, action_table[action].name);
    return nullptr;
}

static void clear_binding(void *info) {
    g_free((char *)((BindingInfo *)info)->label);
}

Bindings *bindings_create(void) {
    Bindings *bindings = g_new0(Bindings, 1);
    bindings->list = g_array_new(false, false, sizeof(BindingInfo));
    g_array_set_clear_func(bindings->list, clear_binding);
    return bindings;
}

void bindings_destroy(Bindings *bindings) {
    g_array_unref(bindings->list);
    g_free(bindings);
}

int bindings_get_count(const Bindings *bindings) {
    return (int)bindings->list->len;
}

const BindingInfo *bindings_get_info(const Bindings *bindings, int index) {
    return &g_array_index(bindings->list, BindingInfo, index);
}

const BindingInfo *bindings_find_exact(const Bindings *bindings, KeyChord chord) {
    for (int i = 0; i < bindings_get_count(bindings); i++) {
        const BindingInfo *info = bindings_get_info(bindings, i);
        if (info->chord.key == chord.key && info->chord.modifiers == chord.modifiers)
            return info;
    }
    return nullptr;
}

void bindings_add(Bindings *bindings, BindingInfo info) {
    key_chord_format(info.chord, info.key);
    info.is_gamepad = key_is_gamepad(info.chord.key);
    g_array_append_val(bindings->list, info);
}

void bindings_remove(Bindings *bindings, const BindingInfo *info) {
    g_array_remove_index(bindings->list, info - bindings_get_info(bindings, 0));
}

const BindingInfo *bindings_match_chord(const Bindings *bindings, KeyChord chord) {
    unsigned bound_modifiers = 0;
    for (int key = 0; key < KEY_MODIFIER_COUNT; key++)
        bound_modifiers |=
            bindings_find_exact(bindings, (KeyChord){key, 0}) ? key_get_modifier_bit(key) : 0;
    const BindingInfo *best = nullptr;
    for (int i = 0; i < bindings_get_count(bindings); i++) {
        const BindingInfo *info = bindings_get_info(bindings, i);
        unsigned required = info->chord.modifiers;
        unsigned extra = chord.modifiers & ~required;
        if (info->chord.key != chord.key || required & ~chord.modifiers)
            continue;
        if ((info->world_action >= 0 || !(extra & ~bound_modifiers)) &&
            (!best || __builtin_popcount(required) > __builtin_popcount(best->chord.modifiers)))
            best = info;
    }
    return best;
}

const BindingInfo *bindings_find_by_key_name(const Bindings *bindings, const char *key) {
    KeyChord chord;
    return key_chord_parse(key, &chord, nullptr) ? bindings_match_chord(bindings, chord) : nullptr;
}

const char *bindings_find_key_for_action(const Bindings *bindings, const char *action) {
    const char *fallback_key = nullptr;
    for (int i = 0; i < bindings_get_count(bindings); i++) {
        const BindingInfo *info = bindings_get_info(bindings, i);
        if (g_strcmp0(info->action, action) != 0 && !g_str_equal(info->label, action))
            continue;
        if (info->is_gamepad == bindings->is_gamepad_preferred)
            return info->key;
        fallback_key = fallback_key ? fallback_key : info->key;
    }
    return fallback_key;
}

void bindings_record_press(Bindings *bindings, int key) {
    bindings->is_gamepad_preferred = key_is_gamepad(key);
}

bool bindings_is_gamepad_preferred(const Bindings *bindings) {
    return bindings->is_gamepad_preferred;
}
