#include "effect_stack/edits.h"
#include "session/cache.h"
#include "support/heap.h"
#include "support/session_fixture.h"

static const char *const toggling = "key.bind('G', fx.add('invert'))";

TEST(hooks_run_once_before_the_first_frame_and_then_sixty_times_a_second) {
    Session *session =
        fixture_open_with_code("ticks = 0 game.on('start', function() started = true end)"
                               "hook = game.on('tick', function(dt) assert(dt == 1 / 60) "
                               "ticks = ticks + 1 end)");
    fixture_run_code("assert(started and ticks == 1 and game.picture and game.battery == 1)");
    for (int frame = 0; frame <= 24; frame++)
        ASSERT_OK(simulation_run_until(&session->simulation, frame / 24.0, &error));
    fixture_run_code("assert(ticks == 61) game.off('tick', hook)");
    fixture_run_ticks(session, 5);
    fixture_run_code("assert(ticks == 61)");
}

TEST(a_failing_callback_is_fatal_outside_play) {
    Session *session = fixture_open_with_code("");
    fixture_run_code("\ngame.on('tick', function() error('oops') end)");
    g_autoptr(GError) error = nullptr;
    ck_assert(!simulation_run_until(&session->simulation, TICK_SECONDS, &error));
    ck_assert_str_eq(error->message, "code:2: oops");
}

TEST(in_play_a_failing_callback_is_switched_off_and_the_others_continue) {
    Session *session =
        fixture_open_with_script("local p = fx.add('invert', { mix = 0 })\n"
                                 "game.on('tick', function() p.mix = p.mix + 0.5 error('a') end)\n"
                                 "game.on('tick', function() p.enabled = false end)\n"
                                 "key.bind('K', function() error('b') end)",
                                 nullptr);
    fixture_run_ticks(session, 5);
    ASSERT_MATCHES(session->notifications.error, "*look.lua:2: a; *switched off");
    ck_assert(fixture_get_value(session, "invert", "mix") == 0.5);
    ck_assert(fixture_get_value(session, "invert", "enabled") == 0);
    fixture_press_key(session, "K");
    ASSERT_MATCHES(session->notifications.error, "*look.lua:4: b; *");
    ck_assert_ptr_null(bindings_find_by_key_name(session_get_bindings(session), "K"));
}

TEST(hooks_that_were_removed_do_not_count_towards_the_limit) {
    fixture_open_with_code("");
    fixture_run_code("for _ = 1, 2000 do game.off('win', game.on('win', function() end)) end");
}

TEST(in_play_a_pass_comes_on_with_nothing_to_allocate) {
    Session *session =
        fixture_open_with_script("key.bind('T', fx.add('trails', { enabled = false }))", nullptr);
    ng_image frame = fixture_draw_frame(session);
    ASSERT_OK(session_draw(session, &frame, &error));
    fixture_press_key(session, "T");
    size_t before = heap_get_allocated_bytes();
    bool drawn = session_draw(session, &frame, nullptr);
    size_t after = heap_get_allocated_bytes();
    ck_assert_uint_lt(after, before + sizeof(uint32_t) * FIXTURE_WIDTH * FIXTURE_HEIGHT);
    ck_assert(drawn && fixture_get_value(session, "trails", "enabled") == 1);
}

TEST(a_tap_between_ticks_reaches_the_world_and_its_event_reaches_scripts) {
    Session *session =
        fixture_open_with_script("game.on('torch_on', function(event) game.toast(event.name) end)"
                                 "key.bind('K', function() game.act('goggles') end)",
                                 fixture_write_level(""));
    fixture_press_key(session, "F");
    fixture_press_key(session, "K");
    fixture_run_ticks(session, 2);
    const Player *player = &session_get_world(session)->player;
    ck_assert(player->torch && player->vision == VISION_GOGGLES);
    ck_assert_str_eq(fixture_get_last_toast(session), "torch_on");
}

TEST(slow_mouse_motion_accumulates) {
    Session *session = fixture_open_with_script("", fixture_write_level(""));
    double before = session_get_world(session)->player.pose.heading;
    for (int tick = 0; tick < 1000; tick++) {
        simulation_turn_view(&session->simulation, 1e-5, 0);
        fixture_run_ticks(session, 1);
    }
    ck_assert_double_eq_tol(session_get_world(session)->player.pose.heading - before, 1e-2, 1e-4);
}

TEST(the_goggles_key_shows_while_the_clock_is_stopped) {
    Session *session =
        fixture_open_with_script("local p = fx.add('invert')"
                                 "game.on('tick', function() p.enabled = game.goggles end)",
                                 fixture_write_level(""));
    ck_assert(!simulation_run_idle(&session->simulation, 0.1));
    fixture_press_key(session, "N");
    ck_assert(simulation_run_idle(&session->simulation, 0.1));
    ck_assert(fixture_get_value(session, "invert", "enabled") == 1);
    ck_assert_int_eq(session_get_world(session)->tick, 0);
    fixture_run_ticks(session, 1);
    ck_assert(session_get_world(session)->player.vision == VISION_GOGGLES);
}

TEST(the_split_shows_the_left_without_effects) {
    Session *session = fixture_open_with_code("fx.add('invert')");
    ng_image plain = test_image_create_photo(FIXTURE_WIDTH, FIXTURE_HEIGHT);
    session->renderer.split_fraction = 0.5;
    ng_image frame = fixture_draw_frame(session);
    int edge = FIXTURE_WIDTH / 2;
    ck_assert_int_eq(test_image_get_sample(&frame, edge - 1, 9, RED),
                     test_image_get_sample(&plain, edge - 1, 9, RED));
    ck_assert_int_eq(test_image_get_sample(&frame, edge, 9, RED),
                     255 - test_image_get_sample(&plain, edge, 9, RED));
}

static Session *open_toggling(SessionOptions options) {
    ScriptSource source = {toggling, true};
    options.scripts = &source;
    options.script_count = 1;
    options.no_hud = true;
    return fixture_open_session(options);
}

static Session *open_recording(void) {
    return open_toggling((SessionOptions){.mode = SESSION_PLAY,
                                          .level = fixture_write_level(""),
                                          .record = scratch_get_path("run.replay"),
                                          .seed = 7});
}

static Session *open_replay(void) {
    return open_toggling((SessionOptions){.replay = scratch_get_path("run.replay")});
}

TEST(a_recording_replays_to_the_same_world_and_toggles) {
    static const char *const keys[] = {"W", "A", "Right", "Shift", "G", "N", "F", "Z"};
    Session *played = open_recording();
    for (int tick = 0; tick < 300; tick++) {
        uint64_t bits = ng_random(1, tick);
        ASSERT_OK(simulation_handle_key(&played->simulation, keys[bits % G_N_ELEMENTS(keys)],
                                        bits >> 9 & 1, &error));
        simulation_turn_view(&played->simulation, ng_random_unit(2, tick) / 9, 0);
        fixture_run_ticks(played, 1);
    }
    ASSERT_OK(recorder_finish(&played->recorder, &error));
    Session *replayed = open_replay();
    fixture_run_ticks(replayed, simulation_get_replay_length(&replayed->simulation));
    ck_assert(simulation_has_replay_ended(&replayed->simulation));
    ck_assert(world_get_checksum(session_get_world(replayed)) ==
              world_get_checksum(session_get_world(played)));
    ck_assert(fixture_get_value(replayed, "invert", "enabled") ==
              fixture_get_value(played, "invert", "enabled"));
}

TEST_EACH(a_reload_or_an_edit_ends_a_recording, 2) {
    Session *session = open_recording();
    fixture_run_ticks(session, 10);
    ck_assert(!recorder_was_tuned(&session->recorder));
    if (_i)
        ck_assert(session_reload(session));
    else
        stack_edit_mix(session_get_stack(session), stack_get_pass(session_get_stack(session), 0),
                       0.5);
    fixture_run_ticks(session, 10);
    ck_assert(recorder_was_tuned(&session->recorder) == !_i);
    ASSERT_OK(recorder_finish(&session->recorder, &error));
    ck_assert_int_eq(simulation_get_replay_length(&open_replay()->simulation), 10);
}

TEST(a_replay_stops_when_the_level_has_changed) {
    Session *session = open_recording();
    fixture_run_ticks(session, 10);
    ASSERT_OK(recorder_finish(&session->recorder, &error));
    fixture_write_level("darts = 9,");
    g_autoptr(GError) error = nullptr;
    ck_assert(!simulation_run_until(&open_replay()->simulation, 1, &error));
    ASSERT_MATCHES(error->message, "*run.replay: *desynchronized at tick 1*");
}

TEST(a_preset_marks_the_run_until_the_level_starts_again) {
    const char *level = fixture_write_level("");
    Session *session = fixture_open_with_script("", level);
    fixture_press_key(session, "]");
    fixture_run_ticks(session, 1);
    fixture_press_key(session, "[");
    ck_assert(recorder_was_tuned(&session->recorder));
    ck_assert(!session_start_level(session, "nowhere", nullptr) &&
              session_get_world(session)->tick == 1);
    ASSERT_OK(session_start_level(session, level, &error));
    ck_assert(!recorder_was_tuned(&session->recorder) && session_get_world(session)->tick == 0);
}

TEST(an_edit_marks_later_runs_too_until_it_is_undone) {
    const char *level = fixture_write_level("");
    Session *session = fixture_open_with_script(toggling, level);
    for (int undone = 0; undone < 2; undone++) {
        stack_edit_mix(session_get_stack(session), stack_get_pass(session_get_stack(session), 0),
                       undone);
        fixture_press_key(session, "G");
        ck_assert(session_reload(session));
        ASSERT_OK(session_start_level(session, level, &error));
        ck_assert(recorder_was_tuned(&session->recorder) == !undone);
    }
}

TEST(sessions_that_share_a_cache_draw_what_one_alone_would) {
    g_autoptr(SessionCache) cache = session_cache_create();
    const char *level = fixture_write_level("");
    ng_image alone = fixture_draw_frame(fixture_open_session((SessionOptions){.level = level}));
    for (int round = 0; round < 3; round++) {
        SessionOptions options = {.level = level,
                                  .width = FIXTURE_WIDTH,
                                  .height = FIXTURE_HEIGHT,
                                  .seed = 1,
                                  .thread_count = 1 + round / 2,
                                  .cache = cache};
        g_autoptr(Session) session = session_open(&options, nullptr);
        ng_image shared = fixture_draw_frame(session);
        ck_assert(test_image_is_equal(&shared, &alone));
        fixture_press_key(session, "F");
        fixture_run_ticks(session, 9);
        fixture_draw_frame(session);
    }
}
