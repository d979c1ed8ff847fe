/* Reads the level's things (entities): the type table, and the gameplay types. */
#include "script/level/things.h"

#include "script/bindings.h"
#include "script/level/placement.h"
#include "script/level/scenery.h"
#include "script/level/symbol_map.h"
#include "world/events.h"

#include <string.h>

constexpr double DEFAULT_WAIT_SECONDS = 1.5;
constexpr int MAX_LIST_DEPTH = 8;

static void read_start(FieldReader *fields, int) {
    Level *level = fields->reader->level;
    if (level->has_start)
        sandbox_raise_error(fields->reader->lua, "the level already has a start");
    level->has_start = true;
    level->start =
        field_read_pose(fields, (PoseDefaults){.wall_gap = 0.5, .faces_open_space = true});
}

static void read_exit(FieldReader *fields, int) {
    Level *level = fields->reader->level;
    if (level->has_exit)
        sandbox_raise_error(fields->reader->lua, "the level already has an exit");
    level->has_exit = true;
    level->exit =
        field_read_pose(fields, (PoseDefaults){.wall_gap = CELL_SIZE / 2, .snaps_to_wall = true});
}

static void read_pickup(FieldReader *fields, int kind) {
    Pickup pickup = {kind, field_read_pose(fields, (PoseDefaults){.wall_gap = 0.5}).position};
    LIST_APPEND(fields->reader->level->pickups, pickup);
}

static void read_device(FieldReader *fields, int kind) {
    static const char *const labels[] = {[DEVICE_SWITCH] = "Throw the switch",
                                         [DEVICE_TERMINAL] = "Use the terminal",
                                         [DEVICE_JAMMER] = "Switch off the jammer"};
    bool is_jammer = kind == DEVICE_JAMMER;
    PoseDefaults defaults = {.z = is_jammer ? 0.8 : 1.35,
                             .wall_gap = is_jammer ? 0.5 : 0.02,
                             .snaps_to_wall = !is_jammer};
    Device device = {.kind = kind, .pose = field_read_pose(fields, defaults)};
    device.label = field_read_string(fields, "label", labels[kind]);
    device.group = field_read_group(fields, "group", GROUP_MAINS);
    if (device.group == GROUP_ALARM || device.group == GROUP_EXIT)
        sandbox_raise_error(fields->reader->lua,
                            "a device cannot switch the groups \"alarm\" and \"exit\"");
    if (is_jammer)
        device.radius = field_read_number(fields, "radius", 12, 2, 128);
    LIST_APPEND(fields->reader->level->devices, device);
}

static void read_camera(FieldReader *fields, int) {
    PoseDefaults defaults = {.z = 2.5, .pitch = -15, .wall_gap = 0.4, .faces_open_space = true};
    SecurityCamera camera = {.pose = field_read_pose(fields, defaults)};
    camera.label = field_read_string(fields, "label", "Camera");
    LIST_APPEND(fields->reader->level->cameras, camera);
}

static void add_waypoint(LevelReader *reader, Waypoint waypoint) {
    reader_count_thing(reader);
    LIST_APPEND(reader->level->waypoints, waypoint);
}

/* A waypoint is a position, or a table that also has `wait` and `facing`. */
static void read_waypoint(FieldReader *drone, double wait_seconds) {
    Waypoint waypoint = {.wait_seconds = wait_seconds, .heading = NAN};
    lua_State *lua = drone->reader->lua;
    int entry = lua_gettop(lua);
    if (reader_is_thing(lua))
        lua_rawgeti(lua, entry, 1);
    waypoint.position = field_parse_position(drone, "a waypoint");
    if (lua_istable(lua, entry)) {
        FieldReader fields = fields_open(drone->reader, entry);
        waypoint.wait_seconds = field_read_number(&fields, "wait", wait_seconds, 0, 600);
        waypoint.heading = field_read_heading(&fields, "facing", NAN);
        fields_reject_unknown(&fields);
    }
    lua_settop(lua, entry);
    add_waypoint(drone->reader, waypoint);
}

static void read_route(FieldReader *drone, double wait_seconds) {
    LevelReader *reader = drone->reader;
    lua_State *lua = reader->lua;
    if (lua_istable(lua, -1)) {
        for (int i = 1; reader_push_item(reader, i); i++) {
            read_waypoint(drone, wait_seconds);
            lua_pop(lua, 1);
        }
    } else {
        for (const char *symbol = field_read_string(drone, "route", ""); *symbol;
             symbol = g_utf8_next_char(symbol))
            add_waypoint(reader,
                         (Waypoint){symbol_map_find_position(reader, g_utf8_get_char(symbol)),
                                    wait_seconds, NAN});
    }
    lua_pop(lua, 1);
}

static void read_drone(FieldReader *fields, int) {
    LevelReader *reader = fields->reader;
    Level *level = reader->level;
    if (level->patrols.count == LEVEL_MAX_DRONES)
        sandbox_raise_error(reader->lua, "a level can have at most %d drones", LEVEL_MAX_DRONES);
    Patrol patrol = {.first_waypoint = level->waypoints.count};
    double wait_seconds = field_read_number(fields, "wait", DEFAULT_WAIT_SECONDS, 0, 600);
    Waypoint start = {.wait_seconds = wait_seconds,
                      .heading = field_read_heading(fields, "facing", NAN)};
    start.position = field_read_position(fields, "at", fields->cell_center);
    add_waypoint(reader, start);
    if (field_push(fields, "route"))
        read_route(fields, wait_seconds);
    else if (isnan(start.heading))
        add_waypoint(reader, (Waypoint){find_farthest_open_position(level, start.position),
                                        wait_seconds, NAN});
    patrol.waypoint_count = level->waypoints.count - patrol.first_waypoint;
    patrol.speed = field_read_number(fields, "speed", 1.5, 0.2, 4);
    patrol.group = field_read_group(fields, "group", GROUP_MAINS);
    LIST_APPEND(level->patrols, patrol);
}

/* Checks that each {name} in `text` is an action. */
static void check_key_names(LevelReader *reader, const char *text) {
    for (const char *open = strchr(text, '{'); open; open = strchr(open + 1, '{')) {
        size_t length = strcspn(open + 1, " \n{}");
        if (open[1 + length] != '}')
            continue;
        Suggestion names = {.unknown_name = lua_pushlstring(reader->lua, open + 1, length)};
        if (!binding_find_action(&names, &(BindingInfo){}))
            reader_fail_unknown(reader, "action", &names);
        lua_pop(reader->lua, 1);
    }
}

static void read_prompt(FieldReader *fields, int) {
    const char *events[EVENT_COUNT + 1] = {};
    for (int kind = 0; kind < EVENT_COUNT; kind++)
        events[kind] = event_table[kind].name;
    Region region = field_read_region(fields);
    Prompt prompt = {
        .low = region.low, .high = region.high, .text = field_read_string(fields, "text", "")};
    check_key_names(fields->reader, prompt.text);
    prompt.done_event = field_read_enum(fields, "done", events, -1);
    prompt.group = field_read_group(fields, "group", GROUP_MAINS);
    LIST_APPEND(fields->reader->level->prompts, prompt);
}

static const struct {
    const char *name;
    ThingReader *read;
    int variant;
} thing_types[] = {
    {"start", read_start, 0},
    {"exit", read_exit, 0},
    {"core", read_pickup, PICKUP_CORE},
    {"battery", read_pickup, PICKUP_BATTERY},
    {"darts", read_pickup, PICKUP_DARTS},
    {"medkit", read_pickup, PICKUP_MEDKIT},
    {"switch", read_device, DEVICE_SWITCH},
    {"terminal", read_device, DEVICE_TERMINAL},
    {"jammer", read_device, DEVICE_JAMMER},
    {"camera", read_camera, 0},
    {"drone", read_drone, 0},
    {"prompt", read_prompt, 0},
    {"lamp", read_lamp, 0},
    {"prop", read_prop, 0},
    {"sign", read_sign, 0},
    {"steam", read_volume, VOLUME_STEAM},
    {"smoke", read_volume, VOLUME_SMOKE},
    {"coolant", read_volume, VOLUME_COOLANT},
    {"cable", read_cable, 0},
};

static void read_thing(LevelReader *reader, const Vec3 *cell_center) {
    FieldReader fields = fields_open(reader, -1);
    lua_rawgeti(reader->lua, -1, 1);
    Suggestion names = {.unknown_name = lua_tostring(reader->lua, -1)};
    lua_pop(reader->lua, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(thing_types); i++) {
        if (strcmp(thing_types[i].name, names.unknown_name) != 0)
            continue;
        size_t end = strlen(reader->location.table_path);
        g_snprintf(reader->location.table_path + end, sizeof reader->location.table_path - end,
                   " (%s)", thing_types[i].name);
        fields.owner = thing_types[i].name;
        fields.cell_center = cell_center;
        thing_types[i].read(&fields, thing_types[i].variant);
        fields_reject_unknown(&fields);
        return;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(thing_types); i++)
        suggestion_add_candidate(&names, thing_types[i].name);
    reader_fail_unknown(reader, "thing", &names);
}

/* Reads the thing, or the nested list of things, on top of the Lua stack. */
static void read_thing_tree(LevelReader *reader, const Vec3 *cell_center, int depth) {
    lua_State *lua = reader->lua;
    if (depth > 0 || reader_is_thing(lua))
        reader_count_thing(reader);
    if (reader_is_thing(lua)) {
        read_thing(reader, cell_center);
        return;
    }
    if (depth > MAX_LIST_DEPTH)
        sandbox_raise_error(lua, "lists are nested more than %d deep", MAX_LIST_DEPTH);
    FieldReader list = fields_open(reader, -1);
    if (depth > 0 || !cell_center)
        fields_reject_unknown(&list);
    size_t end = strlen(reader->location.table_path);
    for (int i = 1; reader_push_item(reader, i); i++) {
        g_snprintf(reader->location.table_path + end, sizeof reader->location.table_path - end,
                   "[%d]", i);
        read_thing_tree(reader, cell_center, depth + 1);
        lua_pop(lua, 1);
        reader->location.table_path[end] = '\0';
    }
}

void read_things(FieldReader *file) {
    LevelReader *reader = file->reader;
    for (int row = 0; row < reader->level->row_count; row++)
        for (int column = 0; column < reader->level->column_count; column++) {
            Vec3 cell_center = cell_get_center(column, row);
            symbol_map_push_legend_entry(reader, column, row);
            read_thing_tree(reader, &cell_center, 0);
            lua_pop(reader->lua, 1);
        }
    reader->location.column = reader->location.row = -1;
    g_strlcpy(reader->location.table_path, "things", sizeof reader->location.table_path);
    if (field_push(file, "things"))
        read_thing_tree(reader, nullptr, 0);
    reader->location.table_path[0] = '\0';
}
