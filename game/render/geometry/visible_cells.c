/* Occlusion culling on the map: 2D ray casting finds the potentially visible set of cells. */
#include "render/geometry/visible_cells.h"

constexpr int RAY_COUNT = 1536;
enum CellFlag : uint8_t { CELL_ADJACENT = 1 << 0, CELL_TRAVERSED = 1 << 1 };

/* Also marks the 8 neighbors: rays can miss a sliver of a cell, and props overhang theirs. */
static void mark_cell(VisibleCellSet *visible, int column, int row) {
    const Level *level = visible->level;
    int left = ng_max(column - 1, 0), right = ng_min(column + 1, level->column_count - 1);
    int top = ng_max(row - 1, 0), bottom = ng_min(row + 1, level->row_count - 1);
    for (int y = top; y <= bottom; y++)
        for (int x = left; x <= right; x++)
            visible->flags[y][x] |= CELL_ADJACENT;
    visible->flags[row][column] |= CELL_TRAVERSED;
    visible->has_sky |= level_get_cell(level, column, row)->ceiling == MATERIAL_SKY;
    visible->left = ng_min(visible->left, left);
    visible->right = ng_max(visible->right, right);
    visible->top = ng_min(visible->top, top);
    visible->bottom = ng_max(visible->bottom, bottom);
}

static void cast_ray(VisibleCellSet *visible, const float *door_fractions, V3 eye, V3 ray) {
    for (GridTraversal dda = grid_traversal_begin(eye, ray); dda.distance < VIEW_DISTANCE;
         grid_traversal_step(&dda)) {
        const Cell *cell = level_get_cell(visible->level, dda.column, dda.row);
        bool is_first = dda.distance == 0;
        if (!cell_is_in_level(visible->level, dda.column, dda.row) ||
            (cell->kind == CELL_WALL && !is_first))
            return;
        if (!(visible->flags[dda.row][dda.column] & CELL_TRAVERSED))
            mark_cell(visible, dda.column, dda.row);
        if (cell->kind == CELL_DOOR && door_fractions[cell->door] == 0 && !is_first)
            return;
    }
}

/* The cosine, in the xy plane, between `heading` and the widest corner ray of the frustum. */
static float get_min_view_cosine(const Projection *projection, V3 heading) {
    V3 upper = projection->top_left_ray,
       lower = projection_get_ray(projection, 0, (float)projection->height);
    float cosine = minf(v3_dot(v3_normalize(v3(upper.x, upper.y, 0)), heading),
                        v3_dot(v3_normalize(v3(lower.x, lower.y, 0)), heading));
    return cosine > 0 ? cosine - 0.01F : -2;
}

void visible_cells_update(VisibleCellSet *visible, const Level *level, const float *door_fractions,
                          const Projection *projection) {
    for (int row = visible->top; row <= visible->bottom; row++)
        memset(visible->flags[row], 0, sizeof visible->flags[row]);
    visible->level = level;
    visible->left = visible->top = LEVEL_MAX_SIDE;
    visible->right = visible->bottom = -1;
    visible->has_sky = false;

    V3 heading = v3_normalize(v3(projection->forward.x, projection->forward.y, 0));
    float min_cosine = get_min_view_cosine(projection, heading);
    for (int i = 0; i < RAY_COUNT; i++) {
        V3 ray = v3_from_diamond_angle((i + 0.5F) / RAY_COUNT);
        if (v3_dot(ray, heading) >= min_cosine)
            cast_ray(visible, door_fractions, projection->eye, ray);
    }
}

bool visible_cells_overlap_box(const VisibleCellSet *visible, V3 center, float extent_x,
                               float extent_y) {
    const float last = LEVEL_MAX_SIDE;
    int left = ng_max((int)clampf((center.x - extent_x) / CELL, 0, last), visible->left);
    int right = ng_min((int)clampf((center.x + extent_x) / CELL, 0, last), visible->right);
    int top = ng_max((int)clampf((center.y - extent_y) / CELL, 0, last), visible->top);
    int bottom = ng_min((int)clampf((center.y + extent_y) / CELL, 0, last), visible->bottom);
    for (int row = top; row <= bottom; row++)
        for (int column = left; column <= right; column++)
            if (visible->flags[row][column])
                return true;
    return false;
}
