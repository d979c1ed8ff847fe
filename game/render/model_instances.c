/* Culls the world's model instances, and adds the visible ones to the draw list. */
#include "render/geometry/depth_sort.h"
#include "render/level_render_data.h"
#include "render/models/actors.h"

constexpr int HEAT_LAMP = 70;
/* No further model is started once the frame's models have submitted this many quads. */
constexpr int MAX_SUBMITTED_QUADS = 250000;

/* Draws item `index` of one of the level's lists. The mesh origin is the instance's center. */
typedef void DrawFunction(const FrameContext *frame, MeshBuilder *mesh, int index);

/* A model in a visible cell. */
typedef struct {
    DrawFunction *draw;
    int index;
    Axes axes;
    V3 center; /* of its bounding sphere */
    float radius;
} Instance;

typedef struct {
    const FrameContext *frame;
    const Projection *projection;
    GArray *instances;
} InstanceList;

static void add_instance(InstanceList *list, DrawFunction *draw, int index, Pose pose,
                         float radius) {
    V3 center = v3_from_vec(pose.position);
    if (!visible_cells_overlap_box(list->frame->visible, center, radius, radius) ||
        !projection_is_sphere_visible(list->projection, center, radius))
        return;
    Instance instance = {draw, index, axes_from_angles(pose.heading, pose.pitch), center, radius};
    g_array_append_val(list->instances, instance);
}

static Pose remove_pitch(Pose pose) {
    return (Pose){pose.position, pose.heading, 0};
}

static void draw_prop(const FrameContext *frame, MeshBuilder *mesh, int index) {
    const Prop *prop = &frame->level_data->level->props.items[index];
    const PropInstance *resolved = &frame->level_data->props[index];
    mesh->origin = v3_from_vec(prop->pose.position);
    mesh->texture = resolved->texture;
    mesh->color = prop->color;
    mesh->power = frame->world->powered[prop->group];
    resolved->kind->draw(mesh, v3((float)prop->length, (float)prop->width, (float)prop->height));
}

static void list_props(InstanceList *list) {
    const FrameContext *frame = list->frame;
    const Level *level = frame->level_data->level;
    for (int i = 0; i < level->props.count; i++) {
        const Prop *prop = &level->props.items[i];
        const PropInstance *resolved = &frame->level_data->props[i];
        V3 base = v3_from_vec(prop->pose.position);
        if (!(resolved->is_above_roof && frame->visible->has_sky) &&
            !visible_cells_overlap_box(frame->visible, base, resolved->half_extent.x,
                                       resolved->half_extent.y))
            continue;
        /* The margin covers models, such as planters and desks, that exceed their boxes. */
        Instance instance = {draw_prop, i, resolved->axes,
                             v3_madd(base, resolved->axes.up, (float)prop->height / 2),
                             v3_length(resolved->half_extent) + 0.7F};
        if (projection_is_sphere_visible(list->projection, instance.center, instance.radius))
            g_array_append_val(list->instances, instance);
    }
}

static float get_headroom(const Level *level, const Lamp *lamp) {
    const Cell *cell = level_get_cell_at(level, lamp->pose.position);
    return cell->ceiling == MATERIAL_SKY ? 0 : cell->height - (float)lamp->pose.position.z;
}

static void draw_fixture(const FrameContext *frame, MeshBuilder *mesh, int index) {
    const Level *level = frame->level_data->level;
    const Lamp *lamp = &level->lamps.items[index];
    mesh->color = lamp->color;
    mesh->power = (float)world_get_lamp_output(frame->world, index, frame->blend, frame->flicker);
    mesh->material.heat += (uint8_t)(HEAT_LAMP * mesh->power);
    frame->level_data->fixtures[index]->draw(
        mesh, v3((float)lamp->pose.pitch, (float)lamp->pose.position.z, get_headroom(level, lamp)));
}

static void list_fixtures(InstanceList *list) {
    const FrameContext *frame = list->frame;
    const Level *level = frame->level_data->level;
    for (int i = 0; i < level->lamps.count; i++) {
        const Lamp *lamp = &level->lamps.items[i];
        if (!frame->level_data->fixtures[i] ||
            !visible_cells_overlap_box(frame->visible, v3_from_vec(lamp->pose.position), 1, 1))
            continue;
        Pose pose = remove_pitch(lamp->pose);
        if (lamp_is_moving(lamp))
            pose.heading = vec_get_heading(
                (Vec3){},
                world_get_lamp_light(frame->world, i, frame->blend, frame->flicker).direction);
        add_instance(list, draw_fixture, i, pose,
                     maxf((float)pose.position.z, get_headroom(level, lamp)) + 1);
    }
}

static void draw_panel(const FrameContext *frame, MeshBuilder *mesh, int index) {
    const LevelRenderData *level_data = frame->level_data;
    const Cell *cell = &level_data->level->cells[index];
    if (cell->kind == CELL_FENCE) {
        model_draw_fence(mesh, minf(cell->height, 2.8F));
        return;
    }
    if (cell->wall < MATERIAL_SKY) {
        mesh_set_texture(mesh, level_data->materials[cell->wall], GRAY(1));
        mesh_add_box(mesh, v3(0, 0, DOORWAY_HEIGHT), v3(0.2F, CELL, cell->height - DOORWAY_HEIGHT));
    }
    if (cell->kind == CELL_WINDOW) {
        model_draw_window(mesh);
        return;
    }
    mesh->texture = level_data->materials[cell->panel];
    mesh->color = frame->world->doors[cell->door].is_locked ? RED : CYAN;
    model_draw_door(mesh, level_data->door_fractions[cell->door]);
}

static void list_panels(InstanceList *list) {
    const VisibleCellSet *visible = list->frame->visible;
    for (int row = visible->top; row <= visible->bottom; row++)
        for (int column = visible->left; column <= visible->right; column++) {
            const Cell *cell = level_get_cell(visible->level, column, row);
            if (cell->kind <= CELL_WALL || !visible->flags[row][column])
                continue;
            Pose pose = {cell_get_center(column, row), cell->panel_along_x ? NG_PI / 2 : 0, 0};
            add_instance(list, draw_panel, row * visible->level->column_count + column, pose,
                         cell->height + 1);
        }
}

static Pose get_drone_pose(const FrameContext *frame, int index) {
    const Drone *drone = &frame->world->drones[index];
    return pose_mix(drone->previous_pose, drone->pose, frame->blend);
}

static void draw_drone(const FrameContext *frame, MeshBuilder *mesh, int index) {
    const Drone *drone = &frame->world->drones[index];
    mesh->color = world_get_searchlight(frame->world, index, frame->blend).color;
    mesh->power = (float)drone->power;
    model_draw_drone(mesh, drone, get_drone_pose(frame, index).pitch);
}

static void draw_dart(const FrameContext *, MeshBuilder *mesh, int) {
    model_draw_dart(mesh);
}

static void list_drones_and_darts(InstanceList *list) {
    const FrameContext *frame = list->frame;
    for (int i = 0; i < frame->world->level->patrols.count; i++)
        add_instance(list, draw_drone, i, remove_pitch(get_drone_pose(frame, i)), 0.8F);
    for (int i = 0; i < WORLD_MAX_DARTS; i++) {
        const Dart *dart = &frame->world->darts[i];
        if (dart->is_active)
            add_instance(list, draw_dart, i,
                         pose_mix(dart->previous_pose, dart->pose, frame->blend), 0.5F);
    }
}

static void draw_pickup(const FrameContext *frame, MeshBuilder *mesh, int index) {
    model_draw_pickup(mesh, frame->world->level->pickups.items[index].kind);
}

static void draw_exit(const FrameContext *frame, MeshBuilder *mesh, int) {
    mesh->power = frame->world->powered[GROUP_EXIT];
    mesh->color = frame->world->powered[GROUP_EXIT] ? GREEN : RED;
    model_draw_exit(mesh);
}

static void list_pickups_and_exit(InstanceList *list) {
    const World *world = list->frame->world;
    const Level *level = world->level;
    for (int i = 0; i < level->pickups.count; i++)
        if (!world->pickup_taken[i])
            add_instance(list, draw_pickup, i, (Pose){.position = level->pickups.items[i].position},
                         1.5F);
    if (level->has_exit)
        add_instance(list, draw_exit, 0, (Pose){.position = vec_with_z(level->exit.position, 0)},
                     2.5F);
}

static void draw_device(const FrameContext *frame, MeshBuilder *mesh, int index) {
    const World *world = frame->world;
    const Device *device = &world->level->devices.items[index];
    mesh->power =
        device->kind == DEVICE_JAMMER ? !world->device_used[index] : world->powered[device->group];
    model_draw_device(mesh, device->kind, (float)device->pose.position.z);
}

static void draw_camera(const FrameContext *, MeshBuilder *mesh, int) {
    model_draw_camera(mesh);
}

static void draw_sign(const FrameContext *frame, MeshBuilder *mesh, int index) {
    const Sign *sign = &frame->world->level->signs.items[index];
    mesh->texture = frame->level_data->signs[index];
    mesh->power = frame->world->powered[sign->group];
    model_draw_sign(mesh, sign);
}

static void list_devices_and_signs(InstanceList *list) {
    const LevelRenderData *level_data = list->frame->level_data;
    const Level *level = level_data->level;
    for (int i = 0; i < level->devices.count; i++)
        add_instance(list, draw_device, i, level->devices.items[i].pose, 1.6F);
    for (int i = 0; i < level->cameras.count; i++)
        add_instance(list, draw_camera, i, level->cameras.items[i].pose, 0.6F);
    for (int i = 0; i < level->signs.count; i++) {
        const Sign *sign = &level->signs.items[i];
        add_instance(list, draw_sign, i, sign->pose,
                     (float)sign->size * (level_data->signs[i]->aspect + 1));
    }
}

static float get_cable_length(const Cable *cable) {
    return (float)vec_distance_xy(cable->from, cable->to);
}

static void draw_cable(const FrameContext *frame, MeshBuilder *mesh, int index) {
    mesh->power = world_is_cable_live(frame->world, index);
    model_draw_cable(mesh, get_cable_length(&frame->world->level->cables.items[index]));
}

static V3 get_volume_size(const Volume *volume) {
    return v3_from_vec(vec_sub(volume->high, volume->low));
}

static void draw_pool(const FrameContext *frame, MeshBuilder *mesh, int index) {
    const Volume *pool = &frame->world->level->volumes.items[index];
    mesh->texture = frame->level_data->coolant;
    mesh->color = pool->color;
    model_draw_pool(mesh, get_volume_size(pool));
}

static void list_hazards(InstanceList *list) {
    const World *world = list->frame->world;
    const Level *level = world->level;
    for (int i = 0; i < level->cables.count; i++) {
        const Cable *cable = &level->cables.items[i];
        Pose pose = {vec_with_z(cable->from, 0), vec_get_heading(cable->from, cable->to), 0};
        add_instance(list, draw_cable, i, pose, get_cable_length(cable) + 0.2F);
    }
    for (int i = 0; i < level->volumes.count; i++) {
        const Volume *pool = &level->volumes.items[i];
        if (pool->kind == VOLUME_COOLANT && world->powered[pool->group])
            add_instance(list, draw_pool, i, (Pose){.position = vec_with_z(pool->low, 0)},
                         v3_length(get_volume_size(pool)));
    }
}

/* Returns false if it stopped at MAX_SUBMITTED_QUADS. */
static bool draw_instances(const FrameContext *frame, MeshBuilder mesh, const GArray *instances) {
    int limit = mesh.draw_list->submitted_count + MAX_SUBMITTED_QUADS;
    for (guint i = 0; i < instances->len; i++) {
        if (mesh.draw_list->submitted_count >= limit)
            return false;
        const Instance *instance = &g_array_index(instances, Instance, i);
        mesh_set_transform(&mesh, instance->center, &instance->axes, instance->radius);
        mesh.material.heat = HEAT_PROP;
        mesh.power = 1;
        instance->draw(frame, &mesh, instance->index);
    }
    return true;
}

/* The distance to the center counts too, or a large model around the eye would always be first. */
static float get_instance_distance(const void *item, V3 eye) {
    const Instance *instance = item;
    float to_center = v3_length(v3_sub(instance->center, eye));
    return to_center + maxf(to_center - instance->radius, 0);
}

void model_instances_draw(const FrameContext *frame, MeshBuilder mesh) {
    g_autoptr(GArray) instances = g_array_new(false, false, sizeof(Instance));
    InstanceList list = {frame, &mesh.draw_list->projection, instances};
    list_panels(&list);
    list_drones_and_darts(&list);
    list_pickups_and_exit(&list);
    list_devices_and_signs(&list);
    list_hazards(&list);
    list_fixtures(&list);
    list_props(&list);
    int first_quad = mesh.draw_list->count;
    if (draw_instances(frame, mesh, instances))
        return;
    /* Over budget: draw again, nearest first. Sorting every frame would make coplanar quads swap as
     * the eye moves, because the first one drawn passes the depth test. */
    mesh.draw_list->count = first_quad;
    depth_sort_ascending(instances,
                         (DepthOrder){get_instance_distance, mesh.draw_list->projection.eye});
    draw_instances(frame, mesh, instances);
}
