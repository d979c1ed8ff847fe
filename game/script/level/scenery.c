/* Reads lamps, props, signs, volumes and cables. */
#include "script/level/scenery.h"

#include "script/level/placement.h"

constexpr double MAX_PROP_SIZE = 64.0;
constexpr double MAX_PERIOD_SECONDS = 600.0;

void read_lamp(FieldReader *fields, int) {
    Lamp lamp = {.cone = field_read_number(fields, "cone", 0, 0, 89) * DEGREES};
    bool is_aimed = field_exists(fields, "on") || field_exists(fields, "facing");
    PoseDefaults defaults = {
        .z = 2.4, .pitch = is_aimed ? -30 : -90, .wall_gap = 0.2, .hangs_from_ceiling = true};
    lamp.pose = field_read_pose(fields, defaults);
    lamp.color = field_read_color(fields, "color", (Rgb){1, 0.85f, 0.65f});
    lamp.intensity = field_read_number(fields, "intensity", 1.5, 0, 100);
    lamp.radius = field_read_number(fields, "radius", 7, 0.1, LIGHT_MAX_RADIUS);
    lamp.flicker = field_read_number(fields, "flicker", 0, 0, 1);
    lamp.pulse = field_read_number(fields, "pulse", 0, 0, 1);
    lamp.sweep = field_read_number(fields, "sweep", 0, 0, 180) * DEGREES;
    lamp.spin = field_read_boolean(fields, "spin", false);
    lamp.period = field_read_number(fields, "period", 4, 0.1, MAX_PERIOD_SECONDS);
    lamp.phase = field_read_number(fields, "phase", 0, 0, 1);
    lamp.beam = field_read_number(fields, "beam", 1, 0, 16);
    lamp.fixture =
        field_read_string(fields, "fixture", field_exists(fields, "on") ? "sconce" : "bulb");
    lamp.breakable = field_read_boolean(fields, "breakable", lamp.fixture[0] != '\0');
    lamp.group = field_read_group(fields, "group", GROUP_MAINS);
    LIST_APPEND(fields->reader->level->lamps, lamp);
}

void read_prop(FieldReader *fields, int) {
    double size[3] = {1.2, 1.2, 1.2};
    field_read_numbers(fields, "size", size, 3, 0, MAX_PROP_SIZE);
    Prop prop = {.length = size[0], .width = size[1], .height = size[2]};
    prop.pose = field_read_pose(fields, (PoseDefaults){.wall_gap = prop.length / 2});
    prop.kind = field_read_string(fields, "kind", "crate");
    prop.material = field_read_string(fields, "material", "");
    prop.solid = field_read_boolean(fields, "solid", prop.pose.position.z < 1.8);
    prop.color = field_read_color(fields, "color", (Rgb){1, 1, 1});
    prop.group = field_read_group(fields, "group", GROUP_MAINS);
    LIST_APPEND(fields->reader->level->props, prop);
}

void read_sign(FieldReader *fields, int) {
    PoseDefaults defaults = {.z = 2.2, .wall_gap = 0.02, .snaps_to_wall = true};
    Sign sign = {.pose = field_read_pose(fields, defaults)};
    sign.text = field_read_string(fields, "text", "");
    sign.color = field_read_color(fields, "color", (Rgb){1, 1, 1});
    sign.size = field_read_number(fields, "size", 0.3, 0.02, 8);
    sign.glow = field_read_number(fields, "glow", 1, 0, 100);
    sign.group = field_read_group(fields, "group", GROUP_MAINS);
    LIST_APPEND(fields->reader->level->signs, sign);
}

void read_volume(FieldReader *fields, int kind) {
    static const Volume default_volumes[] = {
        [VOLUME_STEAM] = {.color = {0.8f, 0.85f, 0.9f}, .density = 0.35},
        [VOLUME_SMOKE] = {.color = {0.35f, 0.33f, 0.32f}, .density = 0.45},
        [VOLUME_COOLANT] = {.color = {0.1f, 0.9f, 0.7f}, .density = 0.5}};
    Level *level = fields->reader->level;
    Region region = field_read_region(fields);
    double ceiling = level_get_cell_at(level, vec_mix(region.low, region.high, 0.5))->height;
    region.high.z =
        field_read_number(fields, "top", kind == VOLUME_COOLANT ? 0.15 : ceiling, 0.01, 32);
    Volume volume = {.kind = kind, .low = region.low, .high = region.high};
    volume.color = field_read_color(fields, "color", default_volumes[kind].color);
    volume.density = field_read_number(fields, "density", default_volumes[kind].density, 0, 4);
    volume.group = field_read_group(fields, "group", GROUP_MAINS);
    LIST_APPEND(level->volumes, volume);
}

void read_cable(FieldReader *fields, int) {
    Level *level = fields->reader->level;
    Cable cable = {.from = field_read_position(fields, "from", fields->cell_center)};
    cable.to = field_read_position(fields, "to", fields->cell_center);
    if (vec_distance_xy(cable.from, cable.to) == 0) {
        /* A single-cell cable runs perpendicular to the corridor. */
        Vec3 corridor = vec_sub(find_farthest_open_position(level, cable.from), cable.from);
        Vec3 half = corridor.x != 0 ? (Vec3){0, CELL_SIZE / 2, 0} : (Vec3){CELL_SIZE / 2, 0, 0};
        cable.from = vec_sub(cable.from, half);
        cable.to = vec_add(cable.to, half);
    }
    cable.period = field_read_number(fields, "period", 0, 0, MAX_PERIOD_SECONDS);
    cable.phase = field_read_number(fields, "phase", 0, 0, 1);
    cable.group = field_read_group(fields, "group", GROUP_MAINS);
    LIST_APPEND(level->cables, cable);
}
