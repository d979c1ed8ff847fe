/* The drone AI's finite state machine: patrol, suspicious, chase, search, stunned, asleep. */
#include "world/drone.h"

#include "world/drone_flight.h"
#include "world/drone_mode.h"
#include "world/drone_senses.h"
#include "world/event_queue.h"
#include "world/hazards.h"
#include "world/path_finding.h"
#include "world/ray_cast.h"

constexpr double CHASE_SPEED = 3.6;
constexpr double SEARCH_SPEED = 2.4;
constexpr double SLOW_TURN_SPEED = 80 * DEGREES;
constexpr double FAST_TURN_SPEED = 260 * DEGREES;
constexpr double SCAN_AMPLITUDE = 55 * DEGREES;
constexpr double IDLE_PITCH = -15 * DEGREES;

constexpr double SUSPICIOUS_SECONDS = 2.0;
constexpr double SEARCH_SUSPICION = 0.25; /* minimum suspicion after SUSPICIOUS_SECONDS */
constexpr double TRACKING_SECONDS = 0.7;  /* a chase tracks the player this long without sight */
constexpr double CHASE_SECONDS = 5.0;     /* chase timeout, without line of sight */
constexpr double SEARCH_SECONDS = 12.0;
constexpr double SCAN_SECONDS = 2.0;
constexpr double SEARCH_RADIUS = 5.0;
constexpr double STUN_SECONDS = 14.0;

constexpr double STANDOFF_DISTANCE = 3.5;
constexpr double DARK_FIRING_RANGE = 4.0;
constexpr double LIT_FIRING_RANGE = 11.0;
constexpr double CHARGE_SECONDS = 1.3;
constexpr double SHOT_DAMAGE = 0.25;

static const Patrol *get_patrol(const World *world, const Drone *drone) {
    return &world->level->patrols.items[drone - world->drones];
}

Drone drone_create(const World *world, const Patrol *patrol) {
    const Waypoint *first = &world->level->waypoints.items[patrol->first_waypoint];
    bool is_awake = world->powered[patrol->group];
    double heading = first->heading;
    if (isnan(heading))
        heading = vec_get_heading(first->position, first[1 % patrol->waypoint_count].position);
    Pose pose = {vec_with_z(first->position, is_awake ? DRONE_HEIGHT : DRONE_LANDED_HEIGHT),
                 heading, IDLE_PITCH};
    return (Drone){.pose = pose,
                   .previous_pose = pose,
                   .mode = is_awake ? DRONE_PATROL : DRONE_ASLEEP,
                   .power = is_awake,
                   .goal = first->position,
                   .last_known_position = first->position,
                   .course = heading,
                   .path_goal_cell = -1};
}

/* Flies to drone->goal, facing forward. Once there, counts wait_seconds and returns true. */
static bool move_to_goal(World *world, Drone *drone, double speed, double turn_speed) {
    if (drone->wait_seconds > 0) {
        drone_hover(world, drone);
    } else if (!drone_fly_to_goal(world, drone, speed)) {
        if (vec_length(drone->velocity) > 0.3)
            drone->course = vec_get_heading((Vec3){}, drone->velocity);
        drone_turn_toward(drone, drone->course, turn_speed);
        return false;
    }
    drone->wait_seconds += TICK_SECONDS;
    return true;
}

static double get_scan_heading(const Drone *drone) {
    return drone->course + SCAN_AMPLITUDE * ng_sin(1.6 * drone->wait_seconds);
}

static void update_patrol(World *world, Drone *drone) {
    const Patrol *patrol = get_patrol(world, drone);
    const Waypoint *waypoints = &world->level->waypoints.items[patrol->first_waypoint];
    const Waypoint *waypoint = &waypoints[drone->waypoint];
    int next_index = (drone->waypoint + 1) % patrol->waypoint_count;
    drone->goal = waypoint->position;
    if (!move_to_goal(world, drone, patrol->speed, SLOW_TURN_SPEED))
        return;
    if (drone->wait_seconds < waypoint->wait_seconds || patrol->waypoint_count == 1) {
        drone_turn_toward(drone,
                          isnan(waypoint->heading) ? get_scan_heading(drone) : waypoint->heading,
                          SLOW_TURN_SPEED);
        return;
    }
    drone->waypoint = next_index;
    drone->wait_seconds = 0;
    drone->path_goal_cell = -1;
}

static void face_last_known_position(Drone *drone, double turn_speed) {
    drone->course = vec_get_heading(drone->pose.position, drone->last_known_position);
    drone_turn_toward(drone, drone->course, turn_speed);
}

static void update_suspicious(World *world, Drone *drone) {
    drone_hover(world, drone);
    face_last_known_position(drone, 1.5 * SLOW_TURN_SPEED);
    if (drone->mode_seconds < SUSPICIOUS_SECONDS || drone->sees_player)
        return;
    if (drone->suspicion > SEARCH_SUSPICION)
        drone_start_search(world, drone, drone->last_known_position);
    else
        drone_set_mode(world, drone, DRONE_PATROL);
}

static void charge_shot(World *world, Drone *drone) {
    if (drone->charge == 0)
        world_emit_event(world, EVENT_DRONE_CHARGE, drone->pose.position, 1);
    drone->charge = move_toward(drone->charge, 1, TICK_SECONDS / CHARGE_SECONDS);
    if (drone->charge < 1)
        return;
    drone->charge = 0;
    drone->flash = 1;
    world_emit_event(world, EVENT_DRONE_FIRE, drone->pose.position, 1);
    player_apply_damage(world, SHOT_DAMAGE, drone->pose.position);
}

static bool can_fire(const World *world, const Drone *drone) {
    double range = DARK_FIRING_RANGE + (LIT_FIRING_RANGE - DARK_FIRING_RANGE) * world->player.lit;
    return drone->mode == DRONE_CHASE && drone->sees_player &&
           vec_is_within_xy(drone->pose.position, drone->last_known_position, range) &&
           world_has_line_of_sight(world, RAY_SHOT, drone->pose.position,
                                   drone->last_known_position);
}

static void update_chase(World *world, Drone *drone) {
    if (drone->seconds_since_sighting < TRACKING_SECONDS)
        drone->last_known_position = player_get_chest_position(&world->player);
    drone->goal = drone->last_known_position;
    bool has_arrived = false;
    if (can_fire(world, drone) &&
        vec_is_within_xy(drone->pose.position, drone->goal, STANDOFF_DISTANCE))
        drone_hover(world, drone);
    else
        has_arrived = drone_fly_to_goal(world, drone, CHASE_SPEED);
    face_last_known_position(drone, FAST_TURN_SPEED);
    if (drone->seconds_since_sighting > (has_arrived ? TRACKING_SECONDS : CHASE_SECONDS)) {
        drone->suspicion = 0.6;
        drone_start_search(world, drone, drone->last_known_position);
    }
}

/* Returns a random position within SEARCH_RADIUS and in the drone's line of sight. */
static Vec3 pick_search_position(World *world, Drone *drone) {
    uint64_t random_index =
        (uint64_t)world->tick * LEVEL_MAX_DRONES + (uint64_t)(drone - world->drones);
    Vec3 direction = vec_from_angles(2 * NG_PI * ng_random_unit(world->seed, random_index), 0);
    Vec3 from = drone->pose.position, to = vec_add(from, vec_scale(direction, SEARCH_RADIUS));
    return vec_mix(from, to,
                   0.8 * collision_cast_ray(world->level, world->doors, RAY_SHOT, from, to));
}

static void update_search(World *world, Drone *drone) {
    if (drone->sees_player) {
        drone_hover(world, drone);
        face_last_known_position(drone, FAST_TURN_SPEED);
        drone_start_search(world, drone, drone->last_known_position);
    } else if (drone->mode_seconds > SEARCH_SECONDS) {
        drone_set_mode(world, drone, DRONE_PATROL);
    } else if (move_to_goal(world, drone, SEARCH_SPEED, 2 * SLOW_TURN_SPEED)) {
        drone_turn_toward(drone, get_scan_heading(drone), 2 * SLOW_TURN_SPEED);
        if (drone->wait_seconds > SCAN_SECONDS) {
            drone->goal = pick_search_position(world, drone);
            drone->wait_seconds = 0;
        }
    }
}

static void update_inactive(World *world, Drone *drone) {
    drone_hover(world, drone);
    if (drone->mode == DRONE_STUNNED && drone->mode_seconds > STUN_SECONDS) {
        drone_start_search(world, drone, drone->pose.position);
    } else if (drone->mode == DRONE_ASLEEP && world->powered[get_patrol(world, drone)->group]) {
        drone_set_mode(world, drone, DRONE_PATROL);
    }
}

static void drone_tick(World *world, Drone *drone) {
    static void (*const state_handlers[])(World *, Drone *) = {
        [DRONE_PATROL] = update_patrol,    [DRONE_SUSPICIOUS] = update_suspicious,
        [DRONE_CHASE] = update_chase,      [DRONE_SEARCH] = update_search,
        [DRONE_STUNNED] = update_inactive, [DRONE_ASLEEP] = update_inactive};
    drone->previous_pose = drone->pose;
    drone->mode_seconds += TICK_SECONDS;
    if (drone_is_awake(drone) && !world->powered[get_patrol(world, drone)->group])
        drone_set_mode(world, drone, DRONE_ASLEEP);
    drone->power = move_toward(drone->power, drone_is_awake(drone),
                               (drone_is_awake(drone) ? 0.7 : 4) * TICK_SECONDS);
    if (drone_is_awake(drone) && drone->power == 1)
        drone_update_vision(world, drone);
    state_handlers[drone->mode](world, drone);

    drone->flash = move_toward(drone->flash, 0, 4 * TICK_SECONDS);
    if (can_fire(world, drone) && drone->flash == 0)
        charge_shot(world, drone);
    else
        drone->charge = move_toward(drone->charge, 0, TICK_SECONDS);
    double pitch = drone->sees_player
                       ? vec_get_pitch(drone->pose.position, drone->last_known_position)
                       : IDLE_PITCH;
    drone->pose.pitch += (pitch - drone->pose.pitch) * 0.1;
}

void drones_tick(World *world) {
    path_finder_start_tick(world->path_finder);
    bool is_alarm_on = false;
    for (int i = 0; i < world->level->patrols.count; i++) {
        drone_tick(world, &world->drones[i]);
        is_alarm_on |= world->drones[i].mode == DRONE_CHASE;
    }
    world->times_spotted += is_alarm_on && !world->powered[GROUP_ALARM];
    world->powered[GROUP_ALARM] = is_alarm_on;
}
