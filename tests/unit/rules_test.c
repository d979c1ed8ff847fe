/* Tests of the player's rules: movement, equipment, devices, hazards and objectives. */
#include "support/suite.h"
#include "support/world_fixture.h"
#include "world/view.h"

#include <string.h>

#define HALL                                                                                       \
    "################\n"                                                                           \
    "#..............#\n"                                                                           \
    "#@...1....2....#\n"                                                                           \
    "#..............#\n"                                                                           \
    "################\n"
#define PASSAGE(cells) "##########\n#" cells "#\n##########\n"

TEST(sprinting_is_faster_and_louder_and_crouching_slower_and_silent) {
    Actions inputs[] = {HOLD_BOTH(FORWARD, CROUCH), HOLD(FORWARD), HOLD_BOTH(FORWARD, SPRINT)};
    WorldState states[3];
    for (int i = 0; i < 3; i++) {
        g_autoptr(World) world = world_fixture_create(HALL, "");
        world_fixture_run_seconds(world, inputs[i], 2);
        ck_assert(world_fixture_wait_for_event(world, inputs[i], EVENT_STEP, 1.5) > 0);
        states[i] = world_get_state(world);
    }
    ck_assert_double_eq_tol(states[0].speed, 1.7, 0.01);
    ck_assert_double_eq_tol(states[1].speed, 3.0, 0.01);
    ck_assert_double_eq_tol(states[2].speed, 5.2, 0.01);
    ck_assert(states[0].noise == 0 && states[1].noise < 0.3 && states[2].noise > 0.9);
    ck_assert(states[1].sprint == 0 && states[2].sprint > 0.99);
}

TEST(combined_key_and_stick_input_is_clamped_to_walk_speed) {
    g_autoptr(World) world = world_fixture_create(HALL, "");
    Actions combined = HOLD_BOTH(FORWARD, RIGHT);
    combined.forward = combined.strafe = STICK_MAX;
    world_fixture_run_seconds(world, combined, 0.7);
    ck_assert_double_eq_tol(world_get_state(world).speed, 3.0, 0.01);
}

TEST(the_player_slides_along_a_wall_without_catching) {
    g_autoptr(World) world = world_fixture_create(HALL, "");
    world_fixture_run_seconds(world, HOLD_BOTH(FORWARD, LEFT), 2);
    for (int tick = 0; tick < 300; tick++) {
        world_tick(world, &HOLD_BOTH(FORWARD, LEFT));
        if (fabs(world->player.velocity.x - 3 / sqrt(2)) > 0.01)
            ck_abort_msg("velocity changed at x = %g", world->player.pose.position.x);
    }
    ck_assert_double_eq_tol(world->player.pose.position.y, 2.3, 1e-3);
}

TEST_EACH(props_windows_and_fences_stop_the_player, 3) {
    static const char *const maps[] = {PASSAGE("@..o...."), PASSAGE("@..=...."),
                                       PASSAGE("@..:....")};
    g_autoptr(World) world = world_fixture_create(maps[_i], "");
    world_fixture_run_seconds(world, HOLD_BOTH(FORWARD, SPRINT), 4);
    ck_assert(world->player.pose.position.x > 8 && world->player.pose.position.x < 8.7);
}

TEST(keyboard_turning_accelerates_and_pitch_is_clamped) {
    g_autoptr(World) world = world_fixture_create(HALL, "");
    world_fixture_run_seconds(world, HOLD(TURN_RIGHT), 0.05);
    ck_assert(world->player.pose.heading > 0 && world->player.pose.heading < 2 * DEGREES);
    world_fixture_run_seconds(world, HOLD(TURN_LEFT), 0.75);
    ck_assert(world->player.pose.heading < -90 * DEGREES);
    world_fixture_run_seconds(world, HOLD(LOOK_UP), 2);
    ck_assert_double_eq(world->player.pose.pitch, MAX_PITCH);
}

TEST(camera_interpolates_position_and_the_shortest_arc) {
    g_autoptr(World) world = world_fixture_create(HALL, "");
    world_tick(world, &(Actions){.turn = 32000});
    world_tick(world, &(Actions){.turn = 1536, .forward = STICK_MAX});
    Camera before = world_get_camera(world, 0), half = world_get_camera(world, 0.5);
    ck_assert_double_eq_tol(half.pose.heading, NG_PI, 1e-9);
    ck_assert_double_eq_tol(half.pose.position.x,
                            (before.pose.position.x + world->player.pose.position.x) / 2, 1e-9);
}

TEST(the_exit_needs_every_core) {
    g_autoptr(World) world = world_fixture_create(PASSAGE("@.X..C.."), "");
    ck_assert_str_eq(world_get_state(world).goal, "core");
    ck_assert(world_fixture_wait_for_event(world, HOLD(FORWARD), EVENT_EXIT_OPEN, 5) > 0);
    WorldState state = world_get_state(world);
    ck_assert(world->outcome == OUTCOME_PLAYING && state.cores == 1 && state.exit_open);
    ck_assert_str_eq(state.goal, "exit");
    ck_assert_double_eq_tol(fabs(state.goal_bearing), NG_PI, 0.2);

    ck_assert(world_fixture_wait_for_event(world, HOLD(BACK), EVENT_WIN, 5) > 0);
    double elapsed = world_get_state(world).elapsed;
    world_fixture_run_seconds(world, HOLD(FORWARD), 1);
    state = world_get_state(world);
    ck_assert_str_eq(state.outcome, "won");
    ck_assert(state.elapsed == elapsed && state.speed == 0);
}

TEST(objective_route_avoids_fences_and_visits_the_switch_first) {
    g_autoptr(World) world =
        world_fixture_create("#########\n"
                             "#@.:..lC#\n"
                             "#..:..###\n"
                             "#.....SX#\n"
                             "#########\n",
                             "legend = {l = {cell = 'door', lock = 'lights'}}");
    ck_assert_str_eq(world_get_state(world).goal, "lock");
    ck_assert(world->player.pose.heading + world_get_state(world).goal_bearing > 30 * DEGREES);
    while (world->outcome == OUTCOME_PLAYING && world->tick < 30 * TICKS_PER_SECOND) {
        WorldState state = world_get_state(world);
        Actions actions = HOLD(FORWARD);
        actions.turn = (int16_t)(2000 * state.goal_bearing);
        if (*state.use && strcmp(state.goal, "lock") == 0)
            actions.pressed = ACTION_BIT(ACTION_USE);
        world_tick(world, &actions);
    }
    ck_assert_int_eq(world->outcome, OUTCOME_WON);
}

TEST(thermal_drains_faster_than_goggles_and_torch_drains_nothing) {
    Action tools[] = {ACTION_TORCH, ACTION_GOGGLES, ACTION_THERMAL};
    double charge[3];
    for (int i = 0; i < 3; i++) {
        g_autoptr(World) world = world_fixture_create(HALL, "");
        world_fixture_press_action(world, tools[i]);
        world_fixture_run_seconds(world, IDLE, 10);
        charge[i] = world->player.battery;
    }
    ck_assert(charge[0] == 1 && charge[1] < 0.9 && 1 - charge[2] > 2 * (1 - charge[1]));
}

TEST(goggles_and_thermal_are_mutually_exclusive) {
    g_autoptr(World) world = world_fixture_create(HALL, "");
    world_fixture_press_action(world, ACTION_GOGGLES);
    ck_assert(world_get_state(world).goggles && world_fixture_has_event(world, EVENT_GOGGLES_ON));
    world_fixture_press_action(world, ACTION_THERMAL);
    ck_assert(world_get_state(world).thermal && !world_get_state(world).goggles);
    world_fixture_press_action(world, ACTION_THERMAL);
    ck_assert(world->player.vision == VISION_EYE &&
              world_fixture_has_event(world, EVENT_THERMAL_OFF));
}

TEST(empty_battery_disables_vision_and_recharges_to_the_reserve) {
    g_autoptr(World) world = world_fixture_create(PASSAGE("@..B...."), "");
    world_fixture_press_action(world, ACTION_GOGGLES);
    ck_assert(world_fixture_wait_for_event(world, IDLE, EVENT_BATTERY_LOW, 100) > 60);
    ck_assert(world_fixture_wait_for_event(world, IDLE, EVENT_BATTERY_EMPTY, 100) > 10);
    ck_assert(!world_get_state(world).goggles);
    world_fixture_run_seconds(world, IDLE, 60);
    ck_assert_double_eq(world->player.battery, 0.25);
    ck_assert(world_fixture_wait_for_event(world, HOLD(FORWARD), EVENT_BATTERY, 3) > 0);
    ck_assert_double_eq_tol(world->player.battery, 0.85, 1e-9);
}

TEST(battery_and_medkit_are_not_consumed_at_full_level) {
    g_autoptr(World) world = world_fixture_create(PASSAGE("@.B.M.A."), "darts = 1");
    world_fixture_run_seconds(world, HOLD(FORWARD), 5);
    ck_assert(!world->pickup_taken[0] && !world->pickup_taken[1] && world->pickup_taken[2]);
    ck_assert_int_eq(world->player.darts, 3);
}

TEST(the_scope_zooms_focuses_and_slows_the_mouse) {
    g_autoptr(World) world = world_fixture_create(HALL, "");
    world_fixture_run_seconds(world, HOLD(SCOPE), 0.5);
    ck_assert_double_eq(world_get_camera(world, 1).zoom, SCOPE_ZOOM);
    ck_assert_double_eq_tol(world_get_state(world).focus, 27, 1e-6);
    world_tick(world, &(Actions){.held = ACTION_BIT(ACTION_SCOPE), .turn = 16384});
    ck_assert_double_eq_tol(world->player.pose.heading, 90 * DEGREES / SCOPE_ZOOM, 1e-9);
}

TEST(darts_require_the_scope_break_lamps_and_use_ammunition) {
    g_autoptr(World) world =
        world_fixture_create(HALL, "darts = 1, things = {{'lamp', at = '1', radius = 14}}");
    ck_assert(world->player.lit > 0.3);
    world_fixture_press_action(world, ACTION_FIRE);
    ck_assert(world->player.darts == 1 && strstr(world->prompt, "{scope}"));

    Vec3 lamp = world->level->lamps.items[0].pose.position;
    world_fixture_fire_at(world, lamp);
    ck_assert_str_eq(world_get_state(world).target, "lamp");
    ck_assert(world_fixture_wait_for_event(world, IDLE, EVENT_LAMP_BROKEN, 1) > 0);
    world_fixture_run_seconds(world, IDLE, 1);
    ck_assert(world->player.lit < 0.01 &&
              world_get_lamp_light(world, 0, 1, FLICKER_SHOWN).intensity == 0);
    world_fixture_fire_at(world, lamp);
    ck_assert(world_fixture_has_event(world, EVENT_DRY_FIRE));
}

TEST(light_passes_windows_and_fences_and_darts_pass_only_fences) {
    static const char *const maps[] = {PASSAGE("@..=.1.."), PASSAGE("@..+.1.."),
                                       PASSAGE("@..:.1..")};
    for (int i = 0; i < 3; i++) {
        g_autoptr(World) world =
            world_fixture_create(maps[i], "things = {{'lamp', at = '1', radius = 20}}");
        ck_assert_int_eq(world->player.lit > 0.3, i != 1);
        world_fixture_fire_at(world, world->level->lamps.items[0].pose.position);
        world_fixture_run_seconds(world, IDLE, 1);
        ck_assert_int_eq(world->lamp_broken[0], i == 2);
    }
}

TEST(glare_depends_on_the_view_direction) {
    g_autoptr(World) world =
        world_fixture_create(HALL, "things = {{'lamp', at = '1', facing = 'west', "
                                   "pitch = -8, cone = 40, radius = 20, intensity = 4}}");
    ck_assert(world_get_state(world).glare > 0.7);
    world_fixture_look_at(world, (Vec3){0, 5, 1.6});
    ck_assert(world_get_state(world).glare < 0.2);
}

TEST(switch_toggles_its_lamp_group) {
    g_autoptr(World) world = world_fixture_create(
        PASSAGE("1@L....."), "legend = {['1'] = {'switch', "
                             "on = 'west', group = 'lights', label = 'Lights'}}");
    world_fixture_run_seconds(world, HOLD(BACK), 0.6);
    ck_assert_str_eq(world_get_state(world).use, "");
    world_fixture_look_at(world, world->level->devices.items[0].pose.position);
    ck_assert_str_eq(world_get_state(world).use, "Lights");
    for (int lit = 0; lit < 2; lit++) {
        world_fixture_press_action(world, ACTION_USE);
        world_fixture_run_seconds(world, IDLE, 0.5);
        ck_assert_int_eq(world->player.lit > 0.2, lit);
    }
}

TEST(door_opens_before_a_sprinting_player_and_then_closes) {
    g_autoptr(World) world = world_fixture_create(PASSAGE("@...+..."), "");
    ck_assert(world_fixture_wait_for_event(world, HOLD_BOTH(FORWARD, SPRINT), EVENT_DOOR_OPEN, 2) >
              0);
    ck_assert(
        world_fixture_wait_for_event(world, HOLD_BOTH(FORWARD, SPRINT), EVENT_DOOR_CLOSE, 1.1) > 0);
    world_fixture_run_seconds(world, IDLE, 1);
    ck_assert_double_eq(world_get_door_open_fraction(world, 0, 1), 0);
}

TEST(terminal_unlocks_a_door_cycles_cameras_and_disables_movement) {
    g_autoptr(World) world = world_fixture_create(
        PASSAGE("@.1l.2.3"), "legend = {l = {cell = 'door', lock = 'gate'}, ['1'] = {'terminal', "
                             "group = 'gate'}, ['2'] = {'camera', label = 'near'}, "
                             "['3'] = {'camera', label = 'far'}}");
    ck_assert(world_fixture_wait_for_event(world, HOLD(FORWARD), EVENT_DOOR_LOCKED, 3) > 0);
    world_fixture_run_seconds(world, HOLD(FORWARD), 2);
    ck_assert(world->player.pose.position.x < 9 && strstr(world->prompt, "Locked"));
    world_fixture_run_seconds(world, HOLD(BACK), 0.5);
    world_fixture_run_seconds(world, IDLE, 1);

    world_fixture_look_at(world, world->level->devices.items[0].pose.position);
    world_fixture_press_action(world, ACTION_USE);
    ck_assert(world_fixture_has_event(world, EVENT_UNLOCK) && world_get_camera(world, 1).is_remote);
    ck_assert_str_eq(world_get_state(world).camera, "near");
    world_fixture_press_action(world, ACTION_RIGHT);
    world_fixture_run_seconds(world, HOLD(FORWARD), 1);
    ck_assert_str_eq(world_get_state(world).camera, "far");
    ck_assert(world_get_state(world).speed == 0 && world_get_door_open_fraction(world, 0, 1) == 1);
    world_fixture_press_action(world, ACTION_USE);
    ck_assert(!world_get_camera(world, 1).is_remote);
}

TEST(jammer_strength_rises_with_proximity_and_hides_the_goal_until_disabled) {
    g_autoptr(World) world = world_fixture_create(PASSAGE("@.....JX"), "");
    double before = world_get_state(world).jammer;
    ck_assert_double_eq(before, 0);
    for (int step = 0; step < 7; step++) {
        world_fixture_run_seconds(world, HOLD(FORWARD), 0.5);
        ck_assert(world_get_state(world).jammer > before);
        before = world_get_state(world).jammer;
    }
    ck_assert_str_eq(world_get_state(world).goal, "");
    world_fixture_run_seconds(world, HOLD(FORWARD), 0.1);
    world_fixture_press_action(world, ACTION_USE);
    ck_assert(world_fixture_has_event(world, EVENT_JAMMER_OFF) &&
              world_get_state(world).jammer == 0);
    ck_assert_str_eq(world_get_state(world).goal, "exit");
}

TEST(coolant_is_slow_and_loud_and_steam_has_no_seams) {
    g_autoptr(World) world = world_fixture_create(PASSAGE("@~~~***."), "");
    world_fixture_run_seconds(world, HOLD(FORWARD), 1.5);
    ck_assert(world_fixture_wait_for_event(world, HOLD(FORWARD), EVENT_SPLASH, 1) > 0);
    WorldState state = world_get_state(world);
    ck_assert(state.coolant > 0.99 && state.speed < 2.2 && state.noise > 0.6);
    while (world->player.pose.position.x < 15.4) {
        world_tick(world, &HOLD(FORWARD));
        if (world->player.pose.position.x > 10.6 && world_get_state(world).steam < 0.999)
            ck_abort_msg("steam coverage below 0.999 at x = %g", world->player.pose.position.x);
    }
}

TEST(live_cable_deals_damage_until_the_player_loses) {
    g_autoptr(World) world =
        world_fixture_create(PASSAGE("@.!!!!!."), "legend = {['!'] = {'cable'}}");
    ck_assert(world_fixture_wait_for_event(world, HOLD(FORWARD), EVENT_SHOCK, 2) > 0);
    WorldState state = world_get_state(world);
    ck_assert(state.health == 0.75 && state.hurt == 1 && fabs(state.hurt_bearing) < 0.01);
    ck_assert(world_fixture_wait_for_event(world, HOLD(FORWARD), EVENT_LOSE, 10) > 2);
    ck_assert_str_eq(world_get_state(world).outcome, "lost");
}

TEST(periodic_cable_is_harmless_while_off) {
    g_autoptr(World) world = world_fixture_create(PASSAGE("@!......"), "");
    ck_assert(world_is_cable_live(world, 0));
    world_fixture_run_seconds(world, IDLE, 1.6);
    world_fixture_run_seconds(world, HOLD(FORWARD), 3);
    ck_assert(world->player.health == 1 && world->player.pose.position.x > 10);
}

TEST(prompts_show_in_order_and_clear_on_completion_or_exit) {
    g_autoptr(World) world = world_fixture_create(
        HALL, "things = {{'prompt', from = '@', text = 'first', done = 'torch_on'},"
              "{'prompt', from = '@', text = 'second'}}");
    world_fixture_run_seconds(world, IDLE, 0.1);
    ck_assert_str_eq(world_get_state(world).prompt, "first");
    world_fixture_press_action(world, ACTION_TORCH);
    ck_assert(world_fixture_has_event(world, EVENT_PROMPT));
    world_fixture_press_action(world, ACTION_TORCH);
    ck_assert_str_eq(world_get_state(world).prompt, "second");
    world_fixture_run_seconds(world, HOLD(FORWARD), 1);
    ck_assert_str_eq(world_get_state(world).prompt, "");
}

TEST(null_world_returns_the_default_state) {
    WorldState state = world_get_state(nullptr);
    ck_assert(state.battery == 1 && state.health == 1 && state.zoom == 1 && !state.goggles);
    for (int i = 0; i < state_field_count; i++) {
        const StateField *field = &state_fields[i];
        ck_assert_ptr_eq(state_field_find(field->name), field);
        if (field->type == STATE_STRING)
            ck_assert_ptr_nonnull(G_STRUCT_MEMBER(const char *, &state, field->offset));
    }
}

TEST(action_and_event_names_are_unique) {
    for (int action = 0; action < ACTION_COUNT; action++)
        ck_assert_int_eq(action_find(action_table[action].name), action);
    for (int event = 0; event < EVENT_COUNT; event++)
        for (int other = 0; other < event; other++)
            ck_assert_str_ne(event_table[event].name, event_table[other].name);
}

TEST(level_swap_preserves_the_player_and_progress) {
    g_autoptr(World) world = world_fixture_create(PASSAGE("@C....CX"), "");
    world_fixture_press_action(world, ACTION_GOGGLES);
    world_fixture_run_seconds(world, HOLD(FORWARD), 2);
    Player before = world->player;
    g_autoptr(Level) edited = world_fixture_create_level(PASSAGE("BC...@CX"), "");
    world_swap_level(world, edited);
    ck_assert(world->player.pose.position.x == before.pose.position.x &&
              world->player.battery == before.battery);
    ck_assert(world->player.cores == 1 && world->pickup_taken[1] && world_get_state(world).goggles);

    g_autoptr(Level) other_pickup = world_fixture_create_level(PASSAGE("CB...@CX"), "");
    world_swap_level(world, other_pickup);
    ck_assert(!world->pickup_taken[1]);

    g_autoptr(Level) smaller = world_fixture_create_level("####\n#@.#\n####\n", "");
    world_swap_level(world, smaller);
    ck_assert(world->player.pose.position.x == 5.5 && world->player.cores == 0);
    world_fixture_run_seconds(world, HOLD(FORWARD), 1);
    ck_assert(world->player.pose.position.x < 6);
}
