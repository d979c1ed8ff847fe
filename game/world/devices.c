/* Switches, terminals and jammers: selection, use and the jamming field. */
#include "world/devices.h"

#include "world/event_queue.h"
#include "world/ray_cast.h"

constexpr double USE_HALF_ANGLE = 60 * DEGREES;
constexpr double JAMMER_FULL_DISTANCE = 1.0;

int devices_find_usable(const World *world) {
    const Level *level = world->level;
    const Pose *eye = &world->player.pose;
    int best_index = -1;
    double best_angle = USE_HALF_ANGLE;
    for (int i = 0; i < level->devices.count; i++) {
        const Device *device = &level->devices.items[i];
        if (vec_distance_xy(eye->position, device->pose.position) > 2 * USE_DISTANCE ||
            (device->kind == DEVICE_JAMMER && world->device_used[i]))
            continue;
        double angle = fabs(pose_get_bearing(eye, device->pose.position));
        if (angle < best_angle &&
            is_in_interaction_range(level, world->doors, eye->position,
                                    device_get_use_position(device), USE_DISTANCE)) {
            best_index = i;
            best_angle = angle;
        }
    }
    return best_index;
}

static int find_nearest_camera(const Level *level, Vec3 position) {
    const SecurityCamera *cameras = level->cameras.items;
    int nearest = 0;
    for (int i = 1; i < level->cameras.count; i++)
        if (vec_distance_xy(cameras[i].pose.position, position) <
            vec_distance_xy(cameras[nearest].pose.position, position))
            nearest = i;
    return nearest;
}

static void use_device(World *world, int index) {
    const Device *device = &world->level->devices.items[index];
    bool is_switch = device->kind == DEVICE_SWITCH;
    world->device_used[index] = !is_switch || !world->device_used[index];
    if (device->group != GROUP_MAINS)
        world->powered[device->group] = is_switch && !world->powered[device->group];

    if (device->kind != DEVICE_TERMINAL || world->level->cameras.count == 0) {
        world_emit_event(world, device->kind == DEVICE_JAMMER ? EVENT_JAMMER_OFF : EVENT_SWITCH,
                         device->pose.position, 1);
        return;
    }
    world_emit_event(world, EVENT_TERMINAL_ON, device->pose.position, 1);
    world->player.terminal = index;
    world->player.camera = find_nearest_camera(world->level, device->pose.position);
}

void devices_close_terminal(World *world) {
    if (world->player.terminal >= 0)
        world_emit_player_event(world, EVENT_TERMINAL_OFF);
    world->player.terminal = world->player.camera = -1;
}

static void update_terminal(World *world, const Actions *actions) {
    int camera_count = world->level->cameras.count;
    int step =
        (actions_is_pressed(actions, ACTION_RIGHT) ||
         actions_is_pressed(actions, ACTION_TURN_RIGHT) ||
         actions_is_pressed(actions, ACTION_FIRE)) -
        (actions_is_pressed(actions, ACTION_LEFT) || actions_is_pressed(actions, ACTION_TURN_LEFT));
    if (actions_is_pressed(actions, ACTION_USE) || actions_is_pressed(actions, ACTION_BACK)) {
        devices_close_terminal(world);
    } else if (step != 0) {
        world->player.camera = (world->player.camera + step + camera_count) % camera_count;
        world_emit_player_event(world, EVENT_TERMINAL_NEXT);
    }
}

void devices_tick(World *world, const Actions *actions) {
    if (world->player.terminal >= 0) {
        update_terminal(world, actions);
        return;
    }
    int device = actions_is_pressed(actions, ACTION_USE) ? devices_find_usable(world) : -1;
    if (device >= 0)
        use_device(world, device);
}

double devices_get_jammer_strength(const World *world) {
    double max_strength = 0;
    for (int i = 0; i < world->level->devices.count; i++) {
        const Device *device = &world->level->devices.items[i];
        if (device->kind != DEVICE_JAMMER || world->device_used[i])
            continue;
        double distance = vec_distance_xy(world->player.pose.position, device->pose.position);
        double strength = (device->radius - distance) / (device->radius - JAMMER_FULL_DISTANCE);
        max_strength = fmax(max_strength, ng_clamp_double(strength, 0, 1));
    }
    return max_strength;
}
