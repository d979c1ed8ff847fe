#include "session/input_mapper.h"

#include "nightglass.h"

#include <math.h>
#include <string.h>

constexpr double RADIANS_PER_TURN_UNIT = 2 * NG_PI / TURN_UNITS_PER_CIRCLE;

static KeyState match_binding(const InputMapper *mapper, Bindings *bindings, KeyChord chord) {
    for (int key = 0; key < KEY_MODIFIER_COUNT; key++)
        chord.modifiers |= mapper->keys[key].is_down ? key_get_modifier_bit(key) : 0;
    bindings_record_press(bindings, chord.key);
    const BindingInfo *binding = bindings_match_chord(bindings, chord);
    if (!binding)
        return (KeyState){.action = NO_ACTION};
    return (KeyState){.is_bound = true,
                      .chord = binding->chord,
                      .action = binding->world_action,
                      .command = binding->command};
}

KeyResult input_mapper_update_key(InputMapper *mapper, Bindings *bindings, KeyChord chord,
                                  bool is_down) {
    KeyState *key = &mapper->keys[chord.key];
    if (key->is_down == is_down)
        return KEY_HANDLED;
    if (is_down)
        *key = match_binding(mapper, bindings, chord);
    key->is_down = is_down;
    if (!key->is_bound || (key->action != NO_ACTION && !is_down))
        return KEY_HANDLED;
    if (key->action == ACTION_GOGGLES || key->action == ACTION_THERMAL) {
        mapper->vision_action = mapper->vision_action == key->action ? NO_ACTION : key->action;
        return KEY_CHANGED_VISION;
    }
    if (key->action != NO_ACTION)
        mapper->pressed_actions |= ACTION_BIT(key->action);
    else if (key->command == UI_COMMAND_COUNT)
        return KEY_IS_HOTKEY;
    else if (mapper->command_count < MAX_QUEUED_COMMANDS)
        mapper->commands[mapper->command_count++] = (QueuedCommand){key->command, is_down};
    return KEY_HANDLED;
}

bool input_mapper_poll_command(InputMapper *mapper, QueuedCommand *command) {
    if (mapper->command_count == 0)
        return false;
    *command = mapper->commands[0];
    memmove(mapper->commands, mapper->commands + 1, --mapper->command_count * sizeof *command);
    return true;
}

/* The remainder stays in `pending`, so that slow mouse motion still accumulates. */
static int16_t quantize_turn(double *pending, double *taken) {
    double units = fmax(-INT16_MAX, fmin(round(*pending / RADIANS_PER_TURN_UNIT), INT16_MAX));
    *taken = units * RADIANS_PER_TURN_UNIT;
    *pending -= *taken;
    return (int16_t)units;
}

static int8_t quantize_stick(double position) {
    return (int8_t)round(fmax(-1, fmin(position, 1)) * STICK_MAX);
}

Actions input_mapper_take_actions(InputMapper *mapper, uint32_t script_actions) {
    Actions actions = {
        .held = script_actions,
        .pressed = mapper->pressed_actions | script_actions,
        .turn = quantize_turn(&mapper->pending_turn.right, &mapper->last_tick_turn.right),
        .pitch = quantize_turn(&mapper->pending_turn.up, &mapper->last_tick_turn.up),
        .forward = quantize_stick(mapper->stick_forward),
        .strafe = quantize_stick(mapper->stick_right)};
    if (mapper->vision_action != NO_ACTION)
        actions.pressed |= ACTION_BIT(mapper->vision_action);
    for (int key = 0; key < KEY_LIMIT; key++)
        if (mapper->keys[key].is_down && mapper->keys[key].action != NO_ACTION)
            actions.held |= ACTION_BIT(mapper->keys[key].action);
    mapper->pressed_actions = 0;
    mapper->vision_action = NO_ACTION;
    return actions;
}
