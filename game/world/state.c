/* Computes the WorldState snapshot. */
#include "world/state.h"

#include "world/darts.h"
#include "world/devices.h"
#include "world/lighting.h"
#include "world/objective_router.h"
#include "world/ray_cast.h"
#include "world/view.h"
#include "world/volumes.h"

constexpr double MAX_FOCUS_DISTANCE = 80.0;
constexpr double GOAL_JAMMING_THRESHOLD = 0.15;

static const WorldState default_state = {.level = "",
                                         .title = "",
                                         .brief = "",
                                         .outcome = "playing",
                                         .health = 1,
                                         .battery = 1,
                                         .zoom = 1,
                                         .focus = NG_PLAIN_DEPTH,
                                         .alert = "calm",
                                         .goal = "",
                                         .use = "",
                                         .target = "",
                                         .prompt = "",
                                         .camera = ""};

static void fill_player_state(WorldState *state, const Player *player) {
    state->x = player->pose.position.x;
    state->y = player->pose.position.y;
    state->heading = player->pose.heading;
    state->pitch = player->pose.pitch;
    state->speed = vec_length(player->velocity);
    state->health = player->health;
    state->battery = player->battery;
    state->darts = player->darts;
    state->cores = player->cores;
    state->torch = player->torch;
    state->goggles = player->vision == VISION_GOGGLES;
    state->thermal = player->vision == VISION_THERMAL;
    state->terminal = player->terminal >= 0;
    state->scope = player->scope;
    state->zoom = scope_get_zoom(player->scope);
    state->sprint = player->sprint;
    state->crouch = player->crouch;
    state->lit = player->lit;
    state->noise = player->noise;
    state->hurt = player->hurt;
    state->hurt_bearing =
        player->hurt > 0 ? pose_get_bearing(&player->pose, player->damage_origin) : 0;
}

static void fill_view_state(WorldState *state, const World *world) {
    Pose eye = world_get_camera(world, 1).pose;
    Vec3 far = vec_add(eye.position,
                       vec_scale(vec_from_angles(eye.heading, eye.pitch), MAX_FOCUS_DISTANCE));
    state->focus = MAX_FOCUS_DISTANCE *
                   collision_cast_ray(world->level, world->doors, RAY_SIGHT, eye.position, far);
    state->steam = volumes_get_coverage(world, VOLUME_STEAM, eye.position);
    state->smoke = volumes_get_coverage(world, VOLUME_SMOKE, eye.position);
    if (state->terminal) {
        state->camera = world->level->cameras.items[world->player.camera].label;
        return;
    }
    state->coolant = volumes_get_coverage(world, VOLUME_COOLANT, eye.position);
    state->glare = lighting_get_player_glare(world);
    int device = world->outcome == OUTCOME_PLAYING ? devices_find_usable(world) : -1;
    if (device >= 0)
        state->use = world->level->devices.items[device].label;
    DartTarget target = world->player.is_scoping
                            ? darts_find_target(world)
                            : (DartTarget){.drone_index = -1, .lamp_index = -1};
    if (target.drone_index >= 0 || target.lamp_index >= 0) {
        state->target = target.drone_index >= 0 ? "drone" : "lamp";
        state->focus = vec_distance(target.aim_point, eye.position);
    }
}

static void fill_threat_state(WorldState *state, const World *world) {
    static const char *const alerts[] = {"calm", "suspicious", "search", "chase"};
    static const int ranks[] = {[DRONE_SUSPICIOUS] = 1, [DRONE_SEARCH] = 2, [DRONE_CHASE] = 3};
    const Pose *eye = &world->player.pose;
    const Drone *threat = nullptr;
    int max_rank = 0;
    for (int i = 0; i < world->level->patrols.count; i++) {
        const Drone *drone = &world->drones[i];
        if (!drone_is_awake(drone))
            continue;
        max_rank = MAX(max_rank, ranks[drone->mode]);
        double distance = vec_distance_xy(eye->position, drone->pose.position);
        if (!threat || drone->suspicion > threat->suspicion ||
            (drone->suspicion == threat->suspicion && distance < state->threat_distance)) {
            threat = drone;
            state->threat_distance = distance;
        }
    }
    state->alert = alerts[max_rank];
    if (threat) {
        state->suspicion = threat->suspicion;
        state->threat_bearing = pose_get_bearing(eye, threat->pose.position);
    }
}

static void fill_goal_state(WorldState *state, const World *world) {
    ObjectiveRoute route = objective_router_get_route(world->objective_router, world);
    if (state->jammer > GOAL_JAMMING_THRESHOLD || !*route.goal)
        return;
    state->goal = route.goal;
    state->goal_bearing = pose_get_bearing(&world->player.pose, route.waypoint);
    state->goal_distance = route.distance;
}

WorldState world_get_state(const World *world) {
    static const char *const outcomes[] = {"playing", "won", "lost"};
    WorldState state = default_state;
    if (!world)
        return state;
    state.level = world->level->name;
    state.title = world->level->title;
    state.brief = world->level->brief;
    state.outcome = outcomes[world->outcome];
    state.elapsed = (double)world->ticks_played * TICK_SECONDS;
    state.cores_total = level_count_cores(world->level);
    state.exit_open = world->powered[GROUP_EXIT];
    state.times_spotted = world->times_spotted;
    state.jammer = devices_get_jammer_strength(world);
    state.prompt = world->prompt;
    fill_player_state(&state, &world->player);
    fill_view_state(&state, world);
    fill_threat_state(&state, world);
    fill_goal_state(&state, world);
    return state;
}
