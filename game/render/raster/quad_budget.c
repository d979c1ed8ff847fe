/* Limits the quad count and the overdraw of a view by culling the farthest quads. */
#include "render/raster/quad_budget.h"

#include <glib.h>

/* The summed area of all bounding boxes may be MAX_OVERDRAW times the frame's. A small frame gets
 * MIN_TILE_BUDGET, because even the smallest quad costs a tile. */
constexpr int64_t MAX_OVERDRAW = 256;
constexpr int64_t MIN_TILE_BUDGET = 1 << 21;

typedef struct {
    int64_t quad_count, tile_count;
} Cost;

typedef struct {
    int index;
    float priority;
} RankedQuad;

static void add_quad_cost(Cost *cost, PixelBounds bounds) {
    int column_count = (uint16_t)bounds.right / TILE_SIZE - (uint16_t)bounds.left / TILE_SIZE + 1;
    int row_count = (uint16_t)bounds.bottom / TILE_SIZE - (uint16_t)bounds.top / TILE_SIZE + 1;
    cost->quad_count++;
    cost->tile_count += (int64_t)column_count * row_count;
}

static Cost measure_cost(const ScreenQuadList *list, int begin, int end) {
    Cost cost = {};
    for (int i = begin; i < end; i++)
        if (!bounds_is_empty(list->bounds[i]))
            add_quad_cost(&cost, list->bounds[i]);
    return cost;
}

static bool is_within_budget(Cost cost, Cost budget) {
    return cost.quad_count <= budget.quad_count && cost.tile_count <= budget.tile_count;
}

static Cost subtract_cost(Cost budget, Cost cost) {
    return (Cost){budget.quad_count - cost.quad_count, budget.tile_count - cost.tile_count};
}

/* The sky has top priority, because it guarantees that every pixel is drawn. */
static float get_priority(const ScreenQuad *quad) {
    return quad->source->material.is_sky ? INFINITY : quad->max_inverse_depth;
}

static int compare_priorities_descending(const void *a, const void *b) {
    float first = ((const RankedQuad *)a)->priority;
    float second = ((const RankedQuad *)b)->priority;
    return (first < second) - (first > second);
}

/* Selects the nearest quads in [begin, end) that fit `budget`. Returns their cost. */
static Cost select_nearest_quads(const ScreenQuadList *list, int begin, int end, Cost budget) {
    g_autoptr(GArray) ranking = g_array_new(false, false, sizeof(RankedQuad));
    for (int i = begin; i < end; i++) {
        if (bounds_is_empty(list->bounds[i]))
            continue;
        RankedQuad ranked = {i, get_priority(&list->quads[i])};
        g_array_append_val(ranking, ranked);
    }
    g_array_sort(ranking, compare_priorities_descending);
    Cost selected = {};
    for (guint i = 0; i < ranking->len; i++) {
        PixelBounds *bounds = &list->bounds[g_array_index(ranking, RankedQuad, i).index];
        Cost extended = selected;
        add_quad_cost(&extended, *bounds);
        if (is_within_budget(extended, budget))
            selected = extended;
        else
            *bounds = EMPTY_BOUNDS;
    }
    return selected;
}

void quad_budget_apply(const ScreenQuadList *list, const Projection *projection,
                       int level_quad_count) {
    int64_t frame_tile_count =
        (int64_t)(projection->width / TILE_SIZE + 1) * (projection->height / TILE_SIZE + 1);
    Cost budget = {MAX_VISIBLE_QUADS, MAX(MAX_OVERDRAW * frame_tile_count, MIN_TILE_BUDGET)};
    if (is_within_budget(measure_cost(list, 0, list->count), budget))
        return;
    Cost models = measure_cost(list, level_quad_count, list->count);
    Cost reserved = {MIN(models.quad_count, budget.quad_count / 2),
                     MIN(models.tile_count, budget.tile_count / 2)};
    Cost level = select_nearest_quads(list, 0, level_quad_count, subtract_cost(budget, reserved));
    select_nearest_quads(list, level_quad_count, list->count, subtract_cost(budget, level));
}
