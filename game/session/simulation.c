#include "session/simulation.h"

#include "base/clock.h"
#include "effect_stack/stack_presets.h"
#include "world/view.h"

static Stack *get_stack(const Simulation *simulation) {
    return script_get_stack(simulation->content->script);
}

void simulation_set_playback(Simulation *simulation, Playback playback) {
    g_clear_pointer(&simulation->playback.replay, replay_destroy);
    simulation->playback = playback;
    simulation->hooks->is_muted = playback.is_backdrop;
}

int simulation_get_replay_length(const Simulation *simulation) {
    return simulation->playback.replay ? replay_get_tick_count(simulation->playback.replay) : -1;
}

bool simulation_has_replay_ended(const Simulation *simulation) {
    return simulation->playback.replay &&
           simulation->playback.tick_index >= simulation_get_replay_length(simulation);
}

static bool accepts_player_input(const Simulation *simulation) {
    const World *world = simulation->content->world;
    return world && !simulation->playback.replay && !simulation->is_world_paused &&
           world->outcome == OUTCOME_PLAYING;
}

static bool run_live_hotkey(Simulation *simulation, KeyChord chord, bool is_down, GError **error) {
    Stack *stack = get_stack(simulation);
    g_autofree char *preset = g_strdup(stack_get_current_preset(stack));
    bool was_tweening = stack_advance_tweens(stack, 0);
    recorder_add_key(simulation->recorder, chord, is_down);
    bool succeeded = hook_runner_run_hotkey(simulation->hooks, chord, is_down, error);
    if (!was_tweening && stack_advance_tweens(stack, 0))
        tick_clock_grant_idle_ticks(&simulation->clock);
    if (g_strcmp0(preset, stack_get_current_preset(stack)) != 0)
        stack_set_chosen_preset(stack, stack_get_current_preset(stack));
    return succeeded;
}

static bool update_key(Simulation *simulation, KeyChord chord, bool is_down, GError **error) {
    InputMapper *input = simulation->input;
    Bindings *bindings = script_get_bindings(simulation->content->script);
    KeyResult result = input_mapper_update_key(input, bindings, chord, is_down);
    if (result == KEY_IS_HOTKEY)
        return run_live_hotkey(simulation, input->keys[chord.key].chord, is_down, error);
    if (result == KEY_HANDLED)
        return true;
    tick_clock_grant_idle_ticks(&simulation->clock);
    return accepts_player_input(simulation) ||
           hook_runner_run_vision_events(simulation->hooks, error);
}

bool simulation_handle_key(Simulation *simulation, const char *name, bool is_down, GError **error) {
    KeyChord chord;
    if (!key_chord_parse(name, &chord, simulation->is_interactive ? nullptr : error))
        return simulation->is_interactive;
    /* In "Shift+W", Shift is a key too, and may have an action of its own. */
    for (int key = 0; key < KEY_MODIFIER_COUNT; key++)
        if (chord.modifiers & key_get_modifier_bit(key) &&
            !update_key(simulation, (KeyChord){key, 0}, is_down, error))
            return false;
    return update_key(simulation, chord, is_down, error);
}

bool simulation_release_keys(Simulation *simulation, GError **error) {
    simulation->input->stick_right = 0;
    simulation->input->stick_forward = 0;
    for (int key = 0; key < KEY_LIMIT; key++)
        if (!update_key(simulation, (KeyChord){key, 0}, false, error))
            return false;
    return true;
}

void simulation_turn_view(Simulation *simulation, double right, double up) {
    if (!accepts_player_input(simulation) || !isfinite(right + up))
        return;
    simulation->input->pending_turn.right += right;
    simulation->input->pending_turn.up += up;
}

static bool apply_replayed_key(Simulation *simulation, ReplayKey key, GError **error) {
    if (key.kind == REPLAY_PRESET_CHOSEN) {
        if (simulation->playback.applies_preset_choices)
            stack_use_preset(get_stack(simulation), key.name[0] ? key.name : nullptr, 0, nullptr);
        return true;
    }
    KeyChord chord;
    return !key_chord_parse(key.name, &chord, nullptr) ||
           hook_runner_run_hotkey(simulation->hooks, chord, key.kind == REPLAY_KEY_DOWN, error);
}

static bool step_world_from_replay(Simulation *simulation, World *world, GError **error) {
    Playback *playback = &simulation->playback;
    ReplayTick tick = replay_get_tick(playback->replay, playback->tick_index);
    for (int i = 0; i < tick.key_count && !playback->is_backdrop; i++)
        if (!apply_replayed_key(simulation, tick.keys[i], error))
            return false;
    world_tick(world, &tick.actions);
    return simulation_has_replay_ended(simulation) ||
           replay_verify_checksum(playback->replay, playback->tick_index++,
                                  world_get_checksum(world), error);
}

static void step_world_from_input(Simulation *simulation, World *world) {
    ScriptRequests *requests = script_get_requests(simulation->content->script);
    Actions actions = {};
    if (accepts_player_input(simulation)) {
        actions = input_mapper_take_actions(simulation->input, requests->actions);
        requests->actions = 0;
    }
    world_tick(world, &actions);
    recorder_add_tick(simulation->recorder, &actions);
}

static bool run_tick(Simulation *simulation, GError **error) {
    World *world = simulation->is_world_paused ? nullptr : simulation->content->world;
    Notifications *notifications = simulation->notifications;
    simulation->clock.tick_count++;
    simulation->clock.idle_budget_seconds = 0;
    simulation->input->last_tick_turn = (ViewTurn){};
    simulation->did_world_step = world;
    recorder_check_edits(simulation->recorder);
    toast_queue_advance(&notifications->toasts, TICK_SECONDS);
    notifications->prompt_seconds = MAX(notifications->prompt_seconds - TICK_SECONDS, 0);
    if (world && !simulation->playback.replay)
        step_world_from_input(simulation, world);
    else if (world && !step_world_from_replay(simulation, world, error))
        return false;
    stack_advance_fades(get_stack(simulation), TICK_SECONDS);
    if (!world)
        return hook_runner_run_tick(simulation->hooks, nullptr, 0, error);
    if (simulation->listener)
        simulation->listener(world, simulation->listener_context);
    return hook_runner_run_tick(simulation->hooks, world->events, world->event_count, error);
}

bool simulation_run_until(Simulation *simulation, double elapsed_seconds, GError **error) {
    double start_time = clock_get_seconds();
    TickClock *clock = &simulation->clock;
    clock->elapsed_seconds = MAX(clock->elapsed_seconds, elapsed_seconds);
    /* In a window, the ticks that catch up with a slow frame share one time budget, so that events
     * are still polled. Only --skip runs more than a second of them. */
    int ticks_per_budget = simulation->is_interactive ? TICKS_PER_SECOND : 1;
    bool succeeded = true;
    for (int64_t i = 0; succeeded && tick_clock_is_tick_due(clock, elapsed_seconds); i++) {
        if (i % ticks_per_budget == 0)
            script_reset_budget(simulation->content->script);
        succeeded = run_tick(simulation, error);
    }
    simulation->tick_milliseconds += 1000 * (clock_get_seconds() - start_time);
    return succeeded;
}

bool simulation_run_idle(Simulation *simulation, double seconds) {
    ToastQueue *toasts = &simulation->notifications->toasts;
    bool is_animating = toasts->count > 0 || stack_advance_fades(get_stack(simulation), 0);
    script_reset_budget(simulation->content->script);
    toast_queue_advance(toasts, seconds);
    stack_advance_fades(get_stack(simulation), seconds);
    if (simulation->clock.idle_budget_seconds <= 0)
        return is_animating;
    hook_runner_run_vision_events(simulation->hooks, nullptr);
    for (int i = tick_clock_take_idle_ticks(&simulation->clock, seconds); i > 0; i--)
        hook_runner_run_tick(simulation->hooks, nullptr, 0, nullptr);
    return true;
}

static void turn_pose(Pose *pose, double right, double up, double zoom) {
    pose->heading += right / zoom;
    pose->pitch = CLAMP(pose->pitch + up / zoom, -MAX_PITCH, MAX_PITCH);
}

/* Both poses get the latest turn, since interpolating mouse motion would add latency. */
World simulation_get_view_world(const Simulation *simulation) {
    World world = *simulation->content->world;
    if (!simulation->is_interactive || !accepts_player_input(simulation))
        return world;
    ViewTurn pending = simulation->input->pending_turn;
    ViewTurn last = simulation->input->last_tick_turn;
    double zoom = world_get_camera(&world, 1).zoom;
    turn_pose(&world.player.previous_pose, last.right + pending.right, last.up + pending.up, zoom);
    turn_pose(&world.player.pose, pending.right, pending.up, zoom);
    return world;
}
