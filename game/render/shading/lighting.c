/* Per-frame light culling, per-cell light masks, bounce light and fog volumes. */
#include "render/shading/lighting.h"

#include "render/geometry/depth_sort.h"
#include "render/shading/light_budget.h"
#include "render/shading/shadow_cache.h"

constexpr float BOUNCE_STRENGTH = 0.055F;

Lighting *lighting_create(const LevelMaps *maps) {
    const Level *level = maps->level;
    Lighting *lighting = g_new0(Lighting, 1);
    lighting->maps = maps;
    for (int i = 0; i < MAX_LIGHT_MASKS; i++)
        lighting->cell_masks[i] = g_new(uint64_t, (size_t)level->column_count * level->row_count);
    lighting->lights = g_array_new(false, false, sizeof(SceneLight));
    lighting->fog_volumes = g_array_new(false, false, sizeof(FogVolume));
    lighting->cell_bounce = g_new0(Rgb, (size_t)level->column_count * level->row_count);
    lighting->bounce = mip_allocate(level->column_count, level->row_count);
    lighting->shadows = shadow_cache_create();
    return lighting;
}

void lighting_destroy(Lighting *lighting) {
    if (!lighting)
        return;
    for (int i = 0; i < MAX_LIGHT_MASKS; i++)
        g_free(lighting->cell_masks[i]);
    g_array_unref(lighting->lights);
    g_array_unref(lighting->fog_volumes);
    g_free(lighting->cell_bounce);
    g_free(lighting->bounce.texels);
    shadow_cache_destroy(lighting->shadows);
    g_free(lighting);
}

void lighting_begin_frame(Lighting *lighting, const VisibleCellSet *visible,
                          const float *door_fractions, V3 eye) {
    lighting->visible = visible;
    lighting->door_fractions = door_fractions;
    lighting->eye = eye;
    g_array_set_size(lighting->lights, 0);
    g_array_set_size(lighting->fog_volumes, 0);
}

void lighting_add_light(Lighting *lighting, Light light, float beam, float bounce) {
    V3 position = v3_from_vec(light.position);
    float radius = clampf(light.radius, 0.1F, LIGHT_MAX_RADIUS);
    if (light.intensity <= 0 ||
        !visible_cells_overlap_box(lighting->visible, position, radius, radius))
        return;
    SceneLight scene_light = {.position = position,
                              .direction = v3_from_vec(light.direction),
                              .color = color_scale(light.color, light.intensity),
                              .radius = radius,
                              .cos_outer = light.cos_outer,
                              .cone_scale = 1 / maxf(light.cos_inner - light.cos_outer, 1e-5F),
                              .beam = beam,
                              .bounce =
                                  bounce * BOUNCE_STRENGTH * saturate(1.1F - light.cos_outer)};
    g_array_append_val(lighting->lights, scene_light);
}

static bool affects_visible_cell(const Lighting *lighting, const ShadowMap *shadow) {
    const Level *level = lighting->maps->level;
    for (int i = 0; i < shadow->cell_count; i++) {
        int cell = shadow->cells[i].cell;
        if (lighting->visible->flags[cell / level->column_count][cell % level->column_count] &&
            level->cells[cell].kind != CELL_WALL)
            return true;
    }
    return false;
}

static void remove_occluded_lights(Lighting *lighting) {
    GArray *lights = lighting->lights;
    guint count = 0;
    for (guint i = 0; i < lights->len; i++)
        if (affects_visible_cell(lighting, get_scene_light(lights, i)->shadow))
            *get_scene_light(lights, count++) = *get_scene_light(lights, i);
    g_array_set_size(lights, count);
}

static void assign_lights_to_cells(Lighting *lighting) {
    const Level *level = lighting->maps->level;
    size_t cell_count = (size_t)level->column_count * level->row_count;
    lighting->mask_count = ((int)lighting->lights->len + LIGHT_MASK_BITS - 1) / LIGHT_MASK_BITS;
    for (int i = 0; i < lighting->mask_count; i++)
        memset(lighting->cell_masks[i], 0, cell_count * sizeof(uint64_t));
    memset(lighting->cell_bounce, 0, cell_count * sizeof *lighting->cell_bounce);
    for (guint i = 0; i < lighting->lights->len; i++) {
        const SceneLight *light = get_scene_light(lighting->lights, i);
        uint64_t *masks = lighting->cell_masks[i / LIGHT_MASK_BITS];
        for (int k = 0; k < light->shadow->cell_count; k++) {
            LitCell lit = light->shadow->cells[k];
            Rgb *bounce = &lighting->cell_bounce[lit.cell];
            *bounce = color_add(*bounce, color_scale(light->color, lit.bounce * light->bounce));
            masks[lit.cell] |= (uint64_t)lit.is_direct << i % LIGHT_MASK_BITS;
        }
    }
}

static uint8_t encode_bounce(float light) {
    return (uint8_t)(255 * sqrtf(saturate(light / BOUNCE_RANGE)) + 0.5F);
}

/* The mean of the open cells that share a cell's northwest corner. */
static uint64_t get_corner_bounce(const Lighting *lighting, int column, int row) {
    const Level *level = lighting->maps->level;
    Rgb sum = {0, 0, 0};
    float count = 1e-6F;
    for (int y = row - 1; y <= row; y++)
        for (int x = column - 1; x <= column; x++)
            if (!cell_is_wall(level, x, y)) {
                sum = color_add(sum, lighting->cell_bounce[y * level->column_count + x]);
                count++;
            }
    sum = color_scale(sum, 1 / count);
    return texel_from_bytes(
        (uint8_t[8]){encode_bounce(sum.r), encode_bounce(sum.g), encode_bounce(sum.b)});
}

static void fill_bounce_map(Lighting *lighting) {
    const VisibleCellSet *visible = lighting->visible;
    const MipLevel *mip = &lighting->bounce;
    /* Long props extend beyond the visible cells, and must not sample an earlier frame's light. */
    memset(mip->texels, 0x80, (size_t)(mip->width + 1) * (mip->height + 1) * sizeof(uint64_t));
    for (int row = visible->top; row <= visible->bottom + 1; row++)
        for (int column = visible->left; column <= visible->right + 1; column++)
            mip_get_row(mip, row)[column] = get_corner_bounce(lighting, column, row);
}

void lighting_end_frame(Lighting *lighting) {
    light_budget_merge(lighting->lights, MAX_LIGHTS);
    light_budget_select(lighting->lights, MAX_SHADOW_MAPS, lighting->eye);
    shadow_cache_assign_maps(lighting->shadows, lighting->maps, lighting->door_fractions,
                             lighting->lights);
    remove_occluded_lights(lighting);
    light_budget_select(lighting->lights, MAX_LIGHTS, lighting->eye);
    assign_lights_to_cells(lighting);
    fill_bounce_map(lighting);
}

static void add_fog_volume(Lighting *lighting, const Volume *volume) {
    const Level *level = lighting->maps->level;
    V3 low = v3_from_vec(volume->low), high = v3_from_vec(volume->high);
    V3 half = v3_scale(v3_sub(high, low), 0.5F), center = v3_add(low, half);
    if (!visible_cells_overlap_box(lighting->visible, center, half.x, half.y))
        return;
    const Cell *cell =
        level_get_cell(level, cell_from_coordinate(center.x), cell_from_coordinate(center.y));
    Rgb light =
        color_add(color_scale(lighting->cell_bounce[cell - level->cells], 1.5F), level->ambient);
    FogVolume fog = {low, high, volume->color, (float)volume->density, 0.12F};
    if (volume->kind == VOLUME_COOLANT) {
        light = (Rgb){0.3F, 0.3F, 0.3F};
        fog.high.z = low.z + 0.9F;
        fog.density = 0.16F;
    } else if (volume->kind == VOLUME_STEAM)
        fog.rise_speed = 0.7F;
    fog.color = (Rgb){fog.color.r * light.r, fog.color.g * light.g, fog.color.b * light.b};
    g_array_append_val(lighting->fog_volumes, fog);
}

static float get_fog_distance(const void *item, V3 eye) {
    const FogVolume *fog = item;
    return v3_length(v3_sub(v3_min(v3_max(eye, fog->low), fog->high), eye));
}

void lighting_collect_fog(Lighting *lighting, const bool powered[LEVEL_MAX_GROUPS]) {
    const Level *level = lighting->maps->level;
    for (int i = 0; i < level->volumes.count; i++)
        if (powered[level->volumes.items[i].group])
            add_fog_volume(lighting, &level->volumes.items[i]);
    if (lighting->fog_volumes->len <= MAX_FOG_VOLUMES)
        return;
    depth_sort_ascending(lighting->fog_volumes, (DepthOrder){get_fog_distance, lighting->eye});
    g_array_set_size(lighting->fog_volumes, MAX_FOG_VOLUMES);
}
