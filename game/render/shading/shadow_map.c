/* Renders a light's polar shadow map by 2D ray casting, and propagates its bounce light. */
#include "render/shading/shadow_map.h"

#include "render/geometry/grid_traversal.h"

/* Depth bias: shadows start this many meters inside an occluder, to prevent shadow acne. */
constexpr float WALL_BIAS = 0.7F;
constexpr float DOOR_BIAS = 0.3F;
/* Bounce light travels this many light radii, along the floor and around corners. */
constexpr float BOUNCE_RADIUS_SCALE = 1.05F;

constexpr int SPAN = SHADOW_MAX_SPAN;

typedef struct {
    const LevelMaps *maps;
    const Level *level;
    const float *door_fractions;
    V3 position;
    float radius;
    int left, top, span; /* the square of cells that the light may reach */
    bool traversed[SPAN][SPAN];
    float path_length[SPAN][SPAN]; /* meters from the light, around walls */
} ShadowContext;

/* The distance at which `ray` hits a leaf of the door in `cell`, or infinity. */
static float intersect_door(const ShadowContext *context, const GridTraversal *dda,
                            const Cell *cell, V3 ray) {
    V3 center = v3_sub(v3_from_vec(cell_get_center(dda->column, dda->row)), context->position);
    float normal_component = cell->panel_along_x ? ray.y : ray.x;
    if (fabsf(normal_component) < 1e-4F)
        return INFINITY;
    float distance = (cell->panel_along_x ? center.y : center.x) / normal_component;
    V3 hit_offset = v3_madd(center, ray, -distance);
    float lateral = fabsf(cell->panel_along_x ? hit_offset.x : hit_offset.y) / (CELL / 2);
    bool is_hit = distance > 0 && lateral <= 1 && lateral >= context->door_fractions[cell->door];
    return is_hit ? distance + DOOR_BIAS : INFINITY;
}

static float get_unoccluded_distance(ShadowContext *context, V3 ray) {
    float end = context->radius + 1;
    bool in_wall = false;
    for (GridTraversal dda = grid_traversal_begin(context->position, ray); dda.distance < end;
         grid_traversal_step(&dda)) {
        const Cell *cell = level_get_cell(context->level, dda.column, dda.row);
        if (cell->kind == CELL_WALL) {
            float secant = (dda.crossed_x ? dda.delta_x : dda.delta_y) / CELL;
            /* A light that lies exactly on a wall's surface is not occluded by that wall. */
            if (!in_wall && dda.distance > 0) {
                end = minf(end, dda.distance + WALL_BIAS * secant);
                in_wall = true;
            }
            continue;
        }
        if (in_wall)
            return dda.distance;
        context->traversed[dda.row - context->top][dda.column - context->left] = true;
        if (cell->kind == CELL_DOOR)
            end = minf(end, intersect_door(context, &dda, cell, ray));
    }
    return end;
}

/* A prop's shadow starts where the ray exits it. A prop that contains the light casts none. */
static void cast_ray(ShadowMap *map, ShadowContext *context, int angle) {
    V3 ray = v3_from_diamond_angle((float)angle / SHADOW_ANGLES), position = context->position;
    float step = context->radius / SHADOW_RINGS, unoccluded = get_unoccluded_distance(context, ray);
    float horizon = -1e6F, pending = horizon, light_height = position.z / HEIGHT_STEP;
    int previous = level_maps_get_prop_height(context->maps, position.x, position.y);
    bool is_inside_prop = previous > light_height;
    for (int ring = 0; ring <= SHADOW_RINGS; ring++) {
        float distance = step * ring;
        if (distance > unoccluded + step) {
            map->texels[ring][angle] = (ShadowTexel){0, 0};
            continue;
        }
        int height = level_maps_get_prop_height(context->maps, position.x + ray.x * distance,
                                                position.y + ray.y * distance);
        if (height < previous) {
            horizon = maxf(horizon, pending);
            is_inside_prop = false;
        }
        if (height > 0 && !is_inside_prop)
            pending = maxf(pending, (height - light_height) / (distance + step / 2));
        previous = height;
        /* Ring 0 is the vertical through the light, where the horizon's slope has no effect. */
        float shadow_height = ring > 0 ? light_height + horizon * distance : 0;
        map->texels[ring][angle] =
            (ShadowTexel){(uint8_t)clampf(shadow_height, 0, 255),
                          (uint8_t)(255 * saturate((unoccluded - distance) / step + 0.5F))};
    }
}

/* An angular blur, which widens the penumbra with distance. */
static void blur_ring(ShadowTexel ring[SHADOW_STRIDE]) {
    constexpr int BYTES = SHADOW_ANGLES * sizeof *ring;
    constexpr int MARGIN = 2 * sizeof *ring;
    uint8_t wrapped[BYTES + 2 * MARGIN], *bytes = (uint8_t *)ring;
    memcpy(wrapped, bytes + BYTES - MARGIN, MARGIN);
    memcpy(wrapped + MARGIN, bytes, BYTES);
    memcpy(wrapped + MARGIN + BYTES, bytes, MARGIN);
    for (int i = 0; i < BYTES; i++) {
        const uint8_t *near = wrapped + i;
        bytes[i] =
            (uint8_t)((uint16_t)(near[0] + 4 * (near[2] + near[6]) + 6 * near[4] + near[8]) >> 4);
    }
    ring[SHADOW_ANGLES] = ring[0];
    ring[SHADOW_ANGLES + 1] = ring[1];
}

/* The extra path length of bounce light that passes through a cell. */
static float get_cell_cost(const ShadowContext *context, int x, int y) {
    const Cell *cell = level_get_cell(context->level, context->left + x, context->top + y);
    if (cell->kind == CELL_DOOR)
        return (1 - context->door_fractions[cell->door]) * context->radius;
    return cell->kind == CELL_WALL ? INFINITY : 0;
}

/* Directly lit cells start at their Euclidean distance, which then relaxes into the others. */
static void propagate_bounce(ShadowContext *context) {
    int span = context->span;
    float costs[SPAN][SPAN] = {};
    for (int y = 0; y < span; y++)
        for (int x = 0; x < span; x++) {
            V3 offset = v3_sub(v3_from_vec(cell_get_center(context->left + x, context->top + y)),
                               context->position);
            float distance = v3_length(v3(offset.x, offset.y, 0));
            costs[y][x] = get_cell_cost(context, x, y);
            context->path_length[y][x] =
                context->traversed[y][x] ? distance + costs[y][x] : INFINITY;
        }
    for (int pass = 0; pass < 2; pass++)
        for (int y = 1; y < span - 1; y++)
            for (int x = 1; x < span - 1; x++) {
                float (*path_length)[SPAN] = context->path_length;
                float nearest = minf(minf(path_length[y][x - 1], path_length[y][x + 1]),
                                     minf(path_length[y - 1][x], path_length[y + 1][x]));
                path_length[y][x] = minf(path_length[y][x], nearest + CELL + costs[y][x]);
            }
}

static bool is_near_traversed(const ShadowContext *context, int x, int y) {
    for (int row = ng_max(y - 1, 0); row <= ng_min(y + 1, context->span - 1); row++)
        for (int column = ng_max(x - 1, 0); column <= ng_min(x + 1, context->span - 1); column++)
            if (context->traversed[row][column])
                return true;
    return false;
}

static void list_lit_cells(ShadowMap *map, const ShadowContext *context) {
    map->cell_count = 0;
    for (int y = 0; y < context->span; y++)
        for (int x = 0; x < context->span; x++) {
            int column = context->left + x, row = context->top + y;
            float falloff =
                saturate(1 - context->path_length[y][x] / (context->radius * BOUNCE_RADIUS_SCALE));
            bool is_direct = is_near_traversed(context, x, y);
            if (cell_is_in_level(context->level, column, row) && (is_direct || falloff > 0))
                map->cells[map->cell_count++] = (LitCell){
                    row * context->level->column_count + column, falloff * falloff, is_direct};
        }
}

void shadow_map_render(ShadowMap *map, const LevelMaps *maps, const float *door_fractions,
                       V3 position, float radius) {
    int cell_radius = (int)((radius + 1) / CELL) + 2;
    ShadowContext context = {.maps = maps,
                             .level = maps->level,
                             .door_fractions = door_fractions,
                             .position = position,
                             .radius = radius,
                             .left = cell_from_coordinate(position.x) - cell_radius,
                             .top = cell_from_coordinate(position.y) - cell_radius,
                             .span = 2 * cell_radius + 1};
    for (int angle = 0; angle < SHADOW_ANGLES; angle++)
        cast_ray(map, &context, angle);
    for (int ring = 0; ring <= SHADOW_RINGS; ring++)
        blur_ring(map->texels[ring]);
    propagate_bounce(&context);
    list_lit_cells(map, &context);
}
