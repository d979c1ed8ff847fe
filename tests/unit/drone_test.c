/* Tests of drone perception, the state machine and path finding. */
#include "support/suite.h"
#include "support/world_fixture.h"
#include "world/view.h"

/* From the start it is 8 m to symbol 1, 14 m to symbol 2 and 22 m to symbol 3. */
#define HALL                                                                                       \
    "################\n"                                                                           \
    "#..............#\n"                                                                           \
    "#@...1..2...3..#\n"                                                                           \
    "#..............#\n"                                                                           \
    "################\n"
#define SENTRY(symbol, facing) "{'drone', at = '" symbol "', facing = '" facing "'},"
#define LAMP_ON_PLAYER "{'lamp', at = '@'},"
#define THINGS(list) "things = {" list "}"

static bool is_player_detected(const char *map, const char *fields, Actions actions) {
    g_autoptr(World) world = world_fixture_create(map, fields);
    world_tick(world, &actions);
    actions.pressed = 0;
    return world_fixture_wait_for_event(world, actions, EVENT_DRONE_SUSPICIOUS, 5) > 0;
}

TEST(vision_requires_light_range_and_field_of_view) {
    ck_assert(!is_player_detected(HALL, THINGS(SENTRY("2", "west")), IDLE));
    ck_assert(is_player_detected(HALL, THINGS(SENTRY("2", "west") LAMP_ON_PLAYER), IDLE));
    ck_assert(!is_player_detected(HALL, THINGS(SENTRY("2", "north") LAMP_ON_PLAYER), IDLE));
    ck_assert(!is_player_detected(HALL, THINGS(SENTRY("3", "west") LAMP_ON_PLAYER), IDLE));
}

TEST(searchlight_exposes_an_unlit_player) {
    ck_assert(is_player_detected(HALL, THINGS(SENTRY("1", "west")), IDLE));
}

TEST(torch_extends_detection_range_and_goggles_do_not) {
    const char *far = THINGS(SENTRY("3", "west"));
    ck_assert(is_player_detected(HALL, far, (Actions){.pressed = ACTION_BIT(ACTION_TORCH)}));
    ck_assert(!is_player_detected(HALL, far, (Actions){.pressed = ACTION_BIT(ACTION_GOGGLES)}));
}

TEST(crate_occludes_only_a_crouching_player) {
    const char *cover = THINGS(SENTRY("1", "west") "{'prop', at = {2.6, 3}}");
    ck_assert(is_player_detected(HALL, cover, IDLE));
    ck_assert(!is_player_detected(HALL, cover, HOLD(CROUCH)));
}

TEST(steam_and_walls_block_vision_and_windows_do_not) {
    ck_assert(!is_player_detected(
        HALL, THINGS(SENTRY("1", "west") "{'steam', from = '@', to = {4, 3}}"), IDLE));
    ck_assert(is_player_detected("#######\n#@.=.1#\n#######\n", THINGS(SENTRY("1", "west")), IDLE));
    ck_assert(
        !is_player_detected("#######\n#@.#.1#\n#######\n", THINGS(SENTRY("1", "west")), IDLE));
}

TEST(a_drone_hears_a_sprint_behind_it_but_not_a_walk) {
    for (int sprint = 0; sprint < 2; sprint++) {
        g_autoptr(World) world = world_fixture_create(HALL, THINGS(SENTRY("2", "east")));
        Actions actions = sprint ? HOLD_BOTH(FORWARD, SPRINT) : HOLD(FORWARD);
        while (world->player.pose.position.x < 10)
            world_tick(world, &actions);
        ck_assert_str_eq(world_get_state(world).alert, sprint ? "suspicious" : "calm");
    }
}

TEST(warning_events_precede_a_chase_and_a_shot) {
    g_autoptr(World) world =
        world_fixture_create("#####\n#@1.#\n#####\n", THINGS(SENTRY("1", "west")));
    world_fixture_press_action(world, ACTION_TORCH);
    ck_assert(world_fixture_wait_for_event(world, IDLE, EVENT_DRONE_SUSPICIOUS, 1) > 0);
    Rgb suspicious_color = world_get_searchlight(world, 0, 1).color;
    ck_assert(world_fixture_wait_for_event(world, IDLE, EVENT_DRONE_ALERT, 3) > 0.6);
    ck_assert(world_fixture_has_event(world, EVENT_DRONE_CHARGE) && world->powered[GROUP_ALARM]);
    ck_assert(world_get_searchlight(world, 0, 1).color.g < suspicious_color.g);
    ck_assert(world_fixture_wait_for_event(world, IDLE, EVENT_HIT, 3) > 1);
    ck_assert(world_fixture_wait_for_event(world, IDLE, EVENT_LOSE, 10) > 4);
    ck_assert_int_eq(world->times_spotted, 1);
}

TEST(brief_detection_returns_to_patrol) {
    g_autoptr(World) world = world_fixture_create(HALL, THINGS(SENTRY("3", "west")));
    world_fixture_press_action(world, ACTION_TORCH);
    ck_assert(world_fixture_wait_for_event(world, IDLE, EVENT_DRONE_SUSPICIOUS, 2) > 0);
    world_fixture_press_action(world, ACTION_TORCH);
    ck_assert(world_fixture_wait_for_event(world, IDLE, EVENT_DRONE_GIVE_UP, 3) > 0);
    ck_assert_int_eq(world->times_spotted, 0);
}

TEST(losing_the_player_leads_from_chase_to_search_to_patrol) {
    g_autoptr(World) world = world_fixture_create("##########################\n"
                                                  "#1..@..+......+.......+..#\n"
                                                  "##########################\n",
                                                  THINGS(SENTRY("1", "east")));
    ck_assert(world_fixture_wait_for_event(world, IDLE, EVENT_DRONE_ALERT, 4) > 0);
    world_fixture_look_at(world, (Vec3){50, 3, 1.6});
    ck_assert(world_fixture_wait_for_event(world, HOLD_BOTH(FORWARD, SPRINT), EVENT_DRONE_SEARCH,
                                           15) > 0);
    ck_assert(world->drones[0].pose.position.x > 14);
    ck_assert(world_fixture_wait_for_event(world, HOLD_BOTH(FORWARD, SPRINT), EVENT_DRONE_GIVE_UP,
                                           30) > 0);
    world_fixture_run_seconds(world, IDLE, 40);
    ck_assert(world->player.health >= 0.75 && world_get_state(world).suspicion == 0);
    ck_assert_double_eq_tol(world->drones[0].pose.position.x, 3, 0.5);
    ck_assert_double_eq_tol(world->drones[0].pose.heading, 0, 0.01);
}

TEST(chase_finds_a_path_around_a_window) {
    g_autoptr(World) world = world_fixture_create("#######\n"
                                                  "#@.=.1#\n"
                                                  "#.###.#\n"
                                                  "#..+..#\n"
                                                  "#######\n",
                                                  THINGS(SENTRY("1", "west") LAMP_ON_PLAYER));
    ck_assert(world_fixture_wait_for_event(world, IDLE, EVENT_HIT, 20) > 0);
    ck_assert(world->drones[0].pose.position.x < 7);
}

TEST(alarm_starts_a_search_in_nearby_drones) {
    g_autoptr(World) world =
        world_fixture_create(HALL, THINGS(SENTRY("1", "west") SENTRY("3", "east")));
    ck_assert(world_fixture_wait_for_event(world, IDLE, EVENT_DRONE_ALERT, 4) > 0);
    ck_assert_int_eq(world->drones[1].mode, DRONE_SEARCH);
}

TEST(dart_stuns_a_moving_drone_until_the_timeout) {
    g_autoptr(World) world =
        world_fixture_create(HALL, THINGS("{'drone', at = {13, 2}, wait = 0, route = {{13, 4}}}"));
    world_fixture_run_seconds(world, IDLE, 0.6);
    world_fixture_fire_at(world, world->drones[0].pose.position);
    ck_assert(world_fixture_wait_for_event(world, IDLE, EVENT_DRONE_STUNNED, 1) > 0);
    world_fixture_press_action(world, ACTION_TORCH);
    ck_assert(world_fixture_wait_for_event(world, IDLE, EVENT_DRONE_WAKE, 10) < 0);
    ck_assert(world_get_searchlight(world, 0, 1).intensity == 0 &&
              world_get_state(world).suspicion == 0);
    ck_assert(world_fixture_wait_for_event(world, IDLE, EVENT_DRONE_WAKE, 10) > 0);
}

TEST(dart_impact_starts_a_search_at_its_position) {
    g_autoptr(World) world = world_fixture_create(HALL, THINGS(SENTRY("3", "north")));
    Vec3 corner = {30, 7.5, 1.6};
    world_fixture_fire_at(world, corner);
    ck_assert(world_fixture_wait_for_event(world, IDLE, EVENT_DRONE_SEARCH, 4) > 0);
    world_fixture_run_seconds(world, IDLE, 3.5);
    ck_assert(vec_distance_xy(world->drones[0].pose.position, corner) < 2);
}

TEST(last_core_wakes_drones_in_the_exit_group) {
    g_autoptr(World) world = world_fixture_create("########\n#@C.1.X#\n########\n",
                                                  THINGS("{'drone', at = '1', group = 'exit'}"));
    world_fixture_press_action(world, ACTION_TORCH);
    ck_assert(world_fixture_wait_for_event(world, IDLE, EVENT_DRONE_SUSPICIOUS, 3) < 0);
    ck_assert(world_fixture_wait_for_event(world, HOLD(FORWARD), EVENT_DRONE_WAKE, 1) > 0);
}

TEST(patrol_follows_long_paths_and_stops_at_locked_doors) {
    g_autoptr(World) world = world_fixture_create(
        "######################################\n"
        "#1..................................2#\n"
        "######################################\n"
        "#3...l..4#@###########################\n"
        "######################################\n",
        "legend = {l = {cell = 'door', lock = 'mains'}}," THINGS(
            "{'drone', at = '1', route = '2'}, {'drone', at = '3', route = '4'}"));
    double max_x[2] = {};
    for (int tick = 0; tick < 60 * TICKS_PER_SECOND; tick++) {
        world_tick(world, &IDLE);
        for (int i = 0; i < 2; i++)
            max_x[i] = fmax(max_x[i], world->drones[i].pose.position.x);
    }
    ck_assert_double_eq_tol(max_x[0], 73, 0.5);
    ck_assert(max_x[1] > 7 && max_x[1] < 11);
}

/* A chase can end in a window's recess, or between two shelves. */
TEST(drone_returns_to_its_waypoint_from_any_free_position) {
    g_autoptr(Level) level = world_fixture_create_level(
        "#############\n"
        "#1..=...:...#\n"
        "#...=.k.:...#\n"
        "#hh.l...:.hh#\n"
        "#...#...#...#\n"
        "#.t.+...+..@#\n"
        "#############\n",
        "legend = {l = {cell = 'door', lock = 'mains'}, h = {'prop', size = {2, 0.8, 2.4}},"
        "t = {'prop', size = {1.7, 1.7, 3}}, k = {'prop', size = {2.4, 1, 3}, facing = "
        "20}}," THINGS(SENTRY("1", "north")));
    for (uint64_t seed = 0; seed < 300; seed++) {
        g_autoptr(World) world = world_create(level, seed);
        Vec3 from = world->drones[0].pose.position =
            world_fixture_pick_free_position(world, DRONE_COLLIDER, seed);
        world->outcome = OUTCOME_LOST;
        while (vec_distance_xy(world->drones[0].pose.position, cell_get_center(1, 1)) > 0.5) {
            world_tick(world, &IDLE);
            if (world->tick > 60 * TICKS_PER_SECOND)
                ck_abort_msg("timeout returning to the waypoint from %g, %g", from.x, from.y);
        }
    }
}
