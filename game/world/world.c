/* The world's lifetime, and the order of the rules in a fixed-timestep tick. */
#include "world/world.h"

#include "world/collision_grid.h"
#include "world/darts.h"
#include "world/devices.h"
#include "world/doors.h"
#include "world/drone.h"
#include "world/gear.h"
#include "world/goals.h"
#include "world/hazards.h"
#include "world/lighting.h"
#include "world/movement.h"
#include "world/navigation_field.h"
#include "world/objective_router.h"
#include "world/path_finding.h"
#include "world/progress.h"
#include "world/prompts.h"

#include <string.h>

constexpr double VISIBILITY_SMOOTHING = 0.25; /* fraction of a change applied per tick */

static void attach_level(World *world, const Level *level) {
    world->level = level_ref(level);
    world->drones = g_new0(Drone, level->patrols.count);
    world->doors = g_new0(DoorState, level->doors.count);
    world->lamp_broken = g_new0(bool, level->lamps.count);
    world->pickup_taken = g_new0(bool, level->pickups.count);
    world->device_used = g_new0(bool, level->devices.count);
    world->prompt_done = g_new0(bool, level->prompts.count);
    world->path_finder = path_finder_create(level);
    world->objective_router = objective_router_create(level);
    world->prompt = "";
    for (int group = 0; group < LEVEL_MAX_GROUPS; group++)
        world->powered[group] = group != GROUP_ALARM;
}

static void detach_level(World *world) {
    g_free(world->drones);
    g_free(world->doors);
    g_free(world->lamp_broken);
    g_free(world->pickup_taken);
    g_free(world->device_used);
    g_free(world->prompt_done);
    path_finder_destroy(world->path_finder);
    objective_router_destroy(world->objective_router);
    level_unref(world->level);
}

/* Derives the initial entity state. The player and `powered` must already be set. */
static void initialize_entities(World *world) {
    const Level *level = world->level;
    world->powered[GROUP_EXIT] = world->player.cores == level_count_cores(level);
    for (int i = 0; i < level->doors.count; i++)
        world->doors[i].is_locked = door_is_locked(&level->doors.items[i], world->powered);
    for (int i = 0; i < level->patrols.count; i++)
        world->drones[i] = drone_create(world, &level->patrols.items[i]);
    world->player.previous_pose = world->player.pose;
    world->player.terminal = world->player.camera = -1;
    world->player.lit = lighting_get_player_visibility(world);
}

World *world_create(const Level *level, uint64_t seed) {
    World *world = g_new0(World, 1);
    world->seed = seed;
    world->player =
        (Player){.pose = level->start, .health = 1, .battery = 1, .darts = level->darts};
    world->player.pose.position.z = EYE_HEIGHT;
    attach_level(world, level);
    initialize_entities(world);
    return world;
}

void world_destroy(World *world) {
    if (!world)
        return;
    detach_level(world);
    g_free(world);
}

void world_tick(World *world, const Actions *actions) {
    static const Actions idle = {};
    Player *player = &world->player;
    bool is_playing = world->outcome == OUTCOME_PLAYING;
    world->tick++;
    world->ticks_played += is_playing;
    world->event_count = 0;
    player->previous_pose = player->pose;
    player->previous_scope = player->scope;

    const Actions *tool_actions = is_playing ? actions : &idle;
    const Actions *movement_actions = player->terminal < 0 ? tool_actions : &idle;
    player_update_orientation(world, movement_actions);
    player_update_position(world, movement_actions);
    gear_tick(world, tool_actions);
    devices_tick(world, tool_actions);
    doors_tick(world);
    darts_tick(world);
    hazards_tick(world);
    if (world->outcome == OUTCOME_PLAYING)
        goals_tick(world);
    player->lit += (lighting_get_player_visibility(world) - player->lit) * VISIBILITY_SMOOTHING;
    drones_tick(world);
    prompts_tick(world);
}

void world_swap_level(World *world, const Level *level) {
    World old = *world;
    attach_level(world, level);
    world_copy_progress(world, &old);
    detach_level(&old);
    memset(world->darts, 0, sizeof world->darts);

    Vec3 *position = &world->player.pose.position;
    if (!collision_is_free(level, nullptr, PLAYER_COLLIDER, *position)) {
        g_autoptr(NavigationField) field = navigation_field_create(level);
        navigation_field_fill_from_start(field);
        *position = navigation_field_find_nearest(field, *position);
    }
    const Cell *cell = level_get_cell_at(level, *position);
    if (cell->kind == CELL_DOOR)
        world->doors[cell->door].open_fraction = world->doors[cell->door].previous_open_fraction =
            1;
    initialize_entities(world);
}
