/* Records a run as a replay, and detects the tuning that ends a recording or voids a best time. */
#pragma once

#include "session/notifications.h"
#include "session/reloader.h"
#include "world/replay.h"

typedef struct {
    const LoadedContent *content;
    Notifications *notifications;
    char *path;     /* nullptr once written, or without --record */
    Replay *replay; /* while recording */
    GError *write_error;
    unsigned preset_choice_count, edit_count; /* the stack's, when last checked */
    bool was_tuned;
} Recorder;

/* Refuses a path that is not writable, or that holds anything but a replay. */
bool recorder_check_path(const char *path, GError **error);
void recorder_clear(Recorder *recorder);

/* Does nothing without a pending path or a level. */
void recorder_start(Recorder *recorder, uint64_t seed);
void recorder_add_key(Recorder *recorder, KeyChord chord, bool is_down);
/* Call after the world has run the tick. */
void recorder_add_tick(Recorder *recorder, const Actions *actions);
/* Writes the recording. One with no tick is dropped, and the path waits for the next level. */
void recorder_stop(Recorder *recorder);
/* Writes any recording, and reports a failure to write an earlier one. Call it before closing. */
bool recorder_finish(Recorder *recorder, GError **error);

/* Stops the recording if the panel has edited the stack since the last call. */
void recorder_check_edits(Recorder *recorder);
/* Accepts the stack's present edits as the starting state. */
void recorder_accept_edits(Recorder *recorder);
/* Whether a preset or a panel edit has been active since `was_tuned` was cleared. */
bool recorder_was_tuned(const Recorder *recorder);
