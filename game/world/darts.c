/* Dart projectiles: aim assist, flight, and hits on drones, lamps and surfaces. */
#include "world/darts.h"

#include "world/drone_mode.h"
#include "world/drone_senses.h"
#include "world/event_queue.h"
#include "world/ray_cast.h"

constexpr double DART_SPEED = 45.0;
constexpr double DART_RANGE = 60.0;
constexpr double RELOAD_SECONDS = 0.7;
constexpr double DRONE_HIT_RADIUS = 0.65;
constexpr double LAMP_HIT_RADIUS = 0.35;
/* Extra hit radius per meter of distance, because keys and sticks aim coarsely. */
constexpr double AIM_ASSIST_SLOPE = 0.02;
constexpr double DART_LOUDNESS = 0.8;

/* A nearest-hit query. Each hit shortens max_distance. */
typedef struct {
    Vec3 origin, direction;
    double max_distance, assist_slope;
} TargetRay;

static bool intersect_sphere(const World *world, TargetRay *ray, Vec3 center, double radius) {
    Vec3 offset = vec_sub(center, ray->origin);
    double distance = vec_dot(offset, ray->direction);
    if (distance < 0 || distance > ray->max_distance)
        return false;
    double miss_distance = vec_distance(offset, vec_scale(ray->direction, distance));
    if (miss_distance > radius + distance * ray->assist_slope ||
        !world_has_line_of_sight(world, RAY_SHOT, center, ray->origin))
        return false;
    ray->max_distance = distance;
    return true;
}

static DartTarget find_first_target(const World *world, TargetRay ray) {
    const Level *level = world->level;
    DartTarget target = {-1, -1, vec_add(ray.origin, ray.direction)};
    for (int i = 0; i < level->lamps.count; i++) {
        const Lamp *lamp = &level->lamps.items[i];
        if (lamp->breakable && !world->lamp_broken[i] && world->powered[lamp->group] &&
            intersect_sphere(world, &ray, lamp->pose.position, LAMP_HIT_RADIUS))
            target = (DartTarget){-1, i, lamp->pose.position};
    }
    for (int i = 0; i < level->patrols.count; i++) {
        const Drone *drone = &world->drones[i];
        if (!drone_is_awake(drone) ||
            !intersect_sphere(world, &ray, drone->pose.position, DRONE_HIT_RADIUS))
            continue;
        Vec3 lead = vec_scale(drone->velocity, ray.max_distance / DART_SPEED);
        target = (DartTarget){i, -1, vec_add(drone->pose.position, lead)};
    }
    return target;
}

DartTarget darts_find_target(const World *world) {
    const Pose *eye = &world->player.pose;
    Vec3 direction = vec_from_angles(eye->heading, eye->pitch);
    return find_first_target(world,
                             (TargetRay){eye->position, direction, DART_RANGE, AIM_ASSIST_SLOPE});
}

void darts_fire(World *world) {
    Player *player = &world->player;
    if (player->reload_seconds > 0)
        return;
    if (player->darts == 0) {
        world_emit_player_event(world, EVENT_DRY_FIRE);
        return;
    }
    player->darts--;
    player->reload_seconds = RELOAD_SECONDS;
    world_emit_player_event(world, EVENT_FIRE);

    Vec3 from = player->pose.position, aim = darts_find_target(world).aim_point;
    Pose pose = {from, vec_get_heading(from, aim), vec_get_pitch(from, aim)};
    int slot = 0;
    while (slot < WORLD_MAX_DARTS - 1 && world->darts[slot].is_active)
        slot++;
    world->darts[slot] = (Dart){pose, pose, true};
}

static void move_dart(World *world, Dart *dart) {
    Vec3 from = dart->pose.position;
    Vec3 direction = vec_from_angles(dart->pose.heading, dart->pose.pitch);
    double step = DART_SPEED * TICK_SECONDS;
    Vec3 to = vec_add(from, vec_scale(direction, step));
    DartTarget target =
        find_first_target(world, (TargetRay){from, direction, step + DRONE_HIT_RADIUS, 0});
    double fraction = collision_cast_ray(world->level, world->doors, RAY_SHOT, from, to);
    dart->previous_pose = dart->pose;
    dart->pose.position = vec_mix(from, to, fraction);
    dart->is_active = target.drone_index < 0 && target.lamp_index < 0 && fraction >= 1 &&
                      vec_distance(to, world->player.pose.position) < DART_RANGE;

    if (target.drone_index >= 0) {
        drone_set_mode(world, &world->drones[target.drone_index], DRONE_STUNNED);
    } else if (target.lamp_index >= 0) {
        world->lamp_broken[target.lamp_index] = true;
        world_emit_event(world, EVENT_LAMP_BROKEN, target.aim_point, 1);
        drones_report_noise(world, target.aim_point, DART_LOUDNESS);
    } else if (fraction < 1) {
        Vec3 impact = vec_sub(dart->pose.position, vec_scale(direction, 0.1));
        world_emit_event(world, EVENT_DART_HIT, impact, 1);
        drones_report_noise(world, impact, DART_LOUDNESS);
    }
}

void darts_tick(World *world) {
    for (int i = 0; i < WORLD_MAX_DARTS; i++)
        if (world->darts[i].is_active)
            move_dart(world, &world->darts[i]);
}
