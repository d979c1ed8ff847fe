/* The fixed-step update: live or replayed input drives the world, and then the scripts' hooks. */
#pragma once

#include "session/hook_runner.h"
#include "session/recorder.h"
#include "session/tick_clock.h"

/* Called after each tick, when `world` holds that tick's events. */
typedef void TickListener(const World *world, void *context);

typedef struct {
    Replay *replay; /* nullptr while the player has control */
    int tick_index;
    bool is_backdrop;            /* its hotkeys and toasts are ignored */
    bool applies_preset_choices; /* its own scripts are loaded, so its presets exist */
} Playback;

typedef struct {
    const LoadedContent *content;
    InputMapper *input;
    HookRunner *hooks;
    Recorder *recorder;
    Notifications *notifications;
    bool is_interactive;

    TickClock clock;
    Playback playback;
    bool is_world_paused;     /* hooks, tweens and the effect clock still run */
    bool did_world_step;      /* on the last tick */
    double tick_milliseconds; /* spent on ticks since the caller last cleared this */
    TickListener *listener;
    void *listener_context;
} Simulation;

/* Takes the replay in `playback`, and destroys the previous one. */
void simulation_set_playback(Simulation *simulation, Playback playback);
/* -1 without a replay. After its last tick, the world gets no input. */
int simulation_get_replay_length(const Simulation *simulation);
bool simulation_has_replay_ended(const Simulation *simulation);

/* `name` is from key_names.h, and may include modifiers. A hotkey runs at once, and an action
 * reaches the next tick however short the press. An unknown name is an error unless interactive. */
bool simulation_handle_key(Simulation *simulation, const char *name, bool is_down, GError **error);
/* Releases every key and stick, for when a menu opens or the window loses focus. */
bool simulation_release_keys(Simulation *simulation, GError **error);
/* Adds radians to the next tick's turn. */
void simulation_turn_view(Simulation *simulation, double right, double up);

/* Runs the ticks up to `elapsed_seconds`. */
bool simulation_run_until(Simulation *simulation, double elapsed_seconds, GError **error);
/* Advances toasts, fades and the response to a key, while the world and the effect clock are
 * stopped. Returns whether the frame may have changed. */
bool simulation_run_idle(Simulation *simulation, double seconds);

/* A copy of the world for drawing, with mouse motion applied that no tick has taken yet. */
World simulation_get_view_world(const Simulation *simulation);
