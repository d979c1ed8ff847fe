/* Collision detection against walls, panels and props. `doors` holds the state of each door;
 * nullptr means that all are open. */
#pragma once

#include "world/world_state.h"

typedef struct OrientedBox {
    Vec3 base_center;
    Vec3 length_axis; /* a horizontal unit vector */
    double half_length, half_width, height;
} OrientedBox;

/* A vertical cylinder. It does not collide with props whose top is below `bottom`. */
typedef struct {
    double radius, bottom;
} Collider;

constexpr Collider PLAYER_COLLIDER = {0.3, 0.2};
constexpr Collider DRONE_COLLIDER = {DRONE_RADIUS, 1.9};

constexpr int COLLISION_MAX_BOXES = 250000;
constexpr int COLLISION_MAX_CELL_BOXES = 128; /* bounds the cost of a collision test or a ray */

/* Builds level->collision_grid from the cells and props. Fails past COLLISION_MAX_BOXES. */
[[nodiscard]] bool collision_grid_build(Level *level);

bool collision_is_free(const Level *level, const DoorState *doors, Collider collider,
                       Vec3 position);
/* Returns the position after a short `step`, sliding along any obstacle. */
Vec3 collision_move_and_slide(const Level *level, const DoorState *doors, Collider collider,
                              Vec3 from, Vec3 step);
/* Sets `box` to the cell's wall, closed door, window or fence. Returns false if it has none. */
bool collision_get_cell_box(const Level *level, const DoorState *doors, int column, int row,
                            OrientedBox *box);

/* Rotates `v` into the box's local frame: x along its length, y across it. */
static inline Vec3 box_rotate_to_local(const OrientedBox *box, Vec3 v) {
    return (Vec3){v.x * box->length_axis.x + v.y * box->length_axis.y,
                  v.y * box->length_axis.x - v.x * box->length_axis.y, v.z};
}
