/* Resolves a level's models and textures, and bakes its maps. */
#include "render/level_render_data.h"

#include "base/source_location.h"

constexpr char TEXTURE_DIRECTORY[] = "textures";
constexpr char SKY_DIRECTORY[] = "sky";

static bool report_unknown_model(const Level *level, const char *category, Suggestion *names,
                                 Vec3 position, GError **error) {
    error_set(error, "row %d, column %d: unknown %s '%s'%s", cell_from_coordinate(position.y) + 1,
              cell_from_coordinate(position.x) + 1, category, names->unknown_name,
              suggestion_format_hint(names));
    return error_prefix_identifier_line(error, level->path, names->unknown_name);
}

static bool resolve_prop(PropInstance *resolved, const Level *level, const Prop *prop,
                         GError **error) {
    Suggestion names = {.unknown_name = prop->kind};
    resolved->kind = prop_kind_find(&names);
    if (!resolved->kind)
        return report_unknown_model(level, "prop", &names, prop->pose.position, error);
    resolved->axes = axes_from_angles(prop->pose.heading, prop->pose.pitch);
    V3 length_axis = v3_scale(resolved->axes.forward, (float)prop->length / 2);
    V3 width_axis = v3_scale(resolved->axes.right, (float)prop->width / 2);
    resolved->half_extent =
        v3(fabsf(length_axis.x) + fabsf(width_axis.x), fabsf(length_axis.y) + fabsf(width_axis.y),
           fabsf(length_axis.z) + (float)prop->height / 2);
    const Cell *cell = level_get_cell_at(level, prop->pose.position);
    double roof = cell->kind == CELL_WALL ? level->height : cell->height;
    resolved->is_above_roof = prop->pose.position.z + prop->height > roof + 2;
    return true;
}

static bool resolve_models(LevelRenderData *level_data, GError **error) {
    const Level *level = level_data->level;
    for (int i = 0; i < level->props.count; i++)
        if (!resolve_prop(&level_data->props[i], level, &level->props.items[i], error))
            return false;
    for (int i = 0; i < level->lamps.count; i++) {
        const Lamp *lamp = &level->lamps.items[i];
        Suggestion names = {.unknown_name = lamp->fixture};
        level_data->fixtures[i] = *lamp->fixture ? fixture_kind_find(&names) : nullptr;
        if (*lamp->fixture && !level_data->fixtures[i])
            return report_unknown_model(level, "fixture", &names, lamp->pose.position, error);
    }
    return true;
}

static bool load_textures(LevelRenderData *level_data, TextureCache *cache, ng_workers *workers,
                          GError **error) {
    static const char *const builtin[BUILTIN_COUNT] = {"paint",  "steel", "casing", "vent",
                                                       "hazard", "lamp",  "screen"};
    const Level *level = level_data->level;
    texture_cache_begin(cache, level->path);
    for (int i = 0; i < level->materials.count; i++)
        texture_cache_request_image(cache, TEXTURE_DIRECTORY, level->materials.items[i],
                                    &level_data->materials[i]);
    for (int i = 0; i < BUILTIN_COUNT; i++)
        texture_cache_request_image(cache, TEXTURE_DIRECTORY, builtin[i],
                                    &level_data->resources.builtin[i]);
    for (int i = 0; i < level->props.count; i++) {
        const char *name = level->props.items[i].material;
        PropInstance *resolved = &level_data->props[i];
        texture_cache_request_image(cache, TEXTURE_DIRECTORY,
                                    *name ? name : resolved->kind->material, &resolved->texture);
    }
    for (int i = 0; i < level->volumes.count; i++)
        if (level->volumes.items[i].kind == VOLUME_COOLANT)
            texture_cache_request_image(cache, TEXTURE_DIRECTORY, "plasma", &level_data->coolant);
    texture_cache_request_image(cache, SKY_DIRECTORY, level->sky, &level_data->sky);
    texture_cache_request_image(cache, TEXTURE_DIRECTORY, "stars", &level_data->stars);
    texture_cache_request_image(cache, TEXTURE_DIRECTORY, "moon", &level_data->moon);
    for (int i = 0; i < level->signs.count; i++)
        texture_cache_request_text(cache, level->signs.items[i].text, &level_data->signs[i]);
    return texture_cache_load(cache, workers, error);
}

LevelRenderData *level_render_data_create(const Level *level, TextureCache *cache,
                                          ng_workers *workers, GError **error) {
    LevelRenderData *level_data = g_new0(LevelRenderData, 1);
    level_data->level = level_ref(level);
    level_data->props = g_new0(PropInstance, level->props.count);
    level_data->fixtures = g_new0(const PropKind *, level->lamps.count);
    level_data->signs = g_new0(const Texture *, level->signs.count);
    level_data->door_fractions = g_new0(float, level->doors.count);
    if (!resolve_models(level_data, error) || !load_textures(level_data, cache, workers, error)) {
        level_render_data_destroy(level_data);
        return nullptr;
    }
    for (int i = 0; i <= CIRCLE_STEPS; i++)
        level_data->resources.circle[i] =
            v3_from_vec(vec_from_angles(2 * NG_PI * (i % CIRCLE_STEPS) / CIRCLE_STEPS, 0));
    g_autofree Footprint *footprints = g_new(Footprint, level->props.count);
    for (int i = 0; i < level->props.count; i++)
        footprints[i] = level_data->props[i].kind->footprint;
    level_data->maps = level_maps_create(level, footprints, workers);
    level_data->lighting = lighting_create(level_data->maps);
    return level_data;
}

void level_render_data_destroy(LevelRenderData *level_data) {
    if (!level_data)
        return;
    lighting_destroy(level_data->lighting);
    level_maps_destroy(level_data->maps);
    g_free(level_data->props);
    g_free(level_data->fixtures);
    g_free(level_data->signs);
    g_free(level_data->door_fractions);
    level_unref(level_data->level);
    g_free(level_data);
}
