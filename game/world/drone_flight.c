/* Drone steering behaviors: path following, arrival, separation and hovering. */
#include "world/drone_flight.h"

#include "world/collision_grid.h"
#include "world/path_finding.h"
#include "world/view.h"

constexpr double VELOCITY_SMOOTHING = 0.07; /* fraction of the velocity error removed per tick */
constexpr double ARRIVAL_DISTANCE = 0.35;
constexpr double CORNER_DISTANCE = 1.1; /* from a cell's center, to advance along the path */
constexpr double CLEARANCE_RADIUS = 0.8 * DRONE_RADIUS; /* sliding resolves the remaining overlap */
constexpr double SEPARATION_DISTANCE = 1.3;
constexpr double HOVER_AMPLITUDE = 0.05;
constexpr int MAX_PURSUIT_EXPANSIONS = 1500; /* patrol paths have no limit */

void drone_turn_toward(Drone *drone, double heading, double speed) {
    double remaining = angle_wrap(heading - drone->pose.heading);
    double max_step = fmin(speed, 5 * fabs(remaining)) * TICK_SECONDS;
    drone->pose.heading = angle_wrap(drone->pose.heading + move_toward(0, remaining, max_step));
}

/* Prevents drones with the same goal from converging on one position. */
static Vec3 get_separation_velocity(const World *world, const Drone *drone) {
    Vec3 separation = {};
    if (drone->mode != DRONE_CHASE && drone->mode != DRONE_SEARCH)
        return separation;
    for (int i = 0; i < world->level->patrols.count; i++) {
        const Drone *other = &world->drones[i];
        if (other != drone &&
            vec_is_within_xy(other->pose.position, drone->pose.position, SEPARATION_DISTANCE))
            separation =
                vec_add(separation, vec_direction_xy(other->pose.position, drone->pose.position));
    }
    return vec_scale(separation, 1 / fmax(1, vec_length(separation)));
}

static void apply_steering(World *world, Drone *drone, Vec3 target_velocity) {
    Vec3 from = drone->pose.position;
    Vec3 velocity =
        vec_mix(drone->velocity, vec_add(target_velocity, get_separation_velocity(world, drone)),
                VELOCITY_SMOOTHING);
    if (vec_length(velocity) < 1e-3)
        velocity = (Vec3){};
    drone->pose.position = collision_move_and_slide(world->level, world->doors, DRONE_COLLIDER,
                                                    from, vec_scale(velocity, TICK_SECONDS));
    drone->velocity = vec_scale(vec_sub(drone->pose.position, from), TICKS_PER_SECOND);

    double phase = 2 * world_get_time(world, 1) + (double)(drone - world->drones);
    double height = drone_is_awake(drone) ? DRONE_HEIGHT + HOVER_AMPLITUDE * ng_sin(phase)
                                          : DRONE_LANDED_HEIGHT;
    drone->pose.position.z += (height - from.z) * 0.06;
}

void drone_hover(World *world, Drone *drone) {
    apply_steering(world, drone, (Vec3){});
}

static void plan_path(World *world, Drone *drone, int goal) {
    int start = path_finder_find_nearest_cell(world->path_finder, world->doors,
                                              drone->pose.position, CLEARANCE_RADIUS);
    int max_expansions = drone->mode == DRONE_PATROL ? INT_MAX : MAX_PURSUIT_EXPANSIONS;
    drone->path_length = path_finder_find_path(world->path_finder, world->doors, start, goal,
                                               max_expansions, drone->path);
    drone->path_index = start == level_get_cell_index(world->level, drone->pose.position);
    drone->path_goal_cell = goal;
}

static Vec3 get_next_path_position(const Level *level, const Drone *drone) {
    int cell = drone->path[drone->path_index];
    return cell_get_center(cell % level->column_count, cell / level->column_count);
}

/* True if the goal cell changed, the stored steps are exhausted, or the next door is locked. */
static bool is_path_stale(const World *world, const Drone *drone, int goal) {
    if (drone->path_goal_cell != goal || drone->path_index == DRONE_PATH_STEPS)
        return true;
    if (drone->path_index == drone->path_length)
        return false;
    int door = world->level->cells[drone->path[drone->path_index]].door;
    return door >= 0 && world->doors[door].is_locked;
}

bool drone_fly_to_goal(World *world, Drone *drone, double speed) {
    const Level *level = world->level;
    Vec3 position = drone->pose.position;
    int goal = path_finder_find_nearest_cell(world->path_finder, world->doors, drone->goal,
                                             PLAYER_COLLIDER.radius / 2);
    if (is_path_stale(world, drone, goal)) {
        if (path_finder_is_over_budget(world->path_finder)) {
            apply_steering(world, drone, drone->velocity);
            return false;
        }
        plan_path(world, drone, goal);
    }

    bool is_on_path = drone->path_index < drone->path_length;
    Vec3 next = is_on_path ? get_next_path_position(level, drone) : drone->goal;
    double distance = vec_distance_xy(position, next);
    if (is_on_path && distance < CORNER_DISTANCE)
        drone->path_index++;
    bool is_goal_reachable =
        distance < CELL_SIZE && collision_is_free(level, world->doors, DRONE_COLLIDER, drone->goal);
    if (!is_on_path && (distance < ARRIVAL_DISTANCE || !is_goal_reachable)) {
        drone_hover(world, drone);
        return true;
    }
    double target_speed = is_on_path ? speed : fmin(speed, 2 * distance);
    apply_steering(world, drone, vec_scale(vec_direction_xy(position, next), target_speed));
    return false;
}
