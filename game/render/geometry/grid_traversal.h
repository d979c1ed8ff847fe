/* Grid traversal (DDA): steps a horizontal ray through the map, one cell at a time. */
#pragma once

#include "render/geometry/vector_math.h"
#include "world/level.h"

constexpr float CELL = (float)CELL_SIZE;

typedef struct {
    int column, row;
    float distance; /* at which the ray entered this cell */
    bool crossed_x; /* through the west or east edge */
    int step_x, step_y;
    float next_x, next_y, delta_x, delta_y;
} GridTraversal;

/* A diamond angle runs from 0 to 1 around |x| + |y| = 1, from north through east. */
static inline V3 v3_from_diamond_angle(float angle) {
    float y = angle < 0.5F ? 4 * angle - 1 : 3 - 4 * angle, x = 1 - fabsf(y);
    return v3_normalize(v3(angle < 0.5F ? x : -x, y, 0));
}

static inline GridTraversal grid_traversal_begin(V3 from, V3 direction) {
    GridTraversal traversal = {.column = cell_from_coordinate(from.x),
                               .row = cell_from_coordinate(from.y),
                               .step_x = direction.x < 0 ? -1 : 1,
                               .step_y = direction.y < 0 ? -1 : 1,
                               .delta_x = CELL / maxf(fabsf(direction.x), 1e-6F),
                               .delta_y = CELL / maxf(fabsf(direction.y), 1e-6F)};
    traversal.next_x =
        fabsf(traversal.column + (traversal.step_x > 0) - from.x / CELL) * traversal.delta_x;
    traversal.next_y =
        fabsf(traversal.row + (traversal.step_y > 0) - from.y / CELL) * traversal.delta_y;
    return traversal;
}

static inline void grid_traversal_step(GridTraversal *traversal) {
    traversal->crossed_x = traversal->next_x < traversal->next_y;
    if (traversal->crossed_x) {
        traversal->distance = traversal->next_x;
        traversal->next_x += traversal->delta_x;
        traversal->column += traversal->step_x;
    } else {
        traversal->distance = traversal->next_y;
        traversal->next_y += traversal->delta_y;
        traversal->row += traversal->step_y;
    }
}

static inline bool cell_is_in_level(const Level *level, int column, int row) {
    return column >= 0 && row >= 0 && column < level->column_count && row < level->row_count;
}

static inline bool cell_is_wall(const Level *level, int column, int row) {
    return level_get_cell(level, column, row)->kind == CELL_WALL;
}
