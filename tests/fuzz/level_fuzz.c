/* Fuzzes the level loader. */
#include "script/level_file.h"
#include "world/collision_grid.h"
#include "world/state.h"

#include <stdlib.h>
#include <unistd.h>

/* Every level that loads must simulate without penetration or non-finite state. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree char *path = nullptr;
    int file = g_file_open_tmp("level-XXXXXX.lua", &path, nullptr);
    if (write(file, data, size) != (ssize_t)size)
        abort();
    close(file);
    g_autoptr(Level) level = level_file_load(path, nullptr, nullptr);
    unlink(path);
    if (!level)
        return 0;

    g_autoptr(World) world = world_create(level, 1);
    for (int tick = 0; tick < 2 * TICKS_PER_SECOND; tick++) {
        uint64_t bits = ng_random(size, tick / 10);
        world_tick(world, &(Actions){.held = bits, .pressed = bits >> 32, .forward = STICK_MAX});
        if (!isfinite(world_get_state(world).lit) ||
            !collision_is_free(level, nullptr, PLAYER_COLLIDER, world->player.pose.position))
            abort();
    }
    world_swap_level(world, level);
    return 0;
}
