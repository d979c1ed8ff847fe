/* A* path finding on the cell grid, with integer costs and a binary heap. */
#include "world/path_finding.h"

#include "world/collision_grid.h"

#include <stdlib.h>

constexpr int STRAIGHT_COST = 5;
constexpr int DIAGONAL_COST = 7;
constexpr int EXPANSIONS_PER_TICK = 4096;
constexpr int NEAREST_CELL_RADIUS = 2;

typedef struct {
    unsigned generation; /* cost, parent and is_closed are valid only in the current generation */
    int cost, parent;
    bool is_closed, is_free;
} Node;

struct PathFinder {
    const Level *level;
    Node *nodes;
    uint64_t *heap; /* keys are f << 32 | h << 16 | cell, so there are no ties */
    int heap_size;
    unsigned generation;
    int budget;
};

/* Whether a drone fits at the cell's center, ignoring doors. */
static bool cell_is_free(const Level *level, int column, int row) {
    Collider collider = {0.45 * CELL_SIZE, DRONE_COLLIDER.bottom};
    return collision_is_free(level, nullptr, collider, cell_get_center(column, row));
}

PathFinder *path_finder_create(const Level *level) {
    int cell_count = level->column_count * level->row_count;
    PathFinder *finder = g_new0(PathFinder, 1);
    finder->level = level;
    finder->nodes = g_new0(Node, cell_count);
    finder->heap =
        g_new(uint64_t, 8 * cell_count); /* a cell is pushed at most once by each neighbor */
    for (int i = 0; i < cell_count; i++)
        finder->nodes[i].is_free =
            cell_is_free(level, i % level->column_count, i / level->column_count);
    return finder;
}

void path_finder_destroy(PathFinder *finder) {
    g_free(finder->nodes);
    g_free(finder->heap);
    g_free(finder);
}

void path_finder_start_tick(PathFinder *finder) {
    finder->budget = EXPANSIONS_PER_TICK;
}

bool path_finder_is_over_budget(const PathFinder *finder) {
    return finder->budget <= 0;
}

static void heap_push(PathFinder *finder, uint64_t key) {
    int i = finder->heap_size++;
    for (; i > 0 && finder->heap[(i - 1) / 2] > key; i = (i - 1) / 2)
        finder->heap[i] = finder->heap[(i - 1) / 2];
    finder->heap[i] = key;
}

static uint64_t heap_pop(PathFinder *finder) {
    uint64_t *heap = finder->heap;
    uint64_t top = heap[0], last = heap[--finder->heap_size];
    int i = 0;
    for (int child = 1; child < finder->heap_size; child = 2 * i + 1) {
        child += child + 1 < finder->heap_size && heap[child + 1] < heap[child];
        if (heap[child] >= last)
            break;
        heap[i] = heap[child];
        i = child;
    }
    heap[i] = last;
    return top;
}

static int get_octile_distance(const PathFinder *finder, int cell, int goal) {
    int columns = finder->level->column_count;
    int dx = abs(cell % columns - goal % columns), dy = abs(cell / columns - goal / columns);
    return STRAIGHT_COST * MAX(dx, dy) + (DIAGONAL_COST - STRAIGHT_COST) * MIN(dx, dy);
}

static void relax_node(PathFinder *finder, int cell, int parent, int cost, int goal) {
    Node *node = &finder->nodes[cell];
    if (node->generation == finder->generation && node->cost <= cost)
        return;
    *node = (Node){finder->generation, cost, parent, false, node->is_free};
    uint64_t heuristic = get_octile_distance(finder, cell, goal);
    heap_push(finder, (cost + heuristic) << 32 | heuristic << 16 | (uint64_t)cell);
}

static bool is_passable(const PathFinder *finder, const DoorState *doors, int cell) {
    int door = finder->level->cells[cell].door;
    return finder->nodes[cell].is_free && (door < 0 || !doors[door].is_locked);
}

static void expand_node(PathFinder *finder, const DoorState *doors, int cell, int goal) {
    int columns = finder->level->column_count, cost = finder->nodes[cell].cost;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++) {
            int neighbor = cell + dy * columns + dx;
            bool is_diagonal = dx && dy;
            bool cuts_corner = is_diagonal && !(is_passable(finder, doors, cell + dx) &&
                                                is_passable(finder, doors, neighbor - dx));
            if (!cuts_corner && is_passable(finder, doors, neighbor))
                relax_node(finder, neighbor, cell,
                           cost + (is_diagonal ? DIAGONAL_COST : STRAIGHT_COST), goal);
        }
}

static bool is_sweep_clear(const Level *level, const DoorState *doors, Collider collider, Vec3 from,
                           Vec3 to) {
    int step_count = 1 + (int)(vec_distance_xy(from, to) / collider.radius);
    for (int step = 1; step <= step_count; step++)
        if (!collision_is_free(level, doors, collider, vec_mix(from, to, 1.0 * step / step_count)))
            return false;
    return true;
}

int path_finder_find_nearest_cell(const PathFinder *finder, const DoorState *doors, Vec3 position,
                                  double radius) {
    const Level *level = finder->level;
    int nearest = level_get_cell_index(level, position);
    if (is_passable(finder, doors, nearest))
        return nearest;
    double distance = INFINITY;
    for (int row = cell_from_coordinate(position.y) - NEAREST_CELL_RADIUS;
         row <= cell_from_coordinate(position.y) + NEAREST_CELL_RADIUS; row++)
        for (int column = cell_from_coordinate(position.x) - NEAREST_CELL_RADIUS;
             column <= cell_from_coordinate(position.x) + NEAREST_CELL_RADIUS; column++) {
            Vec3 center = cell_get_center(column, row);
            int cell = row * level->column_count + column;
            if (!level_is_wall(level, column, row) && is_passable(finder, doors, cell) &&
                vec_is_within_xy(position, center, distance) &&
                is_sweep_clear(level, doors, (Collider){radius, DRONE_COLLIDER.bottom}, position,
                               center)) {
                nearest = cell;
                distance = vec_distance_xy(position, center);
            }
        }
    return nearest;
}

static int write_path(const PathFinder *finder, int start, int end, uint16_t *path) {
    int length = 1;
    for (int cell = end; cell != start; cell = finder->nodes[cell].parent)
        length++;
    int step = length;
    for (int cell = end; step > 0; cell = finder->nodes[cell].parent)
        if (--step < DRONE_PATH_STEPS)
            path[step] = (uint16_t)cell;
    return MIN(length, DRONE_PATH_STEPS);
}

int path_finder_find_path(PathFinder *finder, const DoorState *doors, int start, int goal,
                          int max_expansions, uint16_t path[DRONE_PATH_STEPS]) {
    finder->generation++;
    finder->heap_size = 0;
    relax_node(finder, start, start, 0, goal);
    int nearest = start;
    while (finder->heap_size > 0 && nearest != goal && max_expansions > 0) {
        int cell = (int)(heap_pop(finder) & UINT16_MAX);
        if (finder->nodes[cell].is_closed)
            continue;
        finder->nodes[cell].is_closed = true;
        if (get_octile_distance(finder, cell, goal) < get_octile_distance(finder, nearest, goal))
            nearest = cell;
        expand_node(finder, doors, cell, goal);
        max_expansions--;
        finder->budget--;
    }
    return write_path(finder, start, nearest, path);
}
