/* The names and help strings of input actions. */
#include "world/actions.h"

#include <string.h>

const ActionInfo action_table[ACTION_COUNT] = {
    [ACTION_FORWARD] = {"forward", "Walk forward"},
    [ACTION_BACK] = {"back", "Walk back"},
    [ACTION_LEFT] = {"left", "Step left"},
    [ACTION_RIGHT] = {"right", "Step right"},
    [ACTION_TURN_LEFT] = {"turn_left", "Turn left"},
    [ACTION_TURN_RIGHT] = {"turn_right", "Turn right"},
    [ACTION_LOOK_UP] = {"look_up", "Look up"},
    [ACTION_LOOK_DOWN] = {"look_down", "Look down"},
    [ACTION_SPRINT] = {"sprint", "Sprint"},
    [ACTION_CROUCH] = {"crouch", "Crouch"},
    [ACTION_SCOPE] = {"scope", "Scope"},
    [ACTION_FIRE] = {"fire", "Fire a dart"},
    [ACTION_USE] = {"use", "Use"},
    [ACTION_TORCH] = {"torch", "Torch"},
    [ACTION_GOGGLES] = {"goggles", "Goggles"},
    [ACTION_THERMAL] = {"thermal", "Thermal"},
};

int action_find(const char *name) {
    for (int action = 0; action < ACTION_COUNT; action++)
        if (strcmp(action_table[action].name, name) == 0)
            return action;
    return -1;
}
