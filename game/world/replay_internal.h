/* The replay's representation, private to replay.c and replay_file.c. */
#pragma once

#include "world/replay.h"

typedef struct {
    Actions actions;
    guint keys_end; /* exclusive; the range starts at the previous tick's keys_end */
    uint16_t checksum;
} StoredTick;

struct Replay {
    char *path; /* nullptr unless it was loaded */
    char *level;
    GBytes *script_bundle;
    uint64_t seed;
    GArray *ticks; /* of StoredTick */
    GArray *keys;  /* of ReplayKey */
    GStringChunk *names;
};
