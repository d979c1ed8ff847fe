/* Input mapping: accumulates keys, mouse motion and sticks into each tick's actions, and queues
 * commands for the user interface. */
#pragma once

#include "script/bindings.h"
#include "world/actions.h"

constexpr int NO_ACTION = -1;
constexpr int MAX_QUEUED_COMMANDS = 32;

/* The binding that a key matched when it went down, so that its release goes to the same one. */
typedef struct {
    bool is_down, is_bound;
    KeyChord chord;
    int action;
    UiCommand command;
} KeyState;

typedef struct {
    UiCommand command;
    bool is_down;
} QueuedCommand;

/* In radians. */
typedef struct {
    double right, up;
} ViewTurn;

typedef struct {
    KeyState keys[KEY_LIMIT];
    uint32_t pressed_actions;
    /* ACTION_GOGGLES or ACTION_THERMAL until the world takes it, or NO_ACTION. Scripts see it at
     * once, so those keys also work during a replay or a pause, and after a level ends. */
    int vision_action;
    ViewTurn pending_turn, last_tick_turn;
    double stick_right, stick_forward; /* -1 to 1 */
    QueuedCommand commands[MAX_QUEUED_COMMANDS];
    int command_count;
} InputMapper;

typedef enum { KEY_HANDLED, KEY_CHANGED_VISION, KEY_IS_HOTKEY } KeyResult;

/* Ignores a repeat. For KEY_IS_HOTKEY, the caller runs the chord in `keys[chord.key]`. */
KeyResult input_mapper_update_key(InputMapper *mapper, Bindings *bindings, KeyChord chord,
                                  bool is_down);
/* Dequeues the oldest command. A key gives one when it goes down, and one when it comes up. */
bool input_mapper_poll_command(InputMapper *mapper, QueuedCommand *command);
/* The input since the last call, plus the bit mask `script_actions`. */
Actions input_mapper_take_actions(InputMapper *mapper, uint32_t script_actions);
