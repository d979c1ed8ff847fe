#include "session/hook_runner.h"

GameState hook_runner_get_game_state(const HookRunner *runner) {
    const World *world = runner->content->world;
    GameState state = {world_get_state(world), !world, runner->is_calm};
    int action = runner->input->vision_action;
    if (action != NO_ACTION) {
        state.world.goggles = action == ACTION_GOGGLES && !state.world.goggles;
        state.world.thermal = action == ACTION_THERMAL && !state.world.thermal;
    }
    return state;
}

void hook_runner_publish_state(HookRunner *runner) {
    *script_get_game_state(runner->content->script) = hook_runner_get_game_state(runner);
}

static bool finish_callbacks(HookRunner *runner, bool shows_messages, GError *failure,
                             GError **error) {
    notifications_take_requests(runner->notifications, script_get_requests(runner->content->script),
                                shows_messages);
    return notifications_handle_error(runner->notifications, ERROR_IN_CALLBACK, failure, error);
}

bool hook_runner_run_start(HookRunner *runner, GError **error) {
    Script *script = runner->content->script;
    GError *failure = nullptr;
    hook_runner_publish_state(runner);
    script_reset_budget(script);
    if (script_dispatch_start(script, &failure))
        script_dispatch_tick(script, &failure);
    return finish_callbacks(runner, !runner->is_muted, failure, error);
}

bool hook_runner_run_tick(HookRunner *runner, const Event *events, int event_count,
                          GError **error) {
    Script *script = runner->content->script;
    GError *failure = nullptr;
    hook_runner_publish_state(runner);
    stack_advance_tweens(script_get_stack(script), TICK_SECONDS);
    for (int i = 0; i < event_count && !failure; i++)
        script_dispatch_event(script, &events[i], &failure);
    if (!failure)
        script_dispatch_tick(script, &failure);
    return finish_callbacks(runner, !runner->is_muted, failure, error);
}

bool hook_runner_run_hotkey(HookRunner *runner, KeyChord chord, bool is_down, GError **error) {
    GError *failure = nullptr;
    script_dispatch_key(runner->content->script, chord, is_down, &failure);
    return finish_callbacks(runner, true, failure, error);
}

bool hook_runner_run_vision_events(HookRunner *runner, GError **error) {
    Script *script = runner->content->script;
    WorldState before = script_get_game_state(script)->world;
    hook_runner_publish_state(runner);
    WorldState after = script_get_game_state(script)->world;
    const struct {
        bool has_occurred;
        EventKind kind;
    } changes[] = {{before.goggles && !after.goggles, EVENT_GOGGLES_OFF},
                   {before.thermal && !after.thermal, EVENT_THERMAL_OFF},
                   {!before.goggles && after.goggles, EVENT_GOGGLES_ON},
                   {!before.thermal && after.thermal, EVENT_THERMAL_ON}};
    GError *failure = nullptr;
    for (size_t i = 0; i < G_N_ELEMENTS(changes) && !failure; i++)
        if (changes[i].has_occurred)
            script_dispatch_event(script, &(Event){changes[i].kind, {after.x, after.y, 0}, 1},
                                  &failure);
    return finish_callbacks(runner, true, failure, error);
}
