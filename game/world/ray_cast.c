/* Ray casting and line of sight: DDA grid traversal, with slab tests against boxes. */
#include "world/ray_cast.h"

#include "world/collision_grid.h"

static void clip_axis(double from, double to, double low, double high, double *t_min,
                      double *t_max) {
    if (from == to) {
        if (from < low || from > high)
            *t_max = -1;
        return;
    }
    double a = (low - from) / (to - from), b = (high - from) / (to - from);
    *t_min = MAX(*t_min, MIN(a, b));
    *t_max = MIN(*t_max, MAX(a, b));
}

bool segment_clip_to_box(Vec3 from, Vec3 to, Vec3 low, Vec3 high, double *t_min, double *t_max) {
    *t_min = 0;
    *t_max = 1;
    clip_axis(from.x, to.x, low.x, high.x, t_min, t_max);
    clip_axis(from.y, to.y, low.y, high.y, t_min, t_max);
    clip_axis(from.z, to.z, low.z, high.z, t_min, t_max);
    return *t_min <= *t_max;
}

/* Returns the t at which the ray enters `box`, or 1 if it misses or starts inside. */
static double intersect_box(const OrientedBox *box, Vec3 from, Vec3 to) {
    Vec3 low = {-box->half_length, -box->half_width, 0};
    Vec3 high = {box->half_length, box->half_width, box->height};
    double t_min, t_max;
    bool is_hit = segment_clip_to_box(box_rotate_to_local(box, vec_sub(from, box->base_center)),
                                      box_rotate_to_local(box, vec_sub(to, box->base_center)), low,
                                      high, &t_min, &t_max);
    return is_hit && t_min > 0 ? t_min : 1;
}

static bool is_panel_blocking(CellKind cell, RayKind ray) {
    return ray == RAY_WALK || cell == CELL_DOOR || (cell == CELL_WINDOW && ray != RAY_SIGHT);
}

/* Returns the t of the first hit on the cell's panel or props, or 1. */
static double intersect_cell(const Level *level, const DoorState *doors, RayKind kind, int column,
                             int row, Vec3 from, Vec3 to) {
    double t_hit = 1;
    OrientedBox panel;
    if (is_panel_blocking(level_get_cell(level, column, row)->kind, kind) &&
        collision_get_cell_box(level, doors, column, row, &panel))
        t_hit = intersect_box(&panel, from, to);
    const int *offset = &level->collision_grid.cell_offsets[row * level->column_count + column];
    for (int i = offset[0]; kind != RAY_SOUND && i < offset[1]; i++)
        t_hit = fmin(t_hit, intersect_box(&level->collision_grid.boxes[i], from, to));
    return t_hit;
}

/* Returns the t in t_enter..t_exit at which the ray rises above `height`, or 1. */
static double intersect_ceiling(double height, Vec3 from, Vec3 to, double t_enter, double t_exit) {
    double rise = to.z - from.z;
    if (from.z + rise * t_enter > height)
        return t_enter;
    return from.z + rise * t_exit > height ? (height - from.z) / rise : 1;
}

/* The DDA state of one axis. The ray exits `cell` at t_next, and crosses a cell in t_delta. */
typedef struct {
    int cell, step;
    double t_next, t_delta;
} AxisTraversal;

static AxisTraversal start_traversal(double from, double to) {
    int cell = cell_from_coordinate(from);
    if (from == to)
        return (AxisTraversal){cell, 0, INFINITY, 0};
    double edge = (cell + (to > from)) * CELL_SIZE;
    return (AxisTraversal){cell, to > from ? 1 : -1, (edge - from) / (to - from),
                           CELL_SIZE / fabs(to - from)};
}

double collision_cast_ray(const Level *level, const DoorState *doors, RayKind kind, Vec3 from,
                          Vec3 to) {
    double t_hit = to.z < 0 ? from.z / (from.z - to.z) : 1;
    AxisTraversal x = start_traversal(from.x, to.x), y = start_traversal(from.y, to.y);
    for (double t_enter = 0; t_enter < t_hit;) {
        const Cell *cell = level_get_cell(level, x.cell, y.cell);
        if (cell->kind == CELL_WALL)
            return t_enter;
        t_hit = fmin(t_hit, intersect_cell(level, doors, kind, x.cell, y.cell, from, to));
        AxisTraversal *traversal = x.t_next < y.t_next ? &x : &y;
        if (cell->ceiling != MATERIAL_SKY)
            t_hit = fmin(t_hit, intersect_ceiling(cell->height, from, to, t_enter,
                                                  fmin(traversal->t_next, 1)));
        t_enter = traversal->t_next;
        traversal->cell += traversal->step;
        traversal->t_next += traversal->t_delta;
    }
    return t_hit;
}
