/* Carries the chosen preset and unsaved panel edits from one run of `play` to the next. */
#pragma once

#include "effect_stack/user_state_store.h"
#include "session/notifications.h"
#include "session/reloader.h"

typedef struct {
    const LoadedContent *content;
    Notifications *notifications;
    UserStateStore *store; /* nullptr until state_saver_restore */
    double next_autosave_time;
    unsigned edit_count; /* at the last autosave */
    bool has_reported_failure;
} StateSaver;

void state_saver_clear(StateSaver *saver);
/* Applies the state that was stored for the scripts in `options`. */
void state_saver_restore(StateSaver *saver, const ScriptLoadOptions *options);
/* Calls no Lua, so that an exit handler can use it. */
bool state_saver_save(StateSaver *saver, GError **error);
/* Saves once editing has paused. Call every frame, with a monotonic time in seconds. */
void state_saver_autosave(StateSaver *saver, double now);
