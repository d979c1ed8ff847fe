/* Matches things between two versions of a level, for hot reloading. */
#include "world/progress.h"

#include <string.h>

/* Adding 0 turns -0 into 0, so that equal positions have equal bytes. */
static GBytes *create_thing_key(int kind, Vec3 position) {
    const double fields[] = {kind, position.x + 0.0, position.y + 0.0};
    return g_bytes_new(fields, sizeof fields);
}

typedef GBytes *KeyFunction(const Level *level, int index);

static GBytes *create_pickup_key(const Level *level, int index) {
    return create_thing_key((int)level->pickups.items[index].kind,
                            level->pickups.items[index].position);
}

static GBytes *create_device_key(const Level *level, int index) {
    const Device *device = &level->devices.items[index];
    return create_thing_key((int)device->kind, device->pose.position);
}

static GBytes *create_prompt_key(const Level *level, int index) {
    const char *text = level->prompts.items[index].text;
    return g_bytes_new_static(text, strlen(text));
}

/* One flag for each item in one of a level's lists. */
typedef struct {
    const Level *level;
    bool *values;
    int count;
} FlagList;

/* Sets each flag in `to` whose item has the key of a flagged item in `from`. */
static void copy_flags(FlagList to, FlagList from, KeyFunction *create_key) {
    g_autoptr(GHashTable) keys =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, nullptr);
    for (int i = 0; i < from.count; i++)
        if (from.values[i])
            g_hash_table_add(keys, create_key(from.level, i));
    for (int i = 0; i < to.count; i++) {
        g_autoptr(GBytes) key = create_key(to.level, i);
        to.values[i] = g_hash_table_contains(keys, key);
    }
}

/* An edit can change any index, so things are matched by kind and position, and groups by name. */
void world_copy_progress(World *world, const World *old) {
    const Level *level = world->level, *old_level = old->level;
    copy_flags((FlagList){level, world->pickup_taken, level->pickups.count},
               (FlagList){old_level, old->pickup_taken, old_level->pickups.count},
               create_pickup_key);
    copy_flags((FlagList){level, world->device_used, level->devices.count},
               (FlagList){old_level, old->device_used, old_level->devices.count},
               create_device_key);
    copy_flags((FlagList){level, world->prompt_done, level->prompts.count},
               (FlagList){old_level, old->prompt_done, old_level->prompts.count},
               create_prompt_key);
    world->player.cores = 0;
    for (int i = 0; i < level->pickups.count; i++)
        world->player.cores +=
            world->pickup_taken[i] && level->pickups.items[i].kind == PICKUP_CORE;
    for (int old_group = GROUP_FIRST_NAMED; old_group < old_level->groups.count; old_group++)
        for (int i = GROUP_FIRST_NAMED; i < level->groups.count; i++)
            if (strcmp(old_level->groups.items[old_group], level->groups.items[i]) == 0)
                world->powered[i] = old->powered[old_group];
}
