/* Fuzzes the replay parser. */
#include <stdlib.h>

#include "world/replay.h"

/* Every replay that parses must round-trip through replay_encode. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(Replay) replay = replay_parse("fuzz", data, size, nullptr);
    if (!replay)
        return 0;
    g_autoptr(GBytes) file = replay_encode(replay);
    g_autoptr(Replay) reloaded =
        replay_parse("fuzz", g_bytes_get_data(file, nullptr), g_bytes_get_size(file), nullptr);
    if (!reloaded || replay_get_tick_count(reloaded) != replay_get_tick_count(replay))
        abort();
    return 0;
}
