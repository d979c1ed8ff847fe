/* The renderer: determinism, full coverage at any size, and errors in loading a level. */
#include "image/image_file.h"
#include "support/images.h"
#include "support/render_fixture.h"
#include "support/shell.h"
#include "support/suite.h"
#include "support/world_fixture.h"

#define ROOM "#######\n#.....#\n#@....#\n#.....#\n#######"

static const char *const levels[] = {"dock", "labs", "reactor", "gallery"};

static Pose get_random_pose(const World *world, uint64_t seed) {
    return (Pose){vec_with_z(world_fixture_pick_free_position(world, PLAYER_COLLIDER, seed), 1.6),
                  2 * NG_PI * ng_random_unit(seed, 100), 1.2 * ng_random_unit(seed, 101) - 0.6};
}

static bool are_frames_equal(const ng_frame *a, const ng_frame *b) {
    return test_image_is_equal(&a->color, &b->color) && test_image_is_equal(&a->planes, &b->planes);
}

/* Later instruction sets render the views in reverse, to detect state leaked between frames. */
TEST_EACH(frames_are_independent_of_instruction_set_thread_count_and_history, 4) {
    constexpr int VIEW_COUNT = 6;
    constexpr int WIDTH = 203;
    constexpr int HEIGHT = 117;
    g_autoptr(Level) level = world_fixture_load_level(levels[_i]);
    ng_frame expected[VIEW_COUNT];
    for (ng_simd simd = NG_SIMD_BASELINE; simd < NG_SIMD_COUNT; simd++) {
        if (!ng_simd_supported(simd))
            continue;
        bool first = simd == NG_SIMD_BASELINE;
        g_auto(RenderFixture) fixture =
            render_fixture_create(world_create(level, 1), simd, first ? 1 : 3);
        world_fixture_run_seconds(fixture.world, IDLE, 1);
        for (int i = 0; i < VIEW_COUNT; i++) {
            int view = first ? i : VIEW_COUNT - 1 - i;
            render_fixture_set_pose(&fixture, view ? get_random_pose(fixture.world, view)
                                                   : (Pose){vec_with_z(level->start.position, 1.6),
                                                            level->start.heading, 0});
            fixture.world->player.torch = view % 2;
            ng_frame frame = render_fixture_draw(&fixture, WIDTH, HEIGHT, view % 3 ? 1 : 12);
            if (first)
                expected[view] = frame;
            ck_assert_msg(are_frames_equal(&frame, &expected[view]), "view %d differs with %s",
                          view, ng_simd_name(simd));
        }
    }
}

static bool is_fully_drawn(const ng_frame *frame) {
    bool drawn = true;
    for (int y = 0; y < frame->color.height; y++)
        for (int x = 0; x < frame->color.width; x++)
            drawn &= ng_image_row(&frame->color, y)[x] >> 24 == 255 &&
                     ng_image_row(&frame->planes, y)[x] != UINT32_MAX;
    return drawn;
}

TEST(every_pixel_is_drawn_at_any_size_and_exposure) {
    static const int sizes[][2] = {{1, 1},   {2, 3},    {7, 9},    {65, 63},
                                   {1, 700}, {3000, 2}, {320, 180}};
    static const double exposures[] = {1, 0, 1e9, NAN};
    g_auto(RenderFixture) fixture = render_fixture_create(
        world_fixture_create(ROOM, "things = {{'lamp', at = {4, 3}}}"), NG_SIMD_BEST, 2);
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        ng_frame frame = render_fixture_draw(&fixture, sizes[i][0], sizes[i][1], exposures[i % 4]);
        ck_assert_msg(is_fully_drawn(&frame), "%dx%d", sizes[i][0], sizes[i][1]);
    }
}

/* The skybox is behind everything, so a crack or a missing quad exposes its depth. */
TEST(enclosed_level_geometry_is_watertight) {
    const char *map = "#########\n#@..#...#\n#.#.+.#.#\n#...=...#\n##.###:##\n#.......#\n#########";
    g_auto(RenderFixture) fixture = render_fixture_create(
        world_fixture_create(map, "areas = {{from = {6, 2}, to = {8, 4}, height = 6}}"),
        NG_SIMD_BEST, 1);
    for (int view = 0; view < 40; view++) {
        render_fixture_set_pose(&fixture, get_random_pose(fixture.world, view));
        ng_frame frame = render_fixture_draw(&fixture, 160, 90, 1);
        uint32_t max_depth = 0;
        for (int y = 0; y < 90; y++)
            for (int x = 0; x < 160; x++)
                max_depth = MAX(max_depth, ng_image_row(&frame.planes, y)[x] >> 16);
        ck_assert_msg(max_depth < 60 * NG_DEPTH_PER_METRE, "view %d has depth %u", view, max_depth);
    }
}

TEST(the_largest_level_renders_when_lights_and_props_exceed_their_budgets) {
    g_autoptr(GString) map = g_string_new("");
    for (int row = 0; row < LEVEL_MAX_SIDE; row++) {
        for (int column = 0; column < LEVEL_MAX_SIDE; column++) {
            bool is_border = row % (LEVEL_MAX_SIDE - 1) == 0 || column % (LEVEL_MAX_SIDE - 1) == 0;
            const char *pattern = row % 2 ? ".." : row % 4 ? "L." : "Lo";
            g_string_append_c(map, is_border                     ? '#'
                                   : row == 201 && column == 201 ? '@'
                                                                 : pattern[column % 2]);
        }
        g_string_append_c(map, '\n');
    }
    g_auto(RenderFixture) fixture =
        render_fixture_create(world_fixture_create(map->str, ""), NG_SIMD_BEST, 2);
    ng_frame frame = render_fixture_draw(&fixture, 160, 90, 1);
    ck_assert(is_fully_drawn(&frame));
    ck_assert_double_gt(test_image_get_mean(&frame.color), 60);
}

TEST_EACH(an_unknown_name_is_rejected_and_the_previous_level_stays_loaded, 5) {
    static const char *const cases[][2] = {
        {"wall = 'brik'", "there is no image 'brik' in * (did you mean 'brick'?)"},
        {"sky = 'auroa'", "* (did you mean 'aurora'?)"},
        {"floor = '../font'", "there is no image '../font' *"},
        {"things = {{'prop', at = {4, 2}, kind = 'barel'}}",
         "row 2, column 4: unknown prop 'barel' (did you mean 'barrel'?)"},
        {"things = {{'lamp', at = {4, 2}, fixture = 'tub'}}", "* (did you mean 'tube'?)"}};
    g_auto(RenderFixture) fixture =
        render_fixture_create(world_fixture_create(ROOM, ""), NG_SIMD_BEST, 1);
    ng_frame before = render_fixture_draw(&fixture, 64, 36, 8);
    g_autoptr(Level) level = world_fixture_create_level(ROOM, cases[_i][0]);
    g_autoptr(GError) error = nullptr;
    ck_assert(!render_load_level(fixture.renderer, level, &error));
    g_autofree char *expected = g_strconcat(level->path, ":*: ", cases[_i][1], nullptr);
    ASSERT_MATCHES(error->message, expected);
    ng_frame after = render_fixture_draw(&fixture, 64, 36, 8);
    ck_assert(are_frames_equal(&before, &after));
}

TEST_EACH(an_image_of_any_size_in_the_level_directory_loads_as_a_texture, 3) {
    static const int sizes[][2] = {{1, 1}, {37, 5}, {1500, 3}};
    ng_image red = test_image_create_solid(sizes[_i][0], sizes[_i][1], 0xFFC00000);
    ck_assert(image_save(scratch_write_file("textures/mine.png", ""), &red, IMAGE_OPAQUE, nullptr));
    g_auto(RenderFixture) fixture = render_fixture_create(
        world_fixture_create(ROOM, "wall = 'mine', ambient = {1, 1, 1}"), NG_SIMD_BEST, 1);
    ng_frame frame = render_fixture_draw(&fixture, 64, 36, 1);
    ck_assert_int_gt(test_image_get_sample(&frame.color, 32, 18, RED), 120);
    ck_assert_int_lt(test_image_get_sample(&frame.color, 32, 18, GREEN), 20);
}

TEST(a_corrupt_image_is_reported_with_its_path) {
    const char *path = scratch_write_file("textures/mine.png", "not an image");
    g_autoptr(Level) level = world_fixture_create_level(ROOM, "wall = 'mine'");
    g_autoptr(SceneRenderer) renderer = render_create(NG_SIMD_BEST, nullptr, image_load);
    g_autoptr(GError) error = nullptr;
    ck_assert(!render_load_level(renderer, level, &error));
    ck_assert_msg(strstr(error->message, path), "%s", error->message);
    ck_assert(g_ptr_array_find_with_equal_func((GPtrArray *)render_get_image_paths(renderer), path,
                                               g_str_equal, nullptr));
}
