/* Expands a route into a path, by shortest-path search on a weighted grid. */
#include "player/bot_path.h"

#include "base/error.h"
#include "world/collision_grid.h"
#include "world/devices.h"
#include "world/navigation_field.h"
#include "world/ray_cast.h"

constexpr double CABLE_MARGIN = 0.8;
constexpr double DEVICE_DISTANCE = 1.4;
constexpr int COST_BLOCKED = 0;
constexpr int COST_OPEN = 10;
constexpr int COST_NARROW = 25;
constexpr int COST_COOLANT = 30;
constexpr int UNREACHED = INT_MAX;

typedef struct {
    const Level *level;
    int width, node_count;
    bool is_group_off[LEVEL_MAX_GROUPS];
    uint8_t *node_cost; /* the cost of entering each node */
    int *path_cost, *parent;
} CostGrid;

static Vec3 get_node_position(const CostGrid *grid, int node) {
    int x = node % grid->width, y = node / grid->width;
    return (Vec3){x * NAVIGATION_SPACING, y * NAVIGATION_SPACING, 1};
}

static int find_nearest_node(const CostGrid *grid, Vec3 position) {
    return (int)round(position.y / NAVIGATION_SPACING) * grid->width +
           (int)round(position.x / NAVIGATION_SPACING);
}

static int get_node_cost(const CostGrid *grid, Vec3 position) {
    const Level *level = grid->level;
    const Cell *cell = level_get_cell_at(level, position);
    int lock = cell->kind == CELL_DOOR ? level->doors.items[cell->door].lock_group : -1;
    if ((lock >= 0 && !grid->is_group_off[lock]) ||
        !collision_is_free(level, nullptr, PLAYER_COLLIDER, position))
        return COST_BLOCKED;
    for (int i = 0; i < level->cables.count; i++) {
        const Cable *cable = &level->cables.items[i];
        if (cable->period == 0 && !grid->is_group_off[cable->group] &&
            vec_is_within_xy(position, segment_find_closest_point(cable->from, cable->to, position),
                             CABLE_MARGIN))
            return COST_BLOCKED;
    }
    for (int i = 0; i < level->volumes.count; i++) {
        const Volume *volume = &level->volumes.items[i];
        if (volume->kind == VOLUME_COOLANT && position.x >= volume->low.x &&
            position.x <= volume->high.x && position.y >= volume->low.y &&
            position.y <= volume->high.y)
            return COST_COOLANT;
    }
    return collision_is_free(level, nullptr, (Collider){0.8, PLAYER_COLLIDER.bottom}, position)
               ? COST_OPEN
               : COST_NARROW;
}

static void update_node_costs(CostGrid *grid) {
    for (int node = 0; node < grid->node_count; node++)
        grid->node_cost[node] = get_node_cost(grid, get_node_position(grid, node));
}

/* Single-source shortest paths from `start` (queue-based Bellman-Ford). */
static void find_shortest_paths(CostGrid *grid, int start) {
    const uint8_t *node_cost = grid->node_cost;
    g_autoptr(GArray) queue = g_array_new(false, false, sizeof(int));
    bool *is_queued = g_new0(bool, grid->node_count);
    for (int node = 0; node < grid->node_count; node++)
        grid->path_cost[node] = node == start ? 0 : UNREACHED;
    g_array_append_val(queue, start);
    for (guint head = 0; head < queue->len; head++) {
        int node = g_array_index(queue, int, head);
        is_queued[node] = false;
        for (int neighbor = 0; neighbor < 9; neighbor++) {
            int dx = neighbor % 3 - 1, dy = (neighbor / 3 - 1) * grid->width, next = node + dx + dy;
            int cost = grid->path_cost[node] + node_cost[next] * (dx && dy ? 14 : 10);
            if (!node_cost[next] || !node_cost[node + dx] || !node_cost[node + dy] ||
                cost >= grid->path_cost[next])
                continue;
            grid->path_cost[next] = cost;
            grid->parent[next] = node;
            if (!is_queued[next])
                g_array_append_val(queue, next);
            is_queued[next] = true;
        }
    }
    g_free(is_queued);
}

/* Returns the cheapest node in interaction range of `target`, or -1. */
static int find_cheapest_node(const CostGrid *grid, Vec3 target, double distance) {
    int best = -1;
    for (int node = 0; node < grid->node_count; node++)
        if (grid->path_cost[node] < (best < 0 ? UNREACHED : grid->path_cost[best]) &&
            is_in_interaction_range(grid->level, nullptr, get_node_position(grid, node), target,
                                    distance))
            best = node;
    return best;
}

static void append_nodes(BotPath *path, const CostGrid *grid, int node) {
    if (grid->path_cost[node] == 0)
        return;
    append_nodes(path, grid, grid->parent[node]);
    LIST_APPEND(*path, (PathPoint){.position = get_node_position(grid, node)});
}

static bool append_path_to(BotPath *path, CostGrid *grid, Vec3 target, double distance) {
    find_shortest_paths(grid, find_nearest_node(grid, path->items[path->count - 1].position));
    int end = find_cheapest_node(grid, target, distance);
    if (end < 0) /* a prop may cover `target` */
        end = find_cheapest_node(grid, target, distance + CELL_SIZE);
    if (end >= 0)
        append_nodes(path, grid, end);
    return end >= 0;
}

static const Device *find_device(const Level *level, Vec3 target) {
    for (int i = 0; i < level->devices.count; i++)
        if (vec_is_within_xy(level->devices.items[i].pose.position, target, CELL_SIZE))
            return &level->devices.items[i];
    return nullptr;
}

static bool append_step(BotPath *path, CostGrid *grid, const RouteStep *step) {
    Vec3 look_target = {(step->column - 0.5) * CELL_SIZE, (step->row - 0.5) * CELL_SIZE,
                        DRONE_HEIGHT};
    if (step->kind == STEP_GO)
        return append_path_to(path, grid, look_target, 0.75 * NAVIGATION_SPACING);
    if (step->kind == STEP_USE) {
        const Device *device = find_device(grid->level, look_target);
        if (!device ||
            !append_path_to(path, grid, device_get_use_position(device), DEVICE_DISTANCE))
            return false;
        look_target = device->pose.position;
        grid->is_group_off[device->group] = device->group != GROUP_MAINS;
        update_node_costs(grid);
    }
    PathPoint task = {path->items[path->count - 1].position, step, look_target};
    LIST_APPEND(*path, task);
    return true;
}

bool bot_path_build(BotPath *path, const Level *level, const RouteStep *steps, GError **error) {
    int per_cell = (int)(CELL_SIZE / NAVIGATION_SPACING);
    int count = level->column_count * level->row_count * per_cell * per_cell;
    CostGrid grid = {.level = level,
                     .width = level->column_count * per_cell,
                     .node_count = count,
                     .node_cost = g_new0(uint8_t, count),
                     .path_cost = g_new0(int, count),
                     .parent = g_new0(int, count)};
    update_node_costs(&grid);
    LIST_APPEND(*path, (PathPoint){.position = level->start.position});
    const RouteStep *step = steps;
    while (step->kind != STEP_END && append_step(path, &grid, step))
        step++;
    g_free(grid.node_cost);
    g_free(grid.path_cost);
    g_free(grid.parent);
    return step->kind == STEP_END ||
           error_set(error, "%s: no path to column %g, row %g, or no device there", level->name,
                     step->column, step->row);
}
