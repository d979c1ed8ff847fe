/* Drone perception: field of view, line of sight, hearing and suspicion. */
#include "world/drone_senses.h"

#include "world/drone_mode.h"
#include "world/prompts.h"
#include "world/ray_cast.h"
#include "world/volumes.h"

/* The vision range grows with player.lit, which includes the drone's own searchlight. */
constexpr double DARK_RANGE = 3.0;
constexpr double LIT_RANGE = 17.0;
constexpr double TORCH_RANGE = 28.0;
constexpr double CHASE_RANGE = 10.0; /* minimum during a chase, even in darkness */
constexpr double PROXIMITY_RANGE = 1.2;
constexpr double HALF_FIELD_OF_VIEW = 42 * DEGREES;
constexpr double TORCH_HALF_FIELD_OF_VIEW = 110 * DEGREES;
/* Time from first detection to the chase. The minimum guarantees a warning. */
constexpr double MIN_ALERT_SECONDS = 0.8;
constexpr double MAX_ALERT_SECONDS = 3.0;
constexpr double SUSPICION_DECAY_SECONDS = 8.0;
constexpr double SUSPICION_THRESHOLD = 0.12;
constexpr double HEARING_RANGE = 13.0; /* at loudness 1; halved by occlusion */
constexpr double ALARM_RANGE = 20.0;

static double get_vision_range(const World *world, const Drone *drone) {
    const Player *player = &world->player;
    double off_axis = fabs(pose_get_bearing(&drone->pose, player->pose.position));
    if (player->torch && (off_axis < TORCH_HALF_FIELD_OF_VIEW || drone->mode == DRONE_CHASE))
        return TORCH_RANGE;
    double range = DARK_RANGE + (LIT_RANGE - DARK_RANGE) * player->lit;
    if (drone->mode == DRONE_CHASE)
        return fmax(range, CHASE_RANGE);
    return off_axis < HALF_FIELD_OF_VIEW ? range : PROXIMITY_RANGE;
}

/* Returns 0 if the player is not visible, rising to 1 at distance 0. */
static double get_detection_strength(const World *world, const Drone *drone) {
    Vec3 eye = drone->pose.position, chest = player_get_chest_position(&world->player);
    if (world->outcome != OUTCOME_PLAYING || !vec_is_within_xy(eye, chest, TORCH_RANGE))
        return 0;
    double distance = vec_distance_xy(eye, chest), range = get_vision_range(world, drone);
    if (distance >= range || !world_has_line_of_sight(world, RAY_SIGHT, eye, chest))
        return 0;
    range = fmax(PROXIMITY_RANGE, range * volumes_get_transmittance(world, eye, chest));
    return fmax(0, 1 - distance / range);
}

static void raise_alarm(World *world, Drone *drone) {
    drone_set_mode(world, drone, DRONE_CHASE);
    if (world->times_spotted == 0)
        prompts_show_hint(world, "Spotted! Hold {sprint} to sprint out of its sight, or stun it.");
    for (int i = 0; i < world->level->patrols.count; i++) {
        Drone *other = &world->drones[i];
        if (drone_is_awake(other) && other->mode != DRONE_CHASE &&
            vec_is_within_xy(other->pose.position, drone->pose.position, ALARM_RANGE))
            drone_start_search(world, other, drone->last_known_position);
    }
}

void drone_update_vision(World *world, Drone *drone) {
    double strength = get_detection_strength(world, drone);
    drone->sees_player = strength > 0;
    if (!drone->sees_player) {
        drone->seconds_since_sighting += TICK_SECONDS;
        if (drone->mode != DRONE_CHASE)
            drone->suspicion =
                move_toward(drone->suspicion, 0, TICK_SECONDS / SUSPICION_DECAY_SECONDS);
        return;
    }
    drone->seconds_since_sighting = 0;
    drone->last_known_position = player_get_chest_position(&world->player);
    double rate =
        1 / MAX_ALERT_SECONDS + (1 / MIN_ALERT_SECONDS - 1 / MAX_ALERT_SECONDS) * strength;
    drone->suspicion = move_toward(drone->suspicion, 1, rate * TICK_SECONDS);
    if (drone->mode != DRONE_CHASE && drone->suspicion == 1)
        raise_alarm(world, drone);
    else if (drone->mode == DRONE_PATROL && drone->suspicion > SUSPICION_THRESHOLD)
        drone_set_mode(world, drone, DRONE_SUSPICIOUS);
}

static bool can_hear(const World *world, const Drone *drone, Vec3 position, double loudness) {
    double range = HEARING_RANGE * loudness;
    return vec_is_within_xy(drone->pose.position, position, range) &&
           (vec_is_within_xy(drone->pose.position, position, range / 2) ||
            world_has_line_of_sight(world, RAY_SOUND, drone->pose.position, position));
}

void drones_report_noise(World *world, Vec3 position, double loudness) {
    for (int i = 0; i < world->level->patrols.count; i++) {
        Drone *drone = &world->drones[i];
        if (!drone_is_awake(drone) || drone->sees_player ||
            !can_hear(world, drone, position, loudness))
            continue;
        /* Noise alone never starts a chase, but a loud one exceeds SEARCH_SUSPICION. */
        drone->suspicion = fmax(drone->suspicion, 0.2 + 0.45 * loudness);
        drone->last_known_position = position;
        if (drone->mode == DRONE_PATROL)
            drone_set_mode(world, drone, DRONE_SUSPICIOUS);
        else if (drone->mode == DRONE_SEARCH)
            drone_start_search(world, drone, position);
    }
}
