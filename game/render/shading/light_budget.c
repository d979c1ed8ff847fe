/* Light clustering and culling by importance, for frames with too many lights. */
#include "render/shading/light_budget.h"

#include "render/geometry/depth_sort.h"

/* Edge lengths in meters, finest first. Each divides CELL, so no voxel crosses a wall. */
constexpr float VOXEL_SIZES[] = {CELL / 4, CELL / 2, CELL};
/* The last selected lights fade by rank, so that one does not pop when it is culled. */
constexpr guint MAX_FADED_COUNT = 32;

/* Appends floor(value), clamped to `bit_count` bits, to `key`. */
static uint64_t append_field(uint64_t key, float value, int bit_count) {
    return key << bit_count | (uint64_t)clampf(value, 0, (float)((1 << bit_count) - 1));
}

/* Equal for lights in one voxel with a similar radius and, for spotlights, a similar cone. */
static uint64_t get_cluster_key(const SceneLight *light, float voxel_size) {
    uint64_t key = append_field(0, light->position.x / voxel_size, 12);
    key = append_field(key, light->position.y / voxel_size, 12);
    key = append_field(key, light->position.z / voxel_size, 8);
    key = append_field(key, 2 * sqrtf(light->radius), 4);
    bool is_spot = light_is_spot(light);
    V3 direction = is_spot ? light->direction : v3(0, 0, 0);
    key = append_field(key, is_spot ? 1 + 8 * sqrtf(1 - light->cos_outer) : 0, 4);
    key = append_field(key, 2 * direction.x + 2.5F, 3);
    key = append_field(key, 2 * direction.y + 2.5F, 3);
    return append_field(key, 2 * direction.z + 2.5F, 3);
}

static float lerp(float from, float to, float weight) {
    return from + (to - from) * weight;
}

/* Sums the colors, and averages every other property by luminance. */
static void merge_light(SceneLight *sum, const SceneLight *light) {
    sum->color = color_add(sum->color, light->color);
    float weight = saturate(rgb_get_luminance(light->color) / rgb_get_luminance(sum->color));
    sum->position = v3_madd(sum->position, v3_sub(light->position, sum->position), weight);
    sum->direction =
        v3_normalize(v3_madd(sum->direction, v3_sub(light->direction, sum->direction), weight));
    sum->radius = lerp(sum->radius, light->radius, weight);
    sum->cos_outer = lerp(sum->cos_outer, light->cos_outer, weight);
    sum->cone_scale = lerp(sum->cone_scale, light->cone_scale, weight);
    sum->beam = lerp(sum->beam, light->beam, weight);
    sum->bounce = lerp(sum->bounce, light->bounce, weight);
}

static int compare_cluster_keys(const void *a, const void *b, void *voxel_size) {
    uint64_t first = get_cluster_key(a, *(float *)voxel_size);
    uint64_t second = get_cluster_key(b, *(float *)voxel_size);
    return (first > second) - (first < second);
}

/* GLib's sort is stable, so the sums are the same on every system. */
static void merge_clusters(GArray *lights, float voxel_size) {
    g_array_sort_with_data(lights, compare_cluster_keys, &voxel_size);
    guint cluster_count = 0;
    uint64_t cluster_key = 0;
    for (guint i = 0; i < lights->len; i++) {
        const SceneLight *light = get_scene_light(lights, i);
        uint64_t key = get_cluster_key(light, voxel_size);
        if (i > 0 && key == cluster_key)
            merge_light(get_scene_light(lights, cluster_count - 1), light);
        else
            *get_scene_light(lights, cluster_count++) = *light;
        cluster_key = key;
    }
    g_array_set_size(lights, cluster_count);
}

void light_budget_merge(GArray *lights, guint max_count) {
    for (int i = 0; i < NG_COUNT(VOXEL_SIZES) && lights->len > max_count; i++)
        merge_clusters(lights, VOXEL_SIZES[i]);
}

/* Importance is luminance times the approximate fraction of the view that the light's sphere
 * covers. */
static float get_negated_importance(const void *item, V3 eye) {
    const SceneLight *light = item;
    V3 offset = v3_sub(light->position, eye);
    float radius_squared = light->radius * light->radius;
    return -rgb_get_luminance(light->color) * radius_squared /
           (radius_squared + v3_dot(offset, offset));
}

void light_budget_select(GArray *lights, guint max_count, V3 eye) {
    if (lights->len <= max_count)
        return;
    depth_sort_ascending(lights, (DepthOrder){get_negated_importance, eye});
    guint faded_count = MIN(lights->len - max_count, MAX_FADED_COUNT);
    for (guint i = 1; i <= faded_count; i++) {
        SceneLight *light = get_scene_light(lights, max_count - i);
        light->color = color_scale(light->color, (float)i / (float)(faded_count + 1));
    }
    g_array_set_size(lights, max_count);
}
