/* Reads positions, regions and poses. `at` and `from` default to fields->cell_center. */
#pragma once

#include "script/level/fields.h"

typedef struct {
    Vec3 low, high;
} Region;

typedef struct {
    double z, pitch;
    double wall_gap; /* meters from the wall that it is mounted on */
    bool snaps_to_wall, hangs_from_ceiling, faces_open_space;
} PoseDefaults;

/* Converts the value on top of the stack: {column, row}, or a symbol on the map. */
Vec3 field_parse_position(FieldReader *fields, const char *name);
/* If `fallback` is nullptr, the field is required. */
Vec3 field_read_position(FieldReader *fields, const char *name, const Vec3 *fallback);
/* Reads a compass direction, or degrees clockwise from north. */
double field_read_heading(FieldReader *fields, const char *name, double fallback);
/* Reads the bounding box of the cells `from` and `to`. */
Region field_read_region(FieldReader *fields);
/* Reads at, shift, z, on, facing and pitch. */
Pose field_read_pose(FieldReader *fields, PoseDefaults defaults);
/* Returns the end of the longest axis-aligned run of open cells from `position`. */
Vec3 find_farthest_open_position(const Level *level, Vec3 position);
