/* The game in a window: connects a session to the menus, the tools and the platform, and runs one
 * frame at a time. */
#pragma once

#include "commands/frame_source.h"
#include "commands/play/event_router.h"
#include "commands/play/hot_reload.h"
#include "commands/play/presenter.h"

typedef struct {
    Options options;
    FrameSource source;
    Session *session; /* owned by `source` */
    Window *window;
    Input *input;
    Audio *audio;

    Preferences preferences;
    GameFlow flow;
    Tools tools;
    KeyRouter keys;
    EventRouter events;
    Presenter presenter;
    HotReload hot_reload;
    bool needs_redraw;
} Play;

Play *play_open(const Options *options, GError **error);
void play_close(Play *play);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Play, play_close)

bool play_handle_event(Play *play, const InputEvent *event, GError **error);
/* Polls input, advances the game by `seconds`, and presents a frame. `now` is a monotonic time. */
bool play_run_frame(Play *play, double now, double seconds, GError **error);
/* Saves the win, the settings, the panel's edits and the recording. It may run inside a failed Xlib
 * call or an interrupted script, so it calls neither SDL nor Lua. */
bool play_save_user_work(Play *play, GError **error);
