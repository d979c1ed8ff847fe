/* Interpolates the camera, lights and doors between two ticks. */
#include "world/view.h"

constexpr double TORCH_RADIUS = 17.0;
constexpr double TORCH_INTENSITY = 2.4;
constexpr double TORCH_CONE = 27 * DEGREES;
constexpr double SEARCHLIGHT_INTENSITY = 3.0;
constexpr double SEARCHLIGHT_CONE = 28 * DEGREES;
constexpr double CAMERA_PAN = 14 * DEGREES;
constexpr int FLICKERS_PER_SECOND = 14;

double world_get_time(const World *world, double blend) {
    return fmax(0, (double)world->tick - 1 + blend) * TICK_SECONDS;
}

Camera world_get_camera(const World *world, double blend) {
    const Player *player = &world->player;
    if (player->camera >= 0) {
        Pose pose = world->level->cameras.items[player->camera].pose;
        pose.heading += CAMERA_PAN * ng_sin(0.5 * world_get_time(world, blend));
        return (Camera){pose, 1, true};
    }
    double scope = player->previous_scope + (player->scope - player->previous_scope) * blend;
    return (Camera){pose_mix(player->previous_pose, player->pose, blend), scope_get_zoom(scope),
                    false};
}

static double get_lamp_phase(const Lamp *lamp, double time) {
    return 2 * NG_PI * (time / lamp->period + lamp->phase);
}

/* A lamp flickers only during random bursts of one second. */
static bool is_lamp_dimmed(const Lamp *lamp, int index, double time) {
    uint64_t sample_index = (uint64_t)(time * FLICKERS_PER_SECOND);
    uint64_t burst_index = (sample_index + 5 * (uint64_t)index) / FLICKERS_PER_SECOND;
    return ng_random_unit(2 * (uint64_t)index, burst_index) < lamp->flicker &&
           ng_random_unit(2 * (uint64_t)index + 1, sample_index) < 0.4;
}

double world_get_lamp_output(const World *world, int index, double blend, Flicker flicker) {
    const Lamp *lamp = &world->level->lamps.items[index];
    if (world->lamp_broken[index] || !world->powered[lamp->group])
        return 0;
    double time = world_get_time(world, blend), output = 1;
    if (lamp->pulse > 0)
        output -= lamp->pulse * (0.5 - 0.5 * ng_cos(get_lamp_phase(lamp, time)));
    return flicker == FLICKER_SHOWN && lamp->flicker > 0 && is_lamp_dimmed(lamp, index, time)
               ? 0.25 * output
               : output;
}

Light world_get_lamp_light(const World *world, int index, double blend, Flicker flicker) {
    const Lamp *lamp = &world->level->lamps.items[index];
    Pose pose = lamp->pose;
    if (lamp_is_moving(lamp)) {
        double angle = get_lamp_phase(lamp, world_get_time(world, blend));
        pose.heading += lamp->spin ? angle : lamp->sweep * ng_sin(angle);
    }
    return light_create(pose, lamp->color,
                        lamp->intensity * world_get_lamp_output(world, index, blend, flicker),
                        lamp->radius, lamp->cone);
}

/* Offset down and to the right of the eye, so that it shades surface relief. */
Light world_get_torch_light(const World *world, double blend) {
    const Player *player = &world->player;
    Pose pose = pose_mix(player->previous_pose, player->pose, blend);
    pose.position = vec_add(pose.position,
                            vec_scale(vec_from_angles(pose.heading + NG_PI / 2, -NG_PI / 4), 0.3));
    return light_create(pose, (Rgb){1, 0.93f, 0.8f}, player->torch ? TORCH_INTENSITY : 0,
                        TORCH_RADIUS, TORCH_CONE);
}

Light world_get_searchlight(const World *world, int index, double blend) {
    static const Rgb mode_colors[] = {
        [DRONE_PATROL] = {0.7f, 0.88f, 1},  [DRONE_SUSPICIOUS] = {1, 0.75f, 0.2f},
        [DRONE_CHASE] = {1, 0.14f, 0.08f},  [DRONE_SEARCH] = {1, 0.55f, 0.15f},
        [DRONE_STUNNED] = {0.3f, 0.45f, 1}, [DRONE_ASLEEP] = {0.7f, 0.88f, 1}};
    const Drone *drone = &world->drones[index];
    return light_create(pose_mix(drone->previous_pose, drone->pose, blend),
                        mode_colors[drone->mode], SEARCHLIGHT_INTENSITY * drone->power,
                        SEARCHLIGHT_RADIUS, SEARCHLIGHT_CONE);
}

double world_get_door_open_fraction(const World *world, int index, double blend) {
    const DoorState *door = &world->doors[index];
    return ng_smoothstep(door->previous_open_fraction +
                         (door->open_fraction - door->previous_open_fraction) * blend);
}

bool world_is_cable_live(const World *world, int index) {
    const Cable *cable = &world->level->cables.items[index];
    return world->powered[cable->group] &&
           (cable->period == 0 ||
            fmod(world_get_time(world, 1) / cable->period + cable->phase, 1) < 0.5);
}
