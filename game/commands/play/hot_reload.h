/* Reloads the session when one of its files is saved, or when the panel discards its edits. */
#pragma once

#include "base/file_watcher.h"
#include "session/session.h"

typedef struct {
    FileWatcher *watcher;
    char *printed_error;
} HotReload;

void hot_reload_clear(HotReload *reload);
/* Call every frame. Returns whether the frame may have changed. */
bool hot_reload_update(HotReload *reload, Session *session, double now);
