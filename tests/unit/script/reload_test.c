/* Hot reload: merging user state, reusing assets and recovering from errors. */
#include "effect_stack/edits.h"
#include "effect_stack/stack_presets.h"
#include "image/image_file.h"
#include "session/dropped_file.h"
#include "support/heap.h"
#include "support/session_fixture.h"

#define BLACK_CUBE "LUT_1D_SIZE 2\n0 0 0\n0 0 0\n"
#define WHITE_CUBE "LUT_1D_SIZE 2\n1 1 1\n1 1 1\n"

static bool is_watched(Session *session, const char *name) {
    return g_ptr_array_find_with_equal_func(
        (GPtrArray *)reloader_get_watched_paths(&session->reloader), scratch_get_path(name),
        g_str_equal, nullptr);
}

static void write_and_reload(Session *session, const char *name, const char *text) {
    ck_assert_msg(is_watched(session, name), "%s is not watched", name);
    scratch_write_file(name, text);
    ck_assert_msg(session_reload(session), "%s", session->notifications.error);
}

static double measure_brightness(Session *session) {
    ng_image frame = fixture_draw_frame(session);
    return test_image_get_mean(&frame);
}

TEST(toggles_survive_a_reload_unless_the_script_changed_them) {
    Session *session =
        fixture_open_with_script("key.bind('A', fx.add('invert')) key.bind('B', fx.add('sepia'))"
                                 "fx.add('blur')",
                                 nullptr);
    fixture_press_key(session, "A");
    for (int iteration = 0; iteration < 2; iteration++)
        write_and_reload(session, "look.lua",
                         "fx.add('edges') fx.add('invert', { mix = 0.5 }) fx.add('sepia')"
                         "fx.add('blur').enabled = false");
    ck_assert(fixture_get_value(session, "invert", "enabled") == 0);
    ck_assert(fixture_get_value(session, "invert", "mix") == 0.5);
    ck_assert(fixture_get_value(session, "sepia", "enabled") == 1);
    ck_assert(fixture_get_value(session, "blur", "enabled") == 0);
}

TEST(user_edits_and_the_preset_survive_a_reload) {
    Session *session = fixture_open_with_script(
        "fx.add('invert') fx.add('blur') fx.add('sepia') fx.add('vignette')"
        "fx.preset('p', { { 'edges' }, { 'fxaa' } })",
        nullptr);
    Stack *stack = session_get_stack(session);
    ASSERT_OK(stack_use_preset(stack, "p", 0, &error));
    stack_edit_mix(stack, stack_find_pass(stack, "blur"), 0.25);
    stack_edit_mix(stack, stack_find_pass(stack, "vignette"), 0.25);
    stack_edit_mix(stack, stack_find_pass(stack, "edges"), 0.25);
    stack_edit_remove_pass(stack, stack_find_pass(stack, "sepia"));
    stack_edit_remove_pass(stack, stack_find_pass(stack, "fxaa"));
    stack_edit_move_pass(stack, stack_edit_add_pass(stack, "blur", nullptr), 0);
    stack_edit_move_pass(stack, stack_find_pass(stack, "invert"), 3);
    stack_edit_exposure(stack, 2);
    for (int iteration = 0; iteration < 2; iteration++)
        write_and_reload(
            session, "look.lua",
            "fx.add('invert') fx.add('blur') fx.add('sepia') fx.add('vignette', { mix = 0.75 })"
            "fx.preset('p', { { 'edges' }, { 'fxaa' } })");
    ck_assert_str_eq(fixture_list_pass_names(session), "blur 2 blur vignette invert edges ");
    ck_assert(fixture_get_value(session, "blur", "mix") == 0.25);
    ck_assert(fixture_get_value(session, "edges", "mix") == 0.25);
    ck_assert(fixture_get_value(session, "vignette", "mix") == 0.75);
    ck_assert(stack_get_exposure(session_get_stack(session)) == 2);
}

TEST_EACH(edits_to_a_preset_are_retained_while_another_is_in_use, 2) {
    Session *session = fixture_open_with_script(
        "fx.add('blur') fx.preset('q', { { 'sepia' } })"
        "fx.preset('p', { exposure = 2, { 'edges' }, { 'fxaa' }, { 'invert', name = 'blur' } })",
        nullptr);
    Stack *stack = session_get_stack(session);
    ASSERT_OK(stack_use_preset(stack, "q", 0, &error));
    ng_image unedited = fixture_draw_frame(session);
    ASSERT_OK(stack_use_preset(stack, "p", 0, &error));
    stack_edit_mix(stack, stack_find_pass(stack, "edges"), 0.25);
    stack_edit_remove_pass(stack, stack_find_pass(stack, "fxaa"));
    stack_edit_exposure(stack, 3);
    ng_image edited = fixture_draw_frame(session);

    ASSERT_OK(stack_use_preset(stack, "q", 0.1, &error));
    fixture_run_ticks(session, 20);
    if (_i)
        ck_assert(session_reload(session));
    ng_image switched = fixture_draw_frame(session);
    ASSERT_OK(stack_use_preset(session_get_stack(session), "p", 0, &error));
    ng_image restored = fixture_draw_frame(session);
    ck_assert(test_image_is_equal(&switched, &unedited) && test_image_is_equal(&restored, &edited));
    ck_assert(stack_get_exposure(session_get_stack(session)) == 3);
}

TEST(an_edited_exposure_survives_a_reload_unless_its_preset_changes) {
    Session *session = fixture_open_with_script("fx.preset('p', { exposure = 2 })", nullptr);
    stack_edit_exposure(session_get_stack(session), 5);
    ASSERT_OK(stack_use_preset(session_get_stack(session), "p", 0, &error));
    write_and_reload(session, "look.lua", "fx.preset('p', { exposure = 3 })");
    ck_assert_double_eq(stack_get_exposure(session_get_stack(session)), 3);
    ASSERT_OK(stack_use_preset(session_get_stack(session), nullptr, 0, &error));
    ck_assert_double_eq(stack_get_exposure(session_get_stack(session)), 5);
}

TEST(an_inactive_edited_preset_frees_its_buffers) {
    Session *session =
        fixture_open_with_script("fx.preset('p', { { 'trails' } })", fixture_write_level(""));
    Stack *stack = session_get_stack(session);
    ASSERT_OK(session_resize(session, 640, 360, &error) && stack_use_preset(stack, "p", 0, &error));
    stack_edit_mix(stack, stack_find_pass(stack, "trails"), 0.5);
    ng_image frame = fixture_draw_frame(session);
    size_t active_bytes = heap_get_allocated_bytes();
    ASSERT_OK(stack_use_preset(stack, nullptr, 0, &error) && session_draw(session, &frame, &error));
    ck_assert_uint_lt(heap_get_allocated_bytes() + sizeof(uint32_t) * 640 * 360, active_bytes);
}

TEST(a_failed_reload_retains_the_previous_stack) {
    static const char *const cases[][2] = {
        {"fx.add('sepia')\nfx.add(", "*look.lua:2: *"},
        {"fx.add('sepia')\ngame.on('tick', function() error('late') end)", "*look.lua:2: late"},
        {"fx.add('sepia')\ngame.on('tick', function() while true do end end)",
         "*look.lua:2: *2 s*"},
        {"fx.add('sepia')\nrequire 'later'", "*look.lua:2: module 'later' not found*"},
    };
    Session *session = fixture_open_with_script("fx.add('invert')", nullptr);
    double before = measure_brightness(session);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        scratch_write_file("look.lua", cases[i][0]);
        ck_assert(!session_reload(session));
        ASSERT_MATCHES(session->notifications.error, cases[i][1]);
        ck_assert(measure_brightness(session) == before);
    }
    write_and_reload(session, "later.lua", "fx.add('blur')");
    ck_assert_ptr_null(session->notifications.error);
    ck_assert_str_eq(fixture_list_pass_names(session), "sepia blur ");
}

TEST(a_lut_is_decoded_again_only_if_its_file_changed) {
    scratch_write_file("grade.cube", BLACK_CUBE);
    Session *session = fixture_open_with_script("fx.add('lut', { file = 'grade.cube' })", nullptr);
    write_and_reload(session, "grade.cube", WHITE_CUBE);
    ck_assert(measure_brightness(session) == 255);
    g_usleep(50000);
    ck_assert(session_reload(session));
    ng_asset *asset =
        ng_asset_retain(pass_get_value(stack_get_pass(session_get_stack(session), 0), 0).asset);
    ck_assert(session_reload(session));
    ck_assert_ptr_eq(pass_get_value(stack_get_pass(session_get_stack(session), 0), 0).asset, asset);
    ng_asset_release(asset);
    write_and_reload(session, "grade.cube", BLACK_CUBE);
    ck_assert(measure_brightness(session) == 0);
}

TEST(a_user_selected_lut_is_cached_across_reloads) {
    Session *session = fixture_open_with_script("", nullptr);
    const char *path = scratch_write_file("grade.cube", BLACK_CUBE);
    g_usleep(50000);
    ASSERT_OK(session_use_file(session, path, &error));
    ng_asset *asset =
        ng_asset_retain(pass_get_value(stack_get_pass(session_get_stack(session), 0), 0).asset);
    ck_assert(session_reload(session));
    ck_assert_ptr_eq(pass_get_value(stack_get_pass(session_get_stack(session), 0), 0).asset, asset);
    ng_asset_release(asset);
}

TEST(the_path_of_a_missing_texture_is_watched) {
    Session *session = fixture_open_with_script("", fixture_write_level(""));
    fixture_write_level("wall = 'mine',");
    ck_assert(!session_reload(session));
    ASSERT_MATCHES(session->notifications.error, "*room.lua:1: there is no image 'mine'*");
    ck_assert(is_watched(session, "textures/mine.png"));
}

TEST(a_level_reloads_atomically_with_the_scripts_and_preserves_the_player) {
    Session *session = fixture_open_with_script("", fixture_write_level("title = 'Old',"));
    ASSERT_OK(simulation_handle_key(&session->simulation, "W", true, &error));
    fixture_run_ticks(session, 20);
    Vec3 before = session_get_world(session)->player.pose.position;
    ck_assert(is_watched(session, "room.lua"));
    fixture_write_level("title = 'New',");
    scratch_write_file("look.lua", "(");
    ck_assert(!session_reload(session));
    ck_assert_str_eq(session_get_world(session)->level->title, "Old");
    write_and_reload(session, "look.lua", "");
    ck_assert_str_eq(session_get_world(session)->level->title, "New");
    ck_assert(vec_distance_xy(before, session_get_world(session)->player.pose.position) == 0);
    fixture_draw_frame(session);
}

TEST(the_users_init_runs_last_and_only_in_play) {
    Session *session = fixture_open_session((SessionOptions){.mode = SESSION_PLAY});
    int shipped_count = stack_count_passes(session_get_stack(session));
    write_and_reload(session, ".config/nightglass/init.lua",
                     "require 'init' fx.add('edges', { name = 'mine' })");
    ck_assert_int_eq(stack_count_passes(session_get_stack(session)), shipped_count + 1);
    ASSERT_MATCHES(fixture_list_pass_names(session), "* mine ");
    ck_assert_int_eq(
        stack_count_passes(session_get_stack(fixture_open_session((SessionOptions){}))),
        shipped_count);
}

TEST(dropped_files_are_used_or_change_nothing) {
    Session *session = fixture_open_with_script("fx.add('invert')", fixture_write_level(""));
    ng_image image = test_image_create_solid(5, 3, 0xff000000);
    ASSERT_OK(image_save(scratch_get_path("black.png"), &image, IMAGE_OPAQUE, &error));
    static const char *const invalid_files[] = {"bad.png", "bad.cube", "bad.lua"};
    for (size_t i = 0; i < G_N_ELEMENTS(invalid_files); i++)
        ck_assert(!session_use_file(session, scratch_write_file(invalid_files[i], "?"), nullptr));
    ck_assert(session_get_world(session) && !session->notifications.error &&
              !recorder_was_tuned(&session->recorder));
    ck_assert(!is_watched(session, "bad.lua"));

    ASSERT_OK(session_use_file(session, scratch_get_path("black.png"), &error));
    ck_assert(!session_get_world(session) && session->renderer.width == 5 &&
              measure_brightness(session) == 255);
    ASSERT_OK(session_use_file(session, scratch_write_file("a.cube", WHITE_CUBE), &error));
    ASSERT_OK(session_use_file(session, scratch_write_file("b.cube", BLACK_CUBE), &error));
    ck_assert(measure_brightness(session) == 0);
    const char *preset = scratch_write_file("p.lua", "fx.preset('p', { { 'sepia' } })");
    ASSERT_OK(session_use_file(session, preset, &error));
    ck_assert_str_eq(fixture_list_pass_names(session), "invert lut sepia ");
    write_and_reload(session, "b.cube", WHITE_CUBE);
    ck_assert(measure_brightness(session) > 200);

    ASSERT_OK(session_start_level(session, scratch_get_path("room.lua"), &error));
    fixture_run_ticks(session, 1);
    fixture_draw_frame(session);
}

/* In sanitizer builds, LeakSanitizer detects smaller leaks. */
constexpr size_t ALLOCATOR_NOISE_BYTES = 64 * 1024;

TEST(a_thousand_reloads_leak_nothing) {
    const char *valid_script = "fx.preset('p', { { 'blur' }, { 'trails' } })"
                               "key.bind('G', fx.add('lut', { file = 'grade.cube' })) fx.use('p')"
                               "game.on('tick', function() end)";
    scratch_write_file("grade.cube", BLACK_CUBE);
    Session *session = fixture_open_with_script(valid_script, nullptr);
    ng_image frame = fixture_draw_frame(session);
    size_t baseline_bytes = 0;
    for (int i = 0; i < 1000; i++) {
        bool is_invalid = i % 10 == 5;
        if (i % 10 == 5 || i % 10 == 6)
            scratch_write_file("look.lua", is_invalid
                                               ? "fx.preset('p', { { 'blur' }, { 'blurr' } })"
                                               : valid_script);
        if (session_reload(session) == is_invalid || !session_draw(session, &frame, nullptr))
            ck_abort_msg("reload %d", i);
        baseline_bytes = i == 99 ? heap_get_allocated_bytes() : baseline_bytes;
    }
    ck_assert_uint_le(heap_get_allocated_bytes(), baseline_bytes + ALLOCATOR_NOISE_BYTES);
}
