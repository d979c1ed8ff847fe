/* Scenes that exceed the renderer's per-frame budgets for lights, volumes and quads. */
#include "image/image_file.h"
#include "render/shading/level_maps.h"
#include "render/shading/texture_budget.h"
#include "support/images.h"
#include "support/render_fixture.h"
#include "support/shell.h"
#include "support/suite.h"
#include "support/world_fixture.h"

constexpr int WIDTH = 160;
constexpr int HEIGHT = 90;

/* A square room of `side` cells. `code` calls add(thing), and may set fields of `level`. */
static Level *load_room(int side, const char *code) {
    g_autofree char *text = g_strdup_printf(
        "local side = %d\n"
        "local wall, row = ('#'):rep(side), '#' .. ('.'):rep(side - 2) .. '#\\n'\n"
        "local level = { map = wall .. '\\n' .. row:rep(side - 2) .. wall, things = {} }\n"
        "local function add(thing) table.insert(level.things, thing) end\n"
        "%s\n"
        "return level",
        side, code);
    return world_fixture_load_level(scratch_write_file("room.lua", text));
}

static ng_frame render_level(const Level *level, ng_simd simd, int thread_count, int scale) {
    g_auto(RenderFixture) fixture =
        render_fixture_create(world_create(level, 1), simd, thread_count);
    return render_fixture_draw(&fixture, scale * WIDTH, scale * HEIGHT, 1);
}

static G_GNUC_PRINTF(2, 3) ng_frame render_room(int side, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *code = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autoptr(Level) level = load_room(side, code);
    return render_level(level, NG_SIMD_BEST, 1, 1);
}

static double get_depth_meters(const ng_frame *frame, int x, int y) {
    return (double)(ng_image_row(&frame->planes, y)[x] >> 16) / NG_DEPTH_PER_METRE;
}

#define LAMP_RING                                                                                  \
    "add { 'start', at = { 8, 8 }, facing = 'north' }\n"                                           \
    "local count = %d\n"                                                                           \
    "for i = 1, count do\n"                                                                        \
    "  local angle = i * 2 * math.pi / count\n"                                                    \
    "  add { 'lamp', at = { 8 + 3 * math.sin(angle), 8 + 3 * math.cos(angle) },\n"                 \
    "        intensity = 20 / count, fixture = '' }\n"                                             \
    "end"

TEST(a_ring_of_lamps_is_equally_bright_at_any_count) {
    static const int counts[] = {65, 200, 2000};
    ng_frame expected = render_room(15, LAMP_RING, 64);
    ck_assert_double_gt(test_image_get_mean(&expected.color), 80);
    for (int i = 0; i < NG_COUNT(counts); i++) {
        ng_frame frame = render_room(15, LAMP_RING, counts[i]);
        ck_assert_double_lt(test_image_get_rms_error(&frame.color, &expected.color), 2);
    }
}

TEST(the_player_is_equally_lit_by_a_ring_of_lamps_at_any_count) {
    double lit[2];
    for (int i = 0; i < 2; i++) {
        g_autofree char *code = g_strdup_printf(LAMP_RING, i ? 2000 : 64);
        g_autoptr(Level) level = load_room(15, code);
        g_autoptr(World) world = world_create(level, 1);
        lit[i] = world->player.lit;
    }
    ck_assert(lit[0] > 0.2 && lit[0] < 0.9);
    ck_assert_double_eq_tol(lit[1], lit[0], 1e-4);
}

/* Each distant lamp has its own cell, so none is merged. */
#define DISTANT_LAMPS                                                                              \
    "add { 'start', at = { 20, 38 }, facing = 'north' }\n"                                         \
    "for i = 0, %d - 1 do\n"                                                                       \
    "  add { 'lamp', at = { 2 + i %% 38, 32 - i // 38 }, radius = 30, intensity = 1e-6,\n"         \
    "        fixture = '' }\n"                                                                     \
    "end\n"                                                                                        \
    "add { 'lamp', at = { 20, 36.5 }, radius = 5 }"

TEST(dim_distant_lamps_do_not_evict_a_near_one) {
    static const int counts[] = {64, 1100};
    ng_frame expected = render_room(40, DISTANT_LAMPS, 0);
    ck_assert_double_gt(test_image_get_mean(&expected.color), 40);
    for (int i = 0; i < NG_COUNT(counts); i++) {
        ng_frame frame = render_room(40, DISTANT_LAMPS, counts[i]);
        ck_assert_double_lt(test_image_get_rms_error(&frame.color, &expected.color), 1);
    }
}

/* With a plain material, nothing in the center column is darker than its neighbors. */
TEST(a_lamp_casts_no_shadow_on_the_line_below_it) {
    ng_image white = test_image_create_solid(2, 2, 0xFFC0C0C0);
    ck_assert(
        image_save(scratch_write_file("textures/plain.png", ""), &white, IMAGE_OPAQUE, nullptr));
    g_autoptr(Level) level = load_room(9, "level.wall, level.floor = 'plain', 'plain'\n"
                                          "add { 'start', at = { 5, 7 }, facing = 'north' }\n"
                                          "add { 'lamp', at = { 5, 5 } }");
    constexpr int SCALE = 4;
    ng_frame frame = render_level(level, NG_SIMD_BEST, 1, SCALE);
    int center = SCALE * WIDTH / 2;
    for (int y = SCALE * HEIGHT * 2 / 5; y < SCALE * HEIGHT; y += 4) {
        double left = test_image_get_rect_mean(&frame.color, center - 16, y, 4, 4, RED);
        double right = test_image_get_rect_mean(&frame.color, center + 12, y, 4, 4, RED);
        double below = test_image_get_rect_mean(&frame.color, center - 2, y, 4, 4, RED);
        ck_assert_msg(below > MIN(left, right) - 3, "row %d: %g between %g and %g", y, below, left,
                      right);
    }
}

#define GREEN_SMOKE                                                                                \
    "level.ambient = { 0.3, 0.3, 0.3 }\n"                                                          \
    "add { 'start', at = { 10, 18 }, facing = 'north' }\n"                                         \
    "for i = 1, %d do add { 'steam', from = { 10, 3 }, density = 0 } end\n"                        \
    "add { 'smoke', from = { 8, 15 }, to = { 12, 17 }, color = { 0, 1, 0 } }"

TEST_EACH(the_nearest_volume_is_drawn_after_any_number_of_others, 2) {
    ng_frame frame = render_room(20, GREEN_SMOKE, _i ? 300 : 16);
    ck_assert_int_gt(test_image_get_sample(&frame.color, WIDTH / 2, HEIGHT / 2, GREEN),
                     test_image_get_sample(&frame.color, WIDTH / 2, HEIGHT / 2, RED) + 50);
}

TEST(many_volumes_on_a_ray_do_not_saturate_it) {
    ng_frame frame = render_room(40, "level.ambient = { 0.1, 0.1, 0.1 }\n"
                                     "add { 'start', at = { 20, 38 }, facing = 'north' }\n"
                                     "for row = 3, 36 do add { 'steam', from = { 20, row } } end");
    ck_assert_int_lt(test_image_get_sample(&frame.color, WIDTH / 2, HEIGHT / 2, GREEN), 160);
}

#define SHELVES                                                                                    \
    "level.ambient = { 0.2, 0.2, 0.2 }\n"                                                          \
    "add { 'start', at = { 21, 44 }, facing = 'north' }\n"                                         \
    "for i = 0, %d - 1 do\n"                                                                       \
    "  add { 'prop', kind = 'shelf', at = { 3 + i %% 38, 3 + i // 38 %% 70 / 2 } }\n"              \
    "end\n"                                                                                        \
    "add { 'prop', kind = 'container', at = { 21, 42.5 }, color = '#ff2020',\n"                    \
    "      size = { 1, 1, 2 } }"

/* The first count exceeds the budget of visible quads, and the second that of submitted quads. */
TEST_EACH(distant_quads_are_culled_before_near_ones, 2) {
    ng_frame frame = render_room(46, SHELVES, _i ? 12000 : 2000);
    ck_assert_double_lt(get_depth_meters(&frame, WIDTH / 2, HEIGHT / 2), 3);
    ck_assert_int_gt(test_image_get_sample(&frame.color, WIDTH / 2, HEIGHT / 2, RED),
                     test_image_get_sample(&frame.color, WIDTH / 2, HEIGHT / 2, GREEN) + 30);
}

TEST(overdraw_by_props_does_not_evict_the_walls) {
    ng_frame frame = render_room(20, "add { 'start', at = { 10, 18 }, facing = 'north' }\n"
                                     "for _ = 1, 25000 do\n"
                                     "  add { 'prop', kind = 'box', at = { 10, 16 },\n"
                                     "        size = { 2, 2, 3 }, solid = false }\n"
                                     "end");
    ck_assert_double_eq_tol(get_depth_meters(&frame, WIDTH / 2, HEIGHT / 2), 3, 0.1);
    ck_assert_double_lt(get_depth_meters(&frame, 2, HEIGHT / 2), 40);
}

TEST(a_ceiling_occludes_the_sky_beyond_the_view_distance) {
    ng_frame frame = render_room(100, "level.haze, level.height = { 0.2, 0, 0 }, 12\n"
                                      "add { 'start', at = { 50, 98 }, facing = 'north' }");
    ck_assert_double_gt(get_depth_meters(&frame, WIDTH / 2, HEIGHT / 2 - 2), 110);
    ck_assert_int_gt(test_image_get_sample(&frame.color, WIDTH / 2, HEIGHT / 2 - 2, RED), 60);
    ck_assert_int_lt(test_image_get_sample(&frame.color, WIDTH / 2, HEIGHT / 2 - 2, BLUE), 4);
}

TEST(a_frame_over_every_budget_depends_on_no_instruction_set_or_thread_count) {
    g_autoptr(Level) level = load_room(
        40, "add { 'start', at = { 20, 38 }, facing = 'north' }\n"
            "local function pick() return { 3 + 34 * math.random(), 3 + 32 * math.random() } end\n"
            "for _ = 1, 1500 do add { 'lamp', at = pick(), radius = 4, intensity = 0.3 } end\n"
            "for _ = 1, 1500 do add { 'prop', at = pick(), kind = 'shelf' } end\n"
            "for _ = 1, 400 do add { 'steam', from = pick() } end");
    ng_frame expected = render_level(level, NG_SIMD_BASELINE, 1, 1);
    ng_frame frame = render_level(level, NG_SIMD_BEST, 3, 1);
    ck_assert(test_image_is_equal(&frame.color, &expected.color));
    ck_assert(test_image_is_equal(&frame.planes, &expected.planes));
}

/* 1 on the outline, and less inside it. */
static double get_outline_distance(const Prop *prop, bool is_round, double x, double y) {
    OrientedBox box = {.length_axis = vec_from_angles(prop->pose.heading, 0)};
    Vec3 local = box_rotate_to_local(&box, vec_sub((Vec3){x, y, 0}, prop->pose.position));
    double local_x = fabs(local.x) * 2 / prop->length;
    double local_y = fabs(local.y) * 2 / prop->width;
    return is_round ? hypot(local_x, local_y) : fmax(local_x, local_y);
}

TEST(a_footprint_covers_exactly_the_texels_inside_its_outline) {
    g_autoptr(Level) level =
        load_room(8, "add { 'start', at = { 2, 2 } } add { 'prop', at = { 5, 5 } }");
    Prop *prop = &level->props.items[0];
    for (int seed = 0; seed < 100; seed++) {
        bool is_round = seed % 2;
        Footprint footprint = is_round ? FOOTPRINT_ROUND : FOOTPRINT_BOX;
        prop->pose.position = (Vec3){16 * ng_random_unit(seed, 0), 16 * ng_random_unit(seed, 1), 0};
        prop->pose.heading = seed % 3 ? 7 * ng_random_unit(seed, 2) : seed * NG_PI / 2;
        prop->length = 0.05 + 20 * ng_random_unit(seed, 3);
        prop->width = 0.05 + 5 * ng_random_unit(seed, 4);
        LevelMaps *maps = level_maps_create(level, &footprint, nullptr);
        int mismatch_count = 0;
        for (int row = 0; row < maps->prop_map_height; row++)
            for (int column = 0; column < maps->prop_map_width; column++) {
                float x = ((float)column + 0.5F) / PROP_TEXELS_PER_METER;
                float y = ((float)row + 0.5F) / PROP_TEXELS_PER_METER;
                double distance = get_outline_distance(prop, is_round, x, y);
                mismatch_count += fabs(distance - 1) > 1e-3 &&
                                  (distance < 1) != (level_maps_get_prop_height(maps, x, y) > 0);
            }
        level_maps_destroy(maps);
        ck_assert_msg(mismatch_count == 0, "seed %d: %d texels differ", seed, mismatch_count);
    }
}

TEST(the_last_of_the_largest_textures_lose_resolution_first) {
    TextureSize sizes[] = {{1024, 1024}, {64, 32}, {1024, 1024}, {1024, 1024}};
    size_t max_bytes = texture_get_byte_count(sizes[0]) + texture_get_byte_count(sizes[1]) +
                       2 * texture_get_byte_count((TextureSize){512, 512});
    texture_budget_fit(sizes, NG_COUNT(sizes), max_bytes);
    static const TextureSize expected[] = {{1024, 1024}, {64, 32}, {512, 512}, {512, 512}};
    ck_assert_mem_eq(sizes, expected, sizeof expected);
}
