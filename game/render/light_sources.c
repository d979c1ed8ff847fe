/* Collects a frame's lights: the simulated ones, and visual-only lights for signs and items. */
#include "render/level_render_data.h"
#include "render/models/actors.h"

static void add_point_light(Lighting *lighting, Vec3 position, Rgb color, double intensity,
                            double radius, float beam) {
    Light light = {.position = position,
                   .color = color,
                   .intensity = (float)intensity,
                   .radius = (float)radius,
                   .cos_inner = -1,
                   .cos_outer = -2};
    lighting_add_light(lighting, light, beam, 0.5F);
}

static Vec3 get_point_ahead(Pose pose, double distance) {
    return vec_add(pose.position, vec_scale(vec_from_angles(pose.heading, 0), distance));
}

static void add_emissive_lights(const World *world, Lighting *lighting) {
    const Level *level = world->level;
    for (int i = 0; i < level->signs.count; i++) {
        const Sign *sign = &level->signs.items[i];
        if (world->powered[sign->group])
            add_point_light(lighting, get_point_ahead(sign->pose, 0.5 + sign->size), sign->color,
                            sign->glow * (0.3 + sign->size), 2 + 4 * sign->size, 0.5F);
    }
    for (int i = 0; i < level->pickups.count; i++) {
        const Pickup *pickup = &level->pickups.items[i];
        bool is_core = pickup->kind == PICKUP_CORE;
        if (!world->pickup_taken[i])
            add_point_light(lighting, vec_with_z(pickup->position, is_core ? PICKUP_HEIGHT : 0.6),
                            pickup_get_color(pickup->kind), is_core ? 1.2 : 0.35, is_core ? 4 : 2,
                            2);
    }
    for (int i = 0; i < level->devices.count; i++)
        if (level->devices.items[i].kind == DEVICE_TERMINAL)
            add_point_light(lighting, get_point_ahead(level->devices.items[i].pose, 0.6), GREEN,
                            0.3, 2.5, 1);
    bool is_open = world->powered[GROUP_EXIT];
    if (level->has_exit)
        add_point_light(lighting, vec_with_z(level->exit.position, 0.8), is_open ? GREEN : RED,
                        is_open ? 1.6 : 0.3, 4, 2);
}

void light_sources_collect(const FrameContext *frame, V3 eye) {
    const World *world = frame->world;
    const Level *level = world->level;
    Lighting *lighting = frame->level_data->lighting;
    lighting_begin_frame(lighting, frame->visible, frame->level_data->door_fractions, eye);
    lighting_add_light(lighting, world_get_torch_light(world, frame->blend), 0.04F, 1);
    for (int i = 0; i < level->patrols.count; i++)
        lighting_add_light(lighting, world_get_searchlight(world, i, frame->blend), 1.6F, 1);
    for (int i = 0; i < level->lamps.count; i++)
        lighting_add_light(lighting, world_get_lamp_light(world, i, frame->blend, frame->flicker),
                           (float)level->lamps.items[i].beam, 1);
    add_emissive_lights(world, lighting);
    lighting_end_frame(lighting);
    lighting_collect_fog(lighting, world->powered);
}
