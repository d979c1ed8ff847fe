/* Ray casts and line-of-sight tests. `doors` is as in collision_grid.h. */
#pragma once

#include "world/world_state.h"

typedef enum {
    RAY_SIGHT, /* passes windows and fences; also used for light */
    RAY_SHOT,  /* passes fences */
    RAY_SOUND, /* passes fences and props */
    RAY_WALK   /* passes nothing */
} RayKind;

/* Returns the first hit as a fraction of the segment, or 1. Ignores a prop that contains `from`. */
double collision_cast_ray(const Level *level, const DoorState *doors, RayKind kind, Vec3 from,
                          Vec3 to);
/* Clips the segment to the axis-aligned box low..high. Returns false if they do not intersect. */
bool segment_clip_to_box(Vec3 from, Vec3 to, Vec3 low, Vec3 high, double *t_min, double *t_max);

static inline bool world_has_line_of_sight(const World *world, RayKind kind, Vec3 from, Vec3 to) {
    return collision_cast_ray(world->level, world->doors, kind, from, to) >= 1;
}

/* Whether `target` is within `distance` of `from`, with no wall, door or window between them. */
static inline bool is_in_interaction_range(const Level *level, const DoorState *doors, Vec3 from,
                                           Vec3 target, double distance) {
    return vec_distance_xy(from, target) <= distance &&
           collision_cast_ray(level, doors, RAY_SOUND, from, vec_with_z(target, from.z)) >= 1;
}
