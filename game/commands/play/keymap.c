#include "commands/play/keymap.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "world/actions.h"

enum { UNASSIGNED = -1, SHORTCUT_MODIFIERS = KEY_CTRL | KEY_ALT };

/* In ascending priority for a key. */
typedef enum { ROLE_UNBOUND, ROLE_BOUND, ROLE_WALKING } KeyRole;

static void assign_if_free(KeyAssignment *assignment, int name, int position) {
    if (assignment->position_of_name[name] != UNASSIGNED ||
        assignment->name_at_position[position] != UNASSIGNED)
        return;
    assignment->position_of_name[name] = position;
    assignment->name_at_position[position] = name;
}

/* The nearest free position in the list, preferring one whose label can be shown. */
static int find_free_position(const KeyAssignment *assignment, const KeyboardLayout *layout,
                              int name) {
    int best_position = name;
    int best_cost = INT_MAX;
    for (int position = 0; position < LAYOUT_KEY_COUNT; position++) {
        int cost = abs(position - name) + (layout->labels[position] ? 0 : LAYOUT_KEY_COUNT);
        if (assignment->name_at_position[position] == UNASSIGNED && cost < best_cost) {
            best_position = position;
            best_cost = cost;
        }
    }
    return best_position;
}

/* Each name gets the key with its label, or else its US position, or else the nearest free key. */
static void assign_role(KeyAssignment *assignment, const KeyboardLayout *layout,
                        const KeyRole *roles, KeyRole role) {
    for (int name = 0; name < LAYOUT_KEY_COUNT; name++)
        for (int position = 0; roles[name] == role && position < LAYOUT_KEY_COUNT; position++)
            if (layout->labels[position] == (gunichar)US_KEY_LABELS[name])
                assign_if_free(assignment, name, position);
    for (int name = 0; name < LAYOUT_KEY_COUNT; name++)
        if (roles[name] == role && layout->labels[name])
            assign_if_free(assignment, name, name);
    for (int name = 0; name < LAYOUT_KEY_COUNT; name++)
        if (roles[name] == role && assignment->position_of_name[name] == UNASSIGNED)
            assign_if_free(assignment, name, find_free_position(assignment, layout, name));
}

static KeyAssignment assign_keys(const KeyboardLayout *layout, const KeyRole *roles) {
    KeyAssignment assignment;
    for (int i = 0; i < LAYOUT_KEY_COUNT; i++) {
        assignment.name_at_position[i] = roles[i] == ROLE_WALKING ? i : UNASSIGNED;
        assignment.position_of_name[i] = assignment.name_at_position[i];
    }
    assign_role(&assignment, layout, roles, ROLE_BOUND);
    assign_role(&assignment, layout, roles, ROLE_UNBOUND);
    return assignment;
}

/* The index of a binding's key, or -1 if that is not a character key. */
static int find_name_index(const BindingInfo *binding) {
    const char *separator = strrchr(binding->key, '+');
    return keyboard_layout_find_position(separator ? separator + 1 : binding->key);
}

Keymap keymap_create(const KeyboardLayout *layout, const Bindings *bindings) {
    Keymap keymap = {.layout = *layout};
    KeyRole plain_roles[LAYOUT_KEY_COUNT] = {};
    KeyRole shortcut_roles[LAYOUT_KEY_COUNT] = {};
    for (int i = 0; i < bindings_get_count(bindings); i++) {
        const BindingInfo *binding = bindings_get_info(bindings, i);
        int name = find_name_index(binding);
        if (name < 0)
            continue;
        unsigned modifiers = binding->chord.modifiers & SHORTCUT_MODIFIERS;
        int action = binding->world_action;
        if (modifiers) {
            shortcut_roles[name] = ROLE_BOUND;
            keymap.shortcut_masks[name] |= 1u << modifiers;
        } else if (plain_roles[name] != ROLE_WALKING) {
            plain_roles[name] =
                action >= ACTION_FORWARD && action <= ACTION_RIGHT ? ROLE_WALKING : ROLE_BOUND;
        }
    }
    keymap.plain = assign_keys(layout, plain_roles);
    keymap.shortcuts = assign_keys(layout, shortcut_roles);
    return keymap;
}

static bool has_shortcut(const Keymap *keymap, int name, unsigned held_modifiers) {
    for (unsigned modifiers = 1; modifiers <= SHORTCUT_MODIFIERS; modifiers++)
        if (keymap->shortcut_masks[name] & 1u << modifiers && !(modifiers & ~held_modifiers))
            return true;
    return false;
}

/* Walking continues under Ctrl or Alt, but a plain name must not trigger another key's shortcut: on
 * AZERTY, Ctrl+A is in the position of Ctrl+Q. */
const char *keymap_translate(const Keymap *keymap, const char *us_name, unsigned modifiers) {
    int position = keyboard_layout_find_position(us_name);
    if (position < 0)
        return us_name;
    int plain_name = keymap->plain.name_at_position[position];
    int shortcut_name = keymap->shortcuts.name_at_position[position];
    bool is_shortcut = has_shortcut(keymap, shortcut_name, modifiers) ||
                       has_shortcut(keymap, plain_name, modifiers);
    return keyboard_layout_get_name(is_shortcut ? shortcut_name : plain_name);
}

const char *keymap_get_label(const BindingInfo *binding, void *context) {
    const Keymap *keymap = context;
    int name = find_name_index(binding);
    if (name < 0)
        return binding->key;
    const KeyAssignment *assignment =
        binding->chord.modifiers & SHORTCUT_MODIFIERS ? &keymap->shortcuts : &keymap->plain;
    int position = assignment->position_of_name[name];
    gunichar label = keymap->layout.labels[position];
    char text[KEY_CHORD_NAME_SIZE] = {};
    size_t prefix_length = strlen(binding->key) - 1;
    memcpy(text, binding->key, prefix_length);
    g_unichar_to_utf8(label ? label : (gunichar)US_KEY_LABELS[position], text + prefix_length);
    return g_intern_string(text);
}
