/* A level at or past a limit gives a frame, or an error that names the limit, within 4 GiB. */
#include "image/image_file.h"
#include "support/images.h"
#include "support/shell.h"
#include "support/suite.h"

#include <unistd.h>

/* The sanitizers reserve terabytes of address space, so they run without the cap. */
static bool is_memory_capped(void) {
    return !g_getenv("UNCAPPED_MEMORY");
}

/* Writes a room of 60x60 cells, and returns the command that captures it. `code` calls add(thing),
 * and may set fields of `level`. */
static char *create_capture_command(const char *code) {
    g_autofree char *text = g_strdup_printf(
        "local wall, row = ('#'):rep(60), '#' .. ('.'):rep(58) .. '#\\n'\n"
        "local level = { map = wall .. '\\n' .. row:rep(58) .. wall, ambient = { 1, 1, 1 },\n"
        "                things = { { 'start', at = { 30, 58 }, facing = 'north' } } }\n"
        "local function add(thing) table.insert(level.things, thing) end\n"
        "%s\n"
        "return level",
        code);
    scratch_write_file("room.lua", text);
    return g_strdup_printf("%snightglass capture --level room.lua --size 64x36 --no-hud "
                           "-e 'local _' --threads 2 --out frame.png",
                           is_memory_capped() ? "ulimit -v 4194304; " : "");
}

static void check_level_renders(const char *code) {
    g_autofree char *command = create_capture_command(code);
    shell_run_checked("%s", command);
    g_auto(ng_image) frame = {};
    ASSERT_OK(image_load(scratch_get_path("frame.png"), &frame, &error));
    ck_assert_double_gt(test_image_get_mean(&frame), 40);
}

static void check_level_is_rejected(const char *code, const char *message) {
    g_autofree char *command = create_capture_command(code);
    shell_assert_error(command, message);
}

/* At full resolution 5000 signs need 8 GiB. Without the cap, fewer cover the same code. */
TEST(thousands_of_different_signs_fit_in_memory) {
    g_autofree char *code = g_strdup_printf(
        "for i = 1, %d do add { 'sign', at = { 3 + i %% 50, 3 }, text = 'WWWWWWWWWW' .. i } end",
        is_memory_capped() ? 5000 : 20);
    check_level_renders(code);
}

TEST(thousands_of_props_of_the_largest_size_render) {
    g_autofree char *code = g_strdup_printf(
        "for _ = 1, %d do\n"
        "  add { 'prop', kind = 'shelf', at = { 30, 30 }, size = { 64, 64, 64 }, solid = false }\n"
        "end",
        is_memory_capped() ? 30000 : 30);
    check_level_renders(code);
}

/* Writes the materials m1 to mCOUNT, and returns level code that uses each. */
static char *create_materials(int count, int side) {
    ng_image image = test_image_create_solid(side, side, 0xFF808080);
    ASSERT_OK(image_save(scratch_write_file("textures/m.png", ""), &image, IMAGE_OPAQUE, &error));
    for (int i = 1; i <= count; i++) {
        g_autofree char *name = g_strdup_printf("textures/m%d.png", i);
        ck_assert_int_eq(link(scratch_get_path("textures/m.png"), scratch_get_path(name)), 0);
    }
    return g_strdup_printf("for i = 1, %d do\n"
                           "  add { 'prop', at = { 3 + i %% 50, 3 }, material = 'm' .. i }\n"
                           "end",
                           count);
}

TEST(hundreds_of_small_prop_materials_render) {
    g_autofree char *code = create_materials(400, 16);
    check_level_renders(code);
}

TEST(too_many_image_pixels_are_rejected) {
    g_autofree char *code = create_materials(400, 1024);
    check_level_is_rejected(code, "at most 280 million pixels in all");
}

TEST(too_many_images_are_rejected) {
    g_autofree char *code = create_materials(1100, 1);
    check_level_is_rejected(code, "a level can use at most 1024 images");
}

TEST(too_many_image_file_bytes_are_rejected) {
    g_autofree char *code = create_materials(300, 1);
    ck_assert_int_eq(truncate(scratch_get_path("textures/m.png"), 4 << 20), 0);
    check_level_is_rejected(code, "at most 1024 MiB in all");
}

TEST(a_cell_holds_128_solid_props) {
    check_level_renders("for _ = 1, 128 do add { 'prop', at = { 5, 7 } } end");
    check_level_is_rejected(
        "for _ = 1, 129 do add { 'prop', at = { 5, 7 } } end",
        "row 7, column 5: at most 128 solid props can overlap one cell, not 129");
}

TEST(a_large_table_that_is_used_many_times_is_rejected) {
    check_level_is_rejected("local prop = { 'prop', at = { 3, 3 }, solid = false }\n"
                            "for i = 2, 100000 do prop[i] = 0 end\n"
                            "for _ = 1, 30000 do add(prop) end",
                            "at most 4000000 entries");
}

TEST(a_map_padded_with_blank_lines_is_rejected) {
    check_level_is_rejected("level.map = level.map .. ('\\n'):rep(1 << 20)", "1 MiB of text");
}
