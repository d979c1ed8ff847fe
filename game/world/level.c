/* Level allocation and reference counting. */
#include "world/level.h"

#include <string.h>

void *list_reserve_item(void *items, int count, size_t item_size) {
    bool is_full = (count & (count - 1)) == 0; /* the capacity is the next power of two */
    return is_full ? g_realloc_n(items, MAX(1, 2 * count), item_size) : items;
}

Level *level_create(void) {
    Level *level = g_atomic_rc_box_new0(Level);
    level->strings = g_string_chunk_new(1024);
    LIST_APPEND(level->groups, "mains");
    LIST_APPEND(level->groups, "alarm");
    LIST_APPEND(level->groups, "exit");
    return level;
}

Level *level_ref(const Level *level) {
    return g_atomic_rc_box_acquire((Level *)level);
}

static void level_clear(void *data) {
    Level *level = data;
    void *arrays[] = {level->cells,           level->materials.items, level->groups.items,
                      level->lamps.items,     level->props.items,     level->signs.items,
                      level->volumes.items,   level->cables.items,    level->doors.items,
                      level->pickups.items,   level->devices.items,   level->cameras.items,
                      level->waypoints.items, level->patrols.items,   level->prompts.items};
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_free(arrays[i]);
    g_string_chunk_free(level->strings);
    g_free(level->collision_grid.boxes);
    g_free(level->collision_grid.cell_offsets);
}

void level_unref(Level *level) {
    if (level)
        g_atomic_rc_box_release_full(level, level_clear);
}

int level_count_cores(const Level *level) {
    int core_count = 0;
    for (int i = 0; i < level->pickups.count; i++)
        core_count += level->pickups.items[i].kind == PICKUP_CORE;
    return core_count;
}
