/* A recorded run: the level, the seed and each tick's input. See docs/replays.md. */
#pragma once

#include "base/error.h"
#include "world/actions.h"

constexpr int REPLAY_VERSION = 2;
constexpr int REPLAY_MAX_TICKS = 24 * 60 * 60 * TICKS_PER_SECOND;

constexpr size_t REPLAY_MAX_BUNDLE_BYTES = (size_t)192 << 20;

typedef struct Replay Replay;

/* The file format stores these values. */
typedef enum : uint8_t { REPLAY_KEY_UP, REPLAY_KEY_DOWN, REPLAY_PRESET_CHOSEN } ReplayKeyKind;

/* A hotkey press or release, or a preset ("" for none) selected in the panel. */
typedef struct {
    const char *name;
    ReplayKeyKind kind;
} ReplayKey;

/* Playback dispatches `keys` in order, and then ticks the world with `actions`. */
typedef struct {
    Actions actions;
    const ReplayKey *keys;
    int key_count;
} ReplayTick;

/* `level` is a level's name or path. */
Replay *replay_create(const char *level, uint64_t seed);
void replay_destroy(Replay *replay);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Replay, replay_destroy)

/* Attaches a key event to the next tick that is added. */
void replay_add_key(Replay *replay, const char *name, bool down);
void replay_add_preset_choice(Replay *replay, const char *preset);
/* The scripts and files that the run was drawn with, opaque to this layer. Returns false, and
 * stores nothing, past REPLAY_MAX_BUNDLE_BYTES. */
bool replay_set_script_bundle(Replay *replay, GBytes *bundle);
/* `checksum` is of the world after the tick. Ticks past REPLAY_MAX_TICKS are dropped. */
void replay_add_tick(Replay *replay, const Actions *actions, uint32_t checksum);
bool replay_save(const Replay *replay, const char *path, GError **error);
/* Returns false if `path` is an existing file of another format. */
bool replay_can_overwrite(const char *path);

/* Fails with a specific error for a truncated, corrupt or newer file. */
Replay *replay_load(const char *path, GError **error);
/* As replay_load, from memory. `path` is used in errors. */
Replay *replay_parse(const char *path, const void *data, size_t length, GError **error);
GBytes *replay_encode(const Replay *replay);

const char *replay_get_level(const Replay *replay);
/* nullptr if none was recorded, as in version 1. */
GBytes *replay_get_script_bundle(const Replay *replay);
uint64_t replay_get_seed(const Replay *replay);
int replay_get_tick_count(const Replay *replay);
/* `index` starts at 0. Past the last tick, returns empty input. */
ReplayTick replay_get_tick(const Replay *replay, int index);
/* Fails, naming the file and the tick, if `checksum` differs from the one recorded at `index`. */
bool replay_verify_checksum(const Replay *replay, int index, uint32_t checksum, GError **error);
