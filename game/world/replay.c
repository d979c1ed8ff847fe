/* The in-memory replay: recording, playback and checksum verification. */
#include "world/replay_internal.h"

/* Ten minutes of capacity, so that recording does not allocate during play. */
constexpr int RESERVED_TICKS = 10 * 60 * TICKS_PER_SECOND;
constexpr int RESERVED_KEYS = 1024;

Replay *replay_create(const char *level, uint64_t seed) {
    Replay *replay = g_new0(Replay, 1);
    replay->level = g_strdup(level);
    replay->seed = seed;
    replay->ticks = g_array_sized_new(false, false, sizeof(StoredTick), RESERVED_TICKS);
    replay->keys = g_array_sized_new(false, false, sizeof(ReplayKey), RESERVED_KEYS);
    replay->names = g_string_chunk_new(RESERVED_KEYS);
    return replay;
}

void replay_destroy(Replay *replay) {
    if (!replay)
        return;
    g_array_unref(replay->ticks);
    g_array_unref(replay->keys);
    g_string_chunk_free(replay->names);
    g_clear_pointer(&replay->script_bundle, g_bytes_unref);
    g_free(replay->level);
    g_free(replay->path);
    g_free(replay);
}

/* 16 bits halve the file size, and miss a tick's mismatch with probability 1/65536. */
static uint16_t fold_checksum(uint32_t checksum) {
    return checksum ^ checksum >> 16;
}

void replay_add_key(Replay *replay, const char *name, bool down) {
    ReplayKey key = {g_string_chunk_insert_const(replay->names, name),
                     down ? REPLAY_KEY_DOWN : REPLAY_KEY_UP};
    g_array_append_val(replay->keys, key);
}

void replay_add_preset_choice(Replay *replay, const char *preset) {
    ReplayKey key = {g_string_chunk_insert_const(replay->names, preset), REPLAY_PRESET_CHOSEN};
    g_array_append_val(replay->keys, key);
}

bool replay_set_script_bundle(Replay *replay, GBytes *bundle) {
    if (g_bytes_get_size(bundle) > REPLAY_MAX_BUNDLE_BYTES)
        return false;
    g_clear_pointer(&replay->script_bundle, g_bytes_unref);
    replay->script_bundle = g_bytes_ref(bundle);
    return true;
}

GBytes *replay_get_script_bundle(const Replay *replay) {
    return replay->script_bundle;
}

void replay_add_tick(Replay *replay, const Actions *actions, uint32_t checksum) {
    StoredTick tick = {*actions, replay->keys->len, fold_checksum(checksum)};
    if (replay_get_tick_count(replay) < REPLAY_MAX_TICKS)
        g_array_append_val(replay->ticks, tick);
}

const char *replay_get_level(const Replay *replay) {
    return replay->level;
}

uint64_t replay_get_seed(const Replay *replay) {
    return replay->seed;
}

int replay_get_tick_count(const Replay *replay) {
    return (int)replay->ticks->len;
}

ReplayTick replay_get_tick(const Replay *replay, int index) {
    if (index >= replay_get_tick_count(replay))
        return (ReplayTick){};
    const StoredTick *tick = &g_array_index(replay->ticks, StoredTick, index);
    guint first = index > 0 ? tick[-1].keys_end : 0;
    return (ReplayTick){tick->actions, &g_array_index(replay->keys, ReplayKey, first),
                        (int)(tick->keys_end - first)};
}

bool replay_verify_checksum(const Replay *replay, int index, uint32_t checksum, GError **error) {
    if (index >= replay_get_tick_count(replay))
        return true;
    uint16_t expected = g_array_index(replay->ticks, StoredTick, index).checksum;
    if (fold_checksum(checksum) == expected)
        return true;
    return error_set(error,
                     "%s: replay desynchronized at tick %d: expected checksum %04x, got %04x "
                     "(%.2f s); the level or the rules have changed since it was recorded",
                     replay->path ? replay->path : "recording", index + 1, expected,
                     fold_checksum(checksum), (index + 1) * TICK_SECONDS);
}
