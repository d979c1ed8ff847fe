/* Tests of level loading and its error messages. */
#include "script/level_file.h"
#include "support/shell.h"
#include "support/suite.h"
#include "support/world_fixture.h"

#include <string.h>

#define ROOM "#####\n#@..#\n#...#\n#####\n"
#define LEVEL(map, fields) "return {\nmap = [[\n" map "]],\n" fields "}"
#define THING(thing) LEVEL(ROOM, "things = {\n" thing "}")

static void assert_load_fails(const char *name, const char *message) {
    g_autoptr(GError) error = nullptr;
    ck_assert_ptr_null(level_file_load(name, nullptr, &error));
    ck_assert_msg(strstr(error->message, message), "expected '%s' in: %s", message, error->message);
}

static const struct {
    const char *text, *message;
} invalid_levels[] = {
    {LEVEL("#####\n#@.?#\n#####\n", ""), "bad.lua:4: row 2, column 4: '?' is not in the legend"},
    {LEVEL("#####\n#@...\n#####\n", ""), "bad.lua:4: row 2, column 5: the map is open"},
    {LEVEL("#####\n#@..#\n###\n", ""), "bad.lua:4: row 2, column 4: the map is open"},
    {LEVEL("#####\n#@\t.#\n#####\n", ""), "row 2, column 3: a tab"},
    {LEVEL("#####\n#@\xff.#\n#####\n", ""), "row 2, column 3: this is not UTF-8"},
    {LEVEL("#####\n#@.@#\n#####\n", ""), "row 2, column 4: legend '@' (start): the level already"},
    {LEVEL("#####\n#@..#\n#.+.#\n#...#\n#####\n", ""), "bad.lua:5: row 3, column 3: a door needs"},
    {LEVEL("######\n#@X#C#\n######\n", ""),
     "bad.lua:4: row 2, column 5: this core cannot be reached"},
    {LEVEL("######\n#@C=X#\n######\n", ""), "row 2, column 5: the exit cannot be reached"},
    {LEVEL("######\n#@.oX#\n######\n", ""), "row 2, column 5: the exit cannot be reached"},
    {LEVEL("#####\n#@###\n##X##\n#####\n", ""), "row 3, column 3: the exit cannot be reached"},
    {LEVEL("#######\n#@.lSX#\n#######\n", "legend = {l = {cell = 'door', lock = 'lights'}}"),
     "row 2, column 6: the exit cannot be reached"},
    {LEVEL("###\n#.#\n###\n", ""), "bad.lua: the map has no start"},
    {LEVEL("####\n#@C#\n####\n", ""), "bad.lua: the map has cores but no exit"},
    {LEVEL("\n", ""), "bad.lua: the map is empty"},
    {"return {}", "bad.lua: a level needs a map"},
    {"", "bad.lua: a level's file must return a table"},
    {"return {\n  map = = 1 }", "bad.lua:2:"},
    {"return io.open('x')", "bad.lua:1:"},
    {LEVEL(ROOM, "titel = 'x'"), "bad.lua:8: unknown field 'titel' (did you mean 'title'?)"},
    {LEVEL(ROOM, "format = 2"), "needs a later release"},
    {LEVEL(ROOM, "areas = {{from = '@', flor = 'tile'}}"),
     "bad.lua:8: areas[1]: unknown field 'flor'"},
    {THING("{'lmap', at = '@'}"),
     "bad.lua:9: things[1]: unknown thing 'lmap' (did you mean 'lamp'?)"},
    {THING("{{'lamp', at = '@', colour = '#ffffff'}}"),
     "bad.lua:9: things[1][1] (lamp): unknown field"},
    {THING("{'lamp', at = '@', radius = -1}"),
     "bad.lua:9: things[1] (lamp): radius must be a number"},
    {THING("{'lamp', at = '@', radius = 0/0}"), "radius must be a number from 0.1 to 30"},
    {THING("{'lamp', at = '@', color = 'red'}"),
     "bad.lua:9: things[1] (lamp): lamp.color must be a color"},
    {THING("{'lamp', at = '@', on = 'nort'}"), "did you mean 'north'?"},
    {THING("-- nort\n{'lamp', at = '@', on = 'north'},\n{'lamp', at = '@', on = 'nort'}"),
     "bad.lua:11: things[2]"},
    {THING("{'lamp', at = '@'}, nil, {'lamp', at = '@'}"), "things: item 2 of the list is nil"},
    {THING("{'drone', at = {3, 2}, route = {nil, {4, 2}}}"), "item 1 of the list is nil"},
    {LEVEL(ROOM, "areas = {{from = '@'}, nil, {from = '@'}}"), "areas: item 2 of the list is nil"},
    {LEVEL(ROOM, "legend = setmetatable({}, {__index = function() error('no') end})"),
     "bad.lua:8: no"},
    {THING("{'lamp', at = '@', color = rde}"), "bad.lua:9: unknown global 'rde'"},
    {THING("{'prompt', from = '@', text = '{help} { } {usee}'}"),
     "bad.lua:9: things[1] (prompt): unknown action 'usee' (did you mean 'use'?)"},
    {LEVEL("######\n#@.lX#\n######\n", "legend = {l = {cell = 'door', lock = 'valt'}}"),
     "the exit cannot be reached from the start, and no device switches the lock 'valt'"},
    {"require('levels.kits.dressing').room({map = ''}, {6, 4}, {2, 2})",
     "bad.lua:1: a room goes from its top left"},
    {THING("{'lamp'}"), "missing position"},
    {THING("{'core', at = {9, 2}}"), "row 2, column 9 is off the map"},
    {THING("{'prop', at = '@'}"), "row 2, column 2: the start position is obstructed"},
    {THING("{'drone', at = {3, 2}, route = '7'}"), "'7' is not on the map"},
    {THING("{'drone', at = {3, 2}, route = {{5, 3}}}"), "row 3, column 5: a drone's route"},
    {THING("{'prompt', from = '@', done = 'torch'}"), "did you mean 'torch_o"},
    {"local t = {} t[1] = t " LEVEL(ROOM, "things = t"), "nested more than 8 deep"},
    {"local t = {} for i = 1, 40000 do t[i] = {'core', at = '@'} end " LEVEL(ROOM, "things = t"),
     "at most 32000 things"},
    {"local t = {} for i = 1, 30000 do t[i] = {'prop', at = '@', size = {64, 64, 1}} end " LEVEL(
         ROOM, "things = t"),
     "at most 250000 cells"},
    {"return { map = ('#'):rep(257) }", "row 1, column 257: a map can have at most 256x256"},
    {"return { map = ('#\\n'):rep(1000000) }", "row 257, column 1: a map can have at most 256x256"},
};

TEST_EACH(invalid_level_reports_the_error_and_its_location, G_N_ELEMENTS(invalid_levels)) {
    assert_load_fails(scratch_write_file("bad.lua", invalid_levels[_i].text),
                      invalid_levels[_i].message);
}

TEST(missing_level_error_includes_the_name) {
    assert_load_fails("dokc", "unknown level 'dokc' (did you mean 'dock'?)");
    assert_load_fails("nowhere/mine.lua", "nowhere/mine.lua");
}

TEST(locked_door_is_valid_if_its_device_is_reachable) {
    g_autoptr(Level) level = world_fixture_create_level(
        "#########\n#@Sl.jmX#\n#########\n",
        "legend = {l = {cell = 'door', lock = 'lights'}, m = {cell = 'door', lock = 'inner'},"
        "j = {'jammer', group = 'inner'}}");
    ck_assert_int_eq(level->doors.count, 2);
}

static const char *const text_variants[] = {
    "return { map = [[\n#####\n#@C.#\n#.oX#\n#####\n]] }\n",
    "\xef\xbb\xbfreturn { map = [[\r\n#####\r\n#@C.#\r\n#.oX#\r\n#####\r\n]] }",
    "return {\n\tmap = [[\n\n\t\t#####  \n\t\t#@C.#\t\n\t\t#.oX#\n\t\t#####\n\n\t]] }",
    "return { map = '#####\\r\\n#@C.#\\r\\n#.oX#\\r\\n#####' }",
    "return { legend = {['█'] = {cell = 'wall'}}, map = [[█████\n█@C.█\n█.oX█\n█████]] }",
};

TEST_EACH(map_parsing_ignores_bom_line_endings_and_indent, G_N_ELEMENTS(text_variants)) {
    g_autoptr(Level) level =
        world_fixture_load_level(scratch_write_file("my lével 100%.lua", text_variants[_i]));
    ck_assert_str_eq(level->name, "my lével 100%");
    ck_assert(level->column_count == 5 && level->row_count == 4);
    ck_assert(level->start.position.x == 3 && level->pickups.items[0].position.x == 5 &&
              level->exit.position.y == 5);
}

static const char *get_floor_name(const Level *level, int column, int row) {
    return level->materials.items[level_get_cell(level, column - 1, row - 1)->floor];
}

TEST(cells_inherit_neighbor_surfaces_and_areas_override_them) {
    g_autoptr(Level) level = world_fixture_create_level(
        "#########\n#,,B+@..#\n#########\n",
        "floor = 'tile', areas = {{from = {8, 1}, to = {9, 3}, floor = 'wood'}}");
    ck_assert_str_eq(get_floor_name(level, 4, 2), "asphalt");
    ck_assert_int_eq(level_get_cell(level, 3, 1)->ceiling, MATERIAL_SKY);
    ck_assert_int_ne(level_get_cell(level, 4, 1)->ceiling, MATERIAL_SKY);
    ck_assert_str_eq(get_floor_name(level, 6, 2), "tile");
    ck_assert_str_eq(get_floor_name(level, 8, 2), "wood");
}

TEST(placement_fields_set_position_and_heading) {
    g_autoptr(Level) level = world_fixture_create_level(
        ROOM, "things = {{'sign', at = {4, 2.5}, on = 'east', z = 2},"
              "{'prop', at = {3, 3}, shift = {0.5, 0}, facing = 180, size = {1, 0.5, 2}}}");
    Pose sign = level->signs.items[0].pose, prop = level->props.items[0].pose;
    ck_assert(fabs(sign.position.x - 8) < 0.05 && sign.position.y == 4 && sign.position.z == 2 &&
              sign.heading == NG_PI);
    ck_assert(prop.position.x == 5.5 && prop.position.y == 5 &&
              fabs(prop.heading - NG_PI / 2) < 1e-9);
}

TEST(require_loads_sibling_files_and_reports_their_paths) {
    const char *kit = scratch_write_file(
        "kit.lua", "return { { 'core', at = {3, 2} }, { 'exit', at = {4, 3} } }");
    const char *path = scratch_write_file("mine.lua", LEVEL(ROOM, "things = require 'kit'"));
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Level) level = level_file_load(path, files, nullptr);
    ck_assert(level && level_count_cores(level) == 1);
    ck_assert(g_ptr_array_find_with_equal_func(files, path, g_str_equal, nullptr));
    ck_assert(g_ptr_array_find_with_equal_func(files, kit, g_str_equal, nullptr));
}

TEST(next_level_is_resolved_relative_to_the_file_and_must_exist) {
    const char *path = scratch_write_file("levels/one.lua",
                                          "return { next = 'two.lua', map = '###\\n#@#\\n###' }");
    g_autoptr(GError) error = nullptr;
    ck_assert_ptr_null(level_file_load(path, nullptr, &error));
    ck_assert(g_pattern_match_simple("*one.lua: next: *levels/two.lua: No such*", error->message));
    const char *second = scratch_write_file("levels/two.lua", "");
    g_autoptr(Level) level = world_fixture_load_level(path);
    ck_assert_str_eq(level->next, second);
}

TEST(dressing_kit_and_loader_use_the_same_map_coordinates) {
    const char *path = scratch_write_file(
        "dressed.lua",
        "local level = { legend = { ['é'] = {} }, things = {}, map = [[\n\n"
        "  ###\n\n  #####\n  #é@.#\n  #####\n]] }\n"
        "local room = require('levels.kits.dressing').room(level, { 2, 4 }, { 4, 4 })\n"
        "assert(room:symbol(3, 4) == '@' and room:is_wall(5, 4))\n"
        "return level");
    g_autoptr(Level) level = world_fixture_load_level(path);
    ck_assert(cell_from_coordinate(level->start.position.x) == 2 &&
              cell_from_coordinate(level->start.position.y) == 3);
}
