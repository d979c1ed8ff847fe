/* An LRU cache of shadow maps, keyed by the light and the doors near it. */
#include "render/shading/shadow_cache.h"

/* MIN_SLOT_LIMIT maps are preallocated. The cache grows beyond that only up to twice a frame's
 * light count, so heap usage is constant in ordinary levels. */
constexpr int MIN_SLOT_LIMIT = 256;
constexpr int MAX_SLOTS = 2 * MAX_SHADOW_MAPS;

struct ShadowCache {
    uint64_t frame;
    int slot_count;
    uint64_t keys[MAX_SLOTS];      /* a hash of a map's inputs */
    uint64_t last_used[MAX_SLOTS]; /* the last frame that needed it */
    bool is_transient[MAX_SLOTS];  /* used by one frame only, as with a moving light */
    ShadowMap *maps[MAX_SLOTS];
    GArray *open_doors; /* of int: indices into Level.doors, for the current frame */
};

ShadowCache *shadow_cache_create(void) {
    ShadowCache *cache = g_new0(ShadowCache, 1);
    cache->open_doors = g_array_new(false, false, sizeof(int));
    for (int slot = 0; slot < MIN_SLOT_LIMIT; slot++)
        cache->maps[slot] = g_new(ShadowMap, 1);
    return cache;
}

void shadow_cache_destroy(ShadowCache *cache) {
    for (int slot = 0; slot < MAX_SLOTS; slot++)
        g_free(cache->maps[slot]);
    g_array_unref(cache->open_doors);
    g_free(cache);
}

static void list_open_doors(ShadowCache *cache, const Level *level, const float *door_fractions) {
    g_array_set_size(cache->open_doors, 0);
    for (int i = 0; i < level->doors.count; i++)
        if (door_fractions[i] > 0)
            g_array_append_val(cache->open_doors, i);
}

static uint64_t hash_float(uint64_t hash, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return ng_random(hash, bits);
}

static uint64_t compute_key(const ShadowCache *cache, const SceneLight *light, const Level *level,
                            const float *door_fractions) {
    uint64_t key = hash_float(hash_float(1, light->position.x), light->position.y);
    key = hash_float(hash_float(key, light->position.z), light->radius);
    float range = light->radius + 4 * CELL;
    for (guint k = 0; k < cache->open_doors->len; k++) {
        int i = g_array_index(cache->open_doors, int, k);
        const Door *door = &level->doors.items[i];
        if (fabsf((door->column + 0.5F) * CELL - light->position.x) < range &&
            fabsf((door->row + 0.5F) * CELL - light->position.y) < range)
            key = hash_float(key + i, door_fractions[i]);
    }
    return key;
}

static int find_slot(const ShadowCache *cache, uint64_t key) {
    for (int slot = 0; slot < cache->slot_count; slot++)
        if (cache->keys[slot] == key)
            return slot;
    return -1;
}

/* A moving light reuses its slot of the previous frame. Otherwise the cache grows, up to
 * `slot_limit`, and then evicts the least recently used map. */
static int acquire_slot(ShadowCache *cache, int slot_limit) {
    int oldest = 0;
    for (int slot = 0; slot < cache->slot_count; slot++) {
        if (cache->is_transient[slot] && cache->last_used[slot] != cache->frame)
            return slot;
        if (cache->last_used[slot] < cache->last_used[oldest])
            oldest = slot;
    }
    if (cache->slot_count >= slot_limit)
        return oldest;
    if (!cache->maps[cache->slot_count])
        cache->maps[cache->slot_count] = g_new(ShadowMap, 1);
    return cache->slot_count++;
}

void shadow_cache_assign_maps(ShadowCache *cache, const LevelMaps *maps,
                              const float *door_fractions, GArray *light_array) {
    SceneLight *lights = (SceneLight *)light_array->data;
    int count = (int)light_array->len;
    uint64_t keys[MAX_SHADOW_MAPS];
    cache->frame++;
    list_open_doors(cache, maps->level, door_fractions);
    for (int i = 0; i < count; i++) {
        keys[i] = compute_key(cache, &lights[i], maps->level, door_fractions);
        int slot = find_slot(cache, keys[i]);
        lights[i].shadow = slot < 0 ? nullptr : cache->maps[slot];
        if (slot >= 0) {
            cache->last_used[slot] = cache->frame;
            cache->is_transient[slot] = false;
        }
    }
    for (int i = 0; i < count; i++) {
        if (lights[i].shadow)
            continue;
        int slot = acquire_slot(cache, ng_max(2 * count, MIN_SLOT_LIMIT));
        cache->keys[slot] = keys[i];
        cache->last_used[slot] = cache->frame;
        cache->is_transient[slot] = true;
        shadow_map_render(cache->maps[slot], maps, door_fractions, lights[i].position,
                          lights[i].radius);
        lights[i].shadow = cache->maps[slot];
    }
}
