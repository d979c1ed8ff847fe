/* Lighting, shadows and reflections in the rendered color image and its depth, heat and glow
 * planes. */
#include "support/images.h"
#include "support/render_fixture.h"
#include "support/suite.h"
#include "support/world_fixture.h"

/* The player looks east, at a wall 9 m away. */
#define HALL "#######\n#.....#\n#@....#\n#.....#\n#######"
#define SURFACES "wall = 'enamel', floor = 'plaster', ceiling = 'enamel', haze = {0, 0, 0}, "
#define DARK SURFACES "ambient = {0, 0, 0}, "

constexpr int WIDTH = 320;
constexpr int HEIGHT = 180;
constexpr int CENTER_X = WIDTH / 2;
constexpr int CENTER_Y = HEIGHT / 2;
enum { HEAT = GREEN, GLOW = BLUE };

static RenderFixture create_fixture(const char *map, const char *fields) {
    return render_fixture_create(world_fixture_create(map, fields), NG_SIMD_BEST, 1);
}

static ng_frame draw_frame(const RenderFixture *fixture) {
    return render_fixture_draw(fixture, WIDTH, HEIGHT, 1);
}

static double get_local_mean(const ng_image *image, int x, int y, int channel) {
    return test_image_get_rect_mean(image, x - 2, y - 2, 4, 4, channel);
}

static int get_max_sample(const ng_image *image, int channel) {
    int level = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        level = MAX(level, test_image_get_sample(image, i % WIDTH, i / WIDTH, channel));
    return level;
}

TEST(depth_is_in_meters) {
    g_auto(RenderFixture) fixture = create_fixture(HALL, SURFACES);
    ng_frame frame = draw_frame(&fixture);
    ck_assert_double_eq_tol((ng_image_row(&frame.planes, CENTER_Y)[CENTER_X] >> 16) /
                                (double)NG_DEPTH_PER_METRE,
                            9, 0.02);
}

TEST(the_torch_is_a_cone) {
    g_auto(RenderFixture) fixture = create_fixture(HALL, DARK);
    ng_frame off = draw_frame(&fixture);
    world_fixture_press_action(fixture.world, ACTION_TORCH);
    ng_frame on = draw_frame(&fixture);
    ck_assert_int_lt(get_max_sample(&off.color, GREEN), 8);
    ck_assert_double_gt(get_local_mean(&on.color, CENTER_X, CENTER_Y, GREEN), 100);
    ck_assert_double_lt(get_local_mean(&on.color, 10, CENTER_Y, GREEN),
                        get_local_mean(&on.color, CENTER_X, CENTER_Y, GREEN) / 3);
}

TEST(a_lamp_emits_its_color_and_glow_only_while_its_group_is_powered) {
    g_auto(RenderFixture) fixture = create_fixture(
        HALL, DARK "things = {{'lamp', at = {5, 3}, color = {1, 0, 0}, group = 'a'}}");
    ng_frame on = draw_frame(&fixture);
    fixture.world->powered[GROUP_FIRST_NAMED] = false;
    ng_frame off = draw_frame(&fixture);
    ck_assert_double_gt(get_local_mean(&on.color, CENTER_X, CENTER_Y, RED), 120);
    ck_assert_double_lt(get_local_mean(&on.color, CENTER_X, CENTER_Y, BLUE), 8);
    ck_assert_int_gt(get_max_sample(&on.planes, GLOW), 200);
    ck_assert_double_eq(get_local_mean(&on.planes, CENTER_X, CENTER_Y, GLOW), 0);
    ck_assert_int_lt(get_max_sample(&off.color, RED), 8);
    ck_assert_int_eq(get_max_sample(&off.planes, GLOW), 0);
}

TEST(a_closed_door_occludes_light) {
    g_auto(RenderFixture) fixture =
        create_fixture("#######\n#..#..#\n#@.+..#\n#..#..#\n#######", DARK
                       "things = {{'lamp', at = {5, 3}, z = 2, radius = 12, color = {1, 0, 0}}}");
    render_fixture_set_pose(&fixture, (Pose){{5, 5, 1.6}, NG_PI, 0});
    ng_frame closed = draw_frame(&fixture);
    fixture.world->doors[0].open_fraction = 1;
    fixture.world->doors[0].previous_open_fraction = 1;
    ng_frame opened = draw_frame(&fixture);
    ck_assert_double_lt(get_local_mean(&closed.color, CENTER_X, CENTER_Y, RED), 8);
    ck_assert_double_gt(get_local_mean(&opened.color, CENTER_X, CENTER_Y, RED), 60);
}

TEST(a_prop_casts_a_shadow) {
    g_auto(RenderFixture) fixture = create_fixture(
        HALL, DARK "things = {{'lamp', at = {3, 3}, z = 1, radius = 14}, {'prop', at = {4, 3}}}");
    render_fixture_set_pose(&fixture, (Pose){{9, 5, 1}, 0, 0});
    ng_frame frame = draw_frame(&fixture);
    ck_assert_double_lt(get_local_mean(&frame.color, CENTER_X, CENTER_Y + 15, GREEN),
                        0.6 * get_local_mean(&frame.color, CENTER_X + 125, CENTER_Y + 15, GREEN));
}

TEST(high_exposure_has_no_banding_in_a_dark_scene) {
    g_auto(RenderFixture) fixture = create_fixture(
        HALL, DARK "things = {{'lamp', at = {5, 3}, intensity = 0.002, fixture = ''}}");
    ng_frame normal = draw_frame(&fixture);
    ng_frame amplified = render_fixture_draw(&fixture, WIDTH, HEIGHT, 64);
    ck_assert_int_lt(get_max_sample(&normal.color, RED), 16);
    bool has_level[256] = {};
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        has_level[test_image_get_sample(&amplified.color, i % WIDTH, i / WIDTH, RED)] = true;
    const bool *first_level = memchr(has_level, true, sizeof has_level);
    ck_assert(!memchr(first_level, false, 40));
}

TEST(heat_is_high_for_a_drone_in_smoke_and_low_for_walls_and_cores) {
    g_auto(RenderFixture) smoky =
        create_fixture(HALL, SURFACES "things = {{'drone', at = {4, 3}, facing = 'east'}, "
                                      "{'smoke', from = {2, 2}, to = {6, 4}, density = 4}}");
    g_auto(RenderFixture) empty =
        create_fixture(HALL, SURFACES "things = {{'core', at = {4, 3}}, {'exit', at = {6, 2}}}");
    ng_frame drone = draw_frame(&smoky);
    ng_frame core = draw_frame(&empty);
    ck_assert_int_lt(get_max_sample(&drone.planes, GLOW), 40);
    ck_assert_int_gt(get_max_sample(&drone.planes, HEAT), 180);
    ck_assert_int_lt(get_max_sample(&core.planes, HEAT), 70);
}

TEST(a_cable_is_hot_only_while_it_is_powered) {
    g_auto(RenderFixture) fixture = create_fixture(
        HALL, SURFACES "things = {{'cable', from = {4, 2}, to = {4, 4}, group = 'a'}}");
    ng_frame powered_frame = draw_frame(&fixture);
    fixture.world->powered[GROUP_FIRST_NAMED] = false;
    ng_frame unpowered_frame = draw_frame(&fixture);
    ck_assert_int_gt(get_max_sample(&powered_frame.planes, HEAT), 200);
    ck_assert_int_lt(get_max_sample(&unpowered_frame.planes, HEAT), 100);
}

TEST(a_wet_floor_reflects) {
    g_auto(RenderFixture) fixture = create_fixture(
        HALL, DARK "wet = 1, things = {{'prop', kind = 'strip', at = {6, 3}, size = {0.1, 4, 3}}}");
    ng_frame frame = draw_frame(&fixture);
    ck_assert_double_gt(get_local_mean(&frame.color, CENTER_X, CENTER_Y + 45, GREEN), 80);
    ck_assert_double_lt(get_local_mean(&frame.color, CENTER_X + 70, CENTER_Y + 45, GREEN), 8);
}

/* Without filtering, a rotation of 0.01 pixel would change distant texels and edges. */
TEST(a_subpixel_rotation_causes_no_aliasing) {
    g_auto(RenderFixture) fixture = create_fixture(
        "##########################\n#@.......:......o........#\n##########################",
        "wall = 'brick', floor = 'grate', ambient = {1, 1, 1}");
    render_fixture_set_pose(&fixture, (Pose){{3, 3, 1.6}, 0.1, 0.02});
    ng_frame before = draw_frame(&fixture);
    render_fixture_set_pose(&fixture, (Pose){{3, 3, 1.6}, 0.1001, 0.02});
    ng_frame after = draw_frame(&fixture);
    ck_assert_double_lt(test_image_get_rms_error(&before.color, &after.color), 1);
}
