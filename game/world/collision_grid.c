/* Collision detection and response: cylinders against oriented boxes in a uniform grid. */
#include "world/collision_grid.h"

constexpr double PANEL_THICKNESS = 0.16;
constexpr double MIN_PASSABLE_FRACTION = 0.6; /* of a door's open_fraction */
constexpr double CONTACT_EPSILON = 1e-6;
constexpr int MAX_SLIDE_ITERATIONS = 4;

static OrientedBox get_prop_box(const Prop *prop) {
    return (OrientedBox){prop->pose.position, vec_from_angles(prop->pose.heading, 0),
                         prop->length / 2, prop->width / 2, prop->height};
}

/* For each cell under the box's bounds: counts the box, or stores it once `boxes` is allocated. */
static void bin_box(const Level *level, CollisionGrid *grid, OrientedBox box) {
    double extent_x =
        fabs(box.length_axis.x) * box.half_length + fabs(box.length_axis.y) * box.half_width;
    double extent_y =
        fabs(box.length_axis.y) * box.half_length + fabs(box.length_axis.x) * box.half_width;
    int last_column =
        MIN(cell_from_coordinate(box.base_center.x + extent_x), level->column_count - 1);
    int last_row = MIN(cell_from_coordinate(box.base_center.y + extent_y), level->row_count - 1);
    for (int row = MAX(cell_from_coordinate(box.base_center.y - extent_y), 0); row <= last_row;
         row++)
        for (int column = MAX(cell_from_coordinate(box.base_center.x - extent_x), 0);
             column <= last_column; column++) {
            int *offset = &grid->cell_offsets[row * level->column_count + column];
            if (grid->boxes)
                grid->boxes[--*offset] = box;
            else
                ++*offset;
        }
}

static void bin_props(const Level *level, CollisionGrid *grid) {
    for (int i = 0; i < level->props.count; i++)
        if (level->props.items[i].solid)
            bin_box(level, grid, get_prop_box(&level->props.items[i]));
}

/* A counting sort: count the boxes per cell, take prefix sums, then fill each cell backward. */
bool collision_grid_build(Level *level) {
    int cell_count = level->column_count * level->row_count;
    CollisionGrid *grid = &level->collision_grid;
    grid->cell_offsets = g_new0(int, cell_count + 1);
    bin_props(level, grid);
    for (int i = 0; i < cell_count; i++)
        grid->cell_offsets[i + 1] += grid->cell_offsets[i];
    if (grid->cell_offsets[cell_count] > COLLISION_MAX_BOXES)
        return false;
    grid->boxes = g_new(OrientedBox, grid->cell_offsets[cell_count] + 1);
    bin_props(level, grid);
    return true;
}

bool collision_get_cell_box(const Level *level, const DoorState *doors, int column, int row,
                            OrientedBox *box) {
    const Cell *cell = level_get_cell(level, column, row);
    if (cell->kind == CELL_OPEN)
        return false;
    if (cell->kind == CELL_DOOR &&
        (!doors || doors[cell->door].open_fraction >= MIN_PASSABLE_FRACTION))
        return false;
    double thickness = cell->kind == CELL_WALL ? CELL_SIZE : PANEL_THICKNESS;
    Vec3 axis = cell->panel_along_x ? (Vec3){1, 0, 0} : (Vec3){0, 1, 0};
    *box = (OrientedBox){cell_get_center(column, row), axis, CELL_SIZE / 2, thickness / 2,
                         cell->height};
    return true;
}

/* The minimum translation vector that separates a collider from a box. */
typedef struct {
    double depth;
    Vec3 normal;
} Penetration;

static void update_penetration(Penetration *penetration, const OrientedBox *box, Collider collider,
                               Vec3 position) {
    Vec3 local = box_rotate_to_local(box, vec_sub(position, box->base_center));
    double gap_x = fabs(local.x) - box->half_length, gap_y = fabs(local.y) - box->half_width;
    if (gap_x >= collider.radius || gap_y >= collider.radius)
        return;
    bool is_corner = gap_x > 0 && gap_y > 0;
    double distance = is_corner ? sqrt(gap_x * gap_x + gap_y * gap_y) : MAX(gap_x, gap_y);
    if (collider.radius - distance <= penetration->depth)
        return;
    double x = copysign(is_corner ? gap_x / distance : gap_x >= gap_y, local.x);
    double y = copysign(is_corner ? gap_y / distance : gap_x < gap_y, local.y);
    Vec3 axis = box->length_axis;
    *penetration = (Penetration){collider.radius - distance,
                                 {x * axis.x - y * axis.y, x * axis.y + y * axis.x, 0}};
}

/* Resolving the deepest first prevents catching on the internal edges of a flat wall. */
static Penetration find_deepest_penetration(const Level *level, const DoorState *doors,
                                            Collider collider, Vec3 position) {
    const CollisionGrid *grid = &level->collision_grid;
    Penetration penetration = {};
    int last_column = cell_from_coordinate(position.x + collider.radius);
    int last_row = cell_from_coordinate(position.y + collider.radius);
    for (int row = cell_from_coordinate(position.y - collider.radius); row <= last_row; row++)
        for (int column = cell_from_coordinate(position.x - collider.radius); column <= last_column;
             column++) {
            OrientedBox box;
            if (collision_get_cell_box(level, doors, column, row, &box))
                update_penetration(&penetration, &box, collider, position);
            if (level_is_wall(level, column, row))
                continue;
            const int *offset = &grid->cell_offsets[row * level->column_count + column];
            for (int i = offset[0]; i < offset[1]; i++) {
                const OrientedBox *prop = &grid->boxes[i];
                if (prop->base_center.z + prop->height > collider.bottom)
                    update_penetration(&penetration, prop, collider, position);
            }
        }
    return penetration;
}

bool collision_is_free(const Level *level, const DoorState *doors, Collider collider,
                       Vec3 position) {
    return find_deepest_penetration(level, doors, collider, position).depth <= CONTACT_EPSILON;
}

Vec3 collision_move_and_slide(const Level *level, const DoorState *doors, Collider collider,
                              Vec3 from, Vec3 step) {
    Vec3 position = vec_add(from, step);
    for (int iteration = 0; iteration < MAX_SLIDE_ITERATIONS; iteration++) {
        Penetration penetration = find_deepest_penetration(level, doors, collider, position);
        if (penetration.depth <= CONTACT_EPSILON)
            return position;
        position = vec_add(position, vec_scale(penetration.normal, penetration.depth));
    }
    return from; /* no convergence: wedged between two boxes */
}
