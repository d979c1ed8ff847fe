/* The frame loop that play, capture, test and bench share:
 *
 *     input -> 60 Hz world -> Lua hooks -> scene -> effect passes -> HUD
 *
 * A session connects the objects that do each step, and handles the transitions that involve
 * several of them. The caller supplies input and time to `simulation`, and takes the pixels. */
#pragma once

#include "session/frame_renderer.h"
#include "session/simulation.h"
#include "session/state_saver.h"

typedef struct {
    Notifications notifications;
    Reloader reloader;
    InputMapper input;
    HookRunner hooks;
    Recorder recorder;
    Simulation simulation;
    FrameRenderer renderer;
    StateSaver state_saver;

    SessionCache *owned_cache;
    double start_time; /* of the effect clock */
    bool persists_user_state;
    char *dropped_lut_name; /* of the pass that dropped LUT files go to */
} Session;

/* Loads everything and runs the tick hooks once, so that the first frame can be drawn at once. */
Session *session_open(const SessionOptions *options, GError **error);
void session_close(Session *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Session, session_close)

/* Starts or restarts a level instead of any image or replay. The effect stack is unchanged. */
bool session_start_level(Session *session, const char *level, GError **error);
/* The same, driven by a replay whose hotkeys and toasts are ignored. */
bool session_start_backdrop(Session *session, const char *replay_path, GError **error);
/* Reloads scripts and assets into a new state, and swaps it in on success. After a failure,
 * `notifications.error` has the cause. */
bool session_reload(Session *session);
/* These two reload with another scene or one more script. A failure changes nothing. */
bool session_load_image(Session *session, const char *path, GError **error);
bool session_add_script(Session *session, const char *path, GError **error);

/* Saves the effect stack as a preset in the user's configuration directory. */
bool session_save_preset(Session *session, const char *name, bool overwrite, GError **error);
bool session_has_preset(const Session *session, const char *name);

/* `brightness` multiplies the exposure, and scripts see `is_calm` as game.calm. */
void session_set_comfort(Session *session, double brightness, bool is_calm);
/* Does nothing over an image or a stream, which has its own size. */
bool session_resize(Session *session, int width, int height, GError **error);
/* `output` has the renderer's size, any stride, and is readable. */
bool session_draw(Session *session, const ng_image *output, GError **error);

/* A reload replaces what these return. */
Stack *session_get_stack(const Session *session);
const Bindings *session_get_bindings(const Session *session);
/* These two are nullptr over an image or a stream. */
const World *session_get_world(const Session *session);
const char *session_get_level_name(const Session *session);
