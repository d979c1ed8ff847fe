/* Tests of whole levels: the bot's recorded runs, idle input and random input. */
#include "support/suite.h"
#include "support/world_fixture.h"
#include "world/collision_grid.h"
#include "world/replay.h"

static const char *const levels[] = {"dock", "labs", "reactor"};
constexpr int LEVEL_COUNT = G_N_ELEMENTS(levels);

static World *run_replay(const char *path) {
    g_autoptr(GError) error = nullptr;
    g_autoptr(Replay) replay = replay_load(path, &error);
    if (!replay)
        ck_abort_msg("%s", error->message);
    g_autoptr(Level) level = world_fixture_load_level(replay_get_level(replay));
    World *world = world_create(level, replay_get_seed(replay));
    for (int tick = 0; tick < replay_get_tick_count(replay); tick++) {
        Actions actions = replay_get_tick(replay, tick).actions;
        world_tick(world, &actions);
        if (!replay_verify_checksum(replay, tick, world_get_checksum(world), &error))
            ck_abort_msg("%s; `make replays` records it again", error->message);
    }
    return world;
}

static World *run_route(const char *level, const char *route) {
    g_autofree char *path = g_strdup_printf("tests/player/runs/%s-%s.ngr", level, route);
    return run_replay(path);
}

TEST_EACH(each_level_is_won_undetected_by_two_routes, 2 * LEVEL_COUNT) {
    g_autoptr(World) world = run_route(levels[_i / 2], _i % 2 ? "other" : "win");
    ck_assert_str_eq(world_get_state(world).outcome, "won");
    ck_assert(world->times_spotted == 0 && world->player.health == 1 && world->player.cores >= 3);
}

TEST_EACH(direct_route_with_the_torch_on_loses, 2 * LEVEL_COUNT) {
    g_autoptr(World) world = run_route(levels[_i / 2], _i % 2 ? "sprint" : "walk");
    ck_assert_str_eq(world_get_state(world).outcome, "lost");
    ck_assert(world->player.torch && world->times_spotted > 0);
}

TEST(title_replay_stays_synchronized_and_undetected) {
    g_autoptr(World) world = run_replay("assets/replays/title.ngr");
    ck_assert(world->outcome == OUTCOME_PLAYING && world->times_spotted == 0);
    ck_assert_int_gt(world->tick, 30 * TICKS_PER_SECOND);
}

TEST_EACH(idle_player_is_undetected_and_drones_visit_every_waypoint, LEVEL_COUNT) {
    g_autoptr(Level) level = world_fixture_load_level(levels[_i]);
    g_autoptr(World) world = world_create(level, 1);
    g_autofree bool *visited = g_new0(bool, level->waypoints.count);
    world->powered[GROUP_EXIT] = true;
    for (int tick = 0; tick < 150 * TICKS_PER_SECOND; tick++) {
        world_tick(world, &IDLE);
        for (int i = 0; i < level->patrols.count; i++) {
            const Drone *drone = &world->drones[i];
            int waypoint = level->patrols.items[i].first_waypoint + drone->waypoint;
            visited[waypoint] |= vec_is_within_xy(drone->pose.position,
                                                  level->waypoints.items[waypoint].position, 1);
        }
        if (tick == 75 * TICKS_PER_SECOND)
            ck_assert_int_eq(world->times_spotted, 0);
    }
    for (int i = 0; i < level->waypoints.count; i++) {
        Vec3 position = level->waypoints.items[i].position;
        ck_assert_msg(visited[i], "no drone reached column %d, row %d",
                      cell_from_coordinate(position.x) + 1, cell_from_coordinate(position.y) + 1);
    }
}

/* Changes every 20 ticks, with a bias toward ACTION_FORWARD. */
static Actions get_random_actions(uint64_t seed, int tick) {
    uint64_t bits = ng_random(seed, tick / 20), extra_bits = ng_random(seed, bits);
    return (Actions){.held = (uint32_t)(bits & bits >> 32) |
                             (extra_bits & 3 ? ACTION_BIT(ACTION_FORWARD) : 0),
                     .pressed = tick % 20 ? 0 : (uint32_t)(extra_bits >> 32),
                     .turn = (int16_t)((int16_t)(extra_bits >> 2) / (tick % 200 ? 100 : 1)),
                     .pitch = (int16_t)((int16_t)(extra_bits >> 10) / 50),
                     .forward = (int8_t)(extra_bits >> 18),
                     .strafe = (int8_t)(extra_bits >> 24)};
}

static void assert_no_penetration(const World *world) {
    const Level *level = world->level;
    Vec3 position = world->player.pose.position;
    if (!collision_is_free(level, world->doors, PLAYER_COLLIDER, position) ||
        vec_distance_xy(position, world->player.previous_pose.position) > 0.2)
        ck_abort_msg("tick %d: the player penetrated or moved over 0.2 m at %g, %g",
                     (int)world->tick, position.x, position.y);
    for (int i = 0; i < level->patrols.count; i++)
        if (!collision_is_free(level, world->doors, DRONE_COLLIDER, world->drones[i].pose.position))
            ck_abort_msg("tick %d: drone %d is in a wall", (int)world->tick, i);
}

/* Teleports the player every 600 ticks, because random input rarely exits the first room. */
static uint32_t run_random_input(const Level *level, uint64_t seed, int tick_count) {
    g_autoptr(World) world = world_create(level, seed);
    for (int tick = 0; tick < tick_count; tick++) {
        if (tick % 600 == 599) {
            world->player.pose.position =
                world_fixture_pick_free_position(world, PLAYER_COLLIDER, seed + tick);
            world->player.health = 1;
            world->player.darts = 3;
            world->outcome = OUTCOME_PLAYING;
        }
        Actions actions = get_random_actions(seed, tick);
        world_tick(world, &actions);
        assert_no_penetration(world);
        WorldState state = world_get_state(world);
        if (!(state.lit >= 0 && state.lit <= 1 && state.glare <= 1 && state.focus >= 0))
            ck_abort_msg("tick %d: the state is out of range", tick);
    }
    return world_get_checksum(world);
}

TEST_EACH(random_input_causes_no_penetration_or_invalid_state, LEVEL_COUNT) {
    g_autoptr(Level) level = world_fixture_load_level(levels[_i]);
    run_random_input(level, 7 + _i, 30000);
}

TEST(a_run_depends_only_on_its_seed_and_actions) {
    g_autoptr(Level) level = world_fixture_load_level("labs");
    ck_assert_uint_eq(run_random_input(level, 1, 2000), run_random_input(level, 1, 2000));
    ck_assert_uint_ne(run_random_input(level, 1, 2000), run_random_input(level, 2, 2000));
}

TEST(largest_level_simulates_over_1000_drones) {
    g_autoptr(Level) level = world_fixture_load_level("tests/player/largest_level.lua");
    ck_assert(level->column_count == 256 && level->row_count == 256 && level->patrols.count > 1000);
    run_random_input(level, 1, 300);
}
