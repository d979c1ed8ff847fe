/* Key bindings: a table that maps key chords to actions, UI commands and script callbacks. */
#pragma once

#include "base/suggestion.h"
#include "script/key_names.h"

/* Scripts name these in lower case, as in "frame_time". */
typedef enum {
    UI_COMMAND_HELP,
    UI_COMMAND_PANEL,
    UI_COMMAND_PAUSE,
    UI_COMMAND_RESTART,
    UI_COMMAND_QUIT,
    UI_COMMAND_FULLSCREEN,
    UI_COMMAND_SCREENSHOT,
    UI_COMMAND_FRAME_TIME,
    UI_COMMAND_COMPARE,
    UI_COMMAND_SPLIT,
    UI_COMMAND_FREEZE,
    UI_COMMAND_STEP,
    UI_COMMAND_COUNT
} UiCommand;

typedef struct {
    const char *name, *help;
} UiCommandInfo;

extern const UiCommandInfo ui_command_table[UI_COMMAND_COUNT];

typedef struct Bindings Bindings;

typedef struct {
    char key[KEY_CHORD_NAME_SIZE];
    KeyChord chord;
    const char *label;  /* from the script, or else the action's help or the pass's name */
    const char *action; /* the name of a world action or a command; otherwise nullptr */
    int world_action;   /* an Action, or -1 */
    UiCommand command;  /* UI_COMMAND_COUNT for none */
    bool is_hold;       /* bound by key.hold */
    bool is_gamepad;
    bool has_own_label; /* `label` came from the script or from a pass */
    int target;         /* a Lua registry reference to a function or a pass, or LUA_NOREF */
} BindingInfo;

/* Sets the action or command of `info` from names->unknown_name, and returns its help. For an
 * unknown name, adds the candidates to `names` and returns nullptr. */
const char *binding_find_action(Suggestion *names, BindingInfo *info);

[[nodiscard]] Bindings *bindings_create(void);
void bindings_destroy(Bindings *bindings);
/* Takes ownership of info.label. The chord must be unbound. */
void bindings_add(Bindings *bindings, BindingInfo info);
void bindings_remove(Bindings *bindings, const BindingInfo *info);
const BindingInfo *bindings_find_exact(const Bindings *bindings, KeyChord chord);

/* Indices are in order of binding. */
int bindings_get_count(const Bindings *bindings);
const BindingInfo *bindings_get_info(const Bindings *bindings, int index);
/* As bindings_match_chord, for a name such as "W" or "Ctrl+N". */
const BindingInfo *bindings_find_by_key_name(const Bindings *bindings, const char *key);
/* The binding that `chord` triggers, or nullptr. World actions ignore extra modifiers, and other
 * bindings ignore those that are themselves bound: with Shift bound to sprint, Shift+G matches G.
 */
const BindingInfo *bindings_match_chord(const Bindings *bindings, KeyChord chord);
/* The first key with this action or label, or nullptr. Prefers the most recently used device. */
const char *bindings_find_key_for_action(const Bindings *bindings, const char *action);
void bindings_record_press(Bindings *bindings, int key);
bool bindings_is_gamepad_preferred(const Bindings *bindings);
