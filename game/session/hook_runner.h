/* Publishes the game's state to the scripts, runs their callbacks, and collects their output. */
#pragma once

#include "session/input_mapper.h"
#include "session/notifications.h"
#include "session/reloader.h"

typedef struct {
    const LoadedContent *content;
    const InputMapper *input;
    Notifications *notifications;
    bool is_calm;
    bool is_muted; /* drops the toasts and prompts of world events, as behind the title menu */
} HookRunner;

/* Includes a change of vision that the world has not taken yet. */
GameState hook_runner_get_game_state(const HookRunner *runner);
void hook_runner_publish_state(HookRunner *runner);

/* Runs the start hooks, then the tick hooks once so that the first frame has their values. */
bool hook_runner_run_start(HookRunner *runner, GError **error);
/* Advances tweens, and runs the hooks for `events` and for one tick. */
bool hook_runner_run_tick(HookRunner *runner, const Event *events, int event_count, GError **error);
bool hook_runner_run_hotkey(HookRunner *runner, KeyChord chord, bool is_down, GError **error);
/* Raises the events for a change of vision that the world will not take now. */
bool hook_runner_run_vision_events(HookRunner *runner, GError **error);
