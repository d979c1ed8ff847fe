/* Breadth-first flood fill of walking distance, for reachability and routing. */
#include "world/navigation_field.h"

#include "world/collision_grid.h"
#include "world/devices.h"
#include "world/doors.h"
#include "world/ray_cast.h"

#include <string.h>

constexpr double MAX_NODE_DISTANCE = 0.8; /* from any valid player position to a walkable node */
constexpr int UNREACHED = INT_MAX;
constexpr int MAX_LOOKAHEAD_STEPS = 48;
typedef enum { CLEARANCE_UNKNOWN, CLEARANCE_BLOCKED, CLEARANCE_FREE, CLEARANCE_DOORWAY } Clearance;

struct NavigationField {
    const Level *level;
    int width, height;
    uint8_t *clearance; /* a Clearance per node, computed lazily */
    int *steps;         /* distance from the nearest source, in nodes */
    int *queue, queue_length;
    DoorState *doors; /* open unless locked */
};

static int round_to_node(double coordinate) {
    return (int)floor(coordinate / NAVIGATION_SPACING + 0.5);
}

static Vec3 get_node_position(const NavigationField *field, int node) {
    int x = node % field->width, y = node / field->width;
    return (Vec3){x * NAVIGATION_SPACING, y * NAVIGATION_SPACING, EYE_HEIGHT};
}

NavigationField *navigation_field_create(const Level *level) {
    NavigationField *field = g_new0(NavigationField, 1);
    field->level = level;
    field->width = round_to_node(level->column_count * CELL_SIZE);
    field->height = round_to_node(level->row_count * CELL_SIZE);
    int node_count = field->width * field->height;
    field->clearance = g_new0(uint8_t, node_count);
    field->steps = g_new(int, node_count);
    field->queue = g_new(int, node_count);
    field->doors = g_new0(DoorState, level->doors.count + 1);
    return field;
}

void navigation_field_destroy(NavigationField *field) {
    g_free(field->clearance);
    g_free(field->steps);
    g_free(field->queue);
    g_free(field->doors);
    g_free(field);
}

void navigation_field_reset(NavigationField *field, const bool powered[LEVEL_MAX_GROUPS]) {
    for (int node = 0; node < field->width * field->height; node++)
        field->steps[node] = UNREACHED;
    field->queue_length = 0;
    for (int i = 0; i < field->level->doors.count; i++)
        field->doors[i].open_fraction = !door_is_locked(&field->level->doors.items[i], powered);
}

static bool is_walkable(NavigationField *field, int node) {
    const Level *level = field->level;
    uint8_t *clearance = &field->clearance[node];
    if (*clearance == CLEARANCE_UNKNOWN) {
        Vec3 position = get_node_position(field, node);
        *clearance = level_get_cell_at(level, position)->kind == CELL_DOOR ? CLEARANCE_DOORWAY
                     : collision_is_free(level, nullptr, PLAYER_COLLIDER, position)
                         ? CLEARANCE_FREE
                         : CLEARANCE_BLOCKED;
    }
    return *clearance == CLEARANCE_DOORWAY ? collision_is_free(level, field->doors, PLAYER_COLLIDER,
                                                               get_node_position(field, node))
                                           : *clearance == CLEARANCE_FREE;
}

static void visit_node(NavigationField *field, int node, int steps) {
    if (field->steps[node] == UNREACHED && is_walkable(field, node)) {
        field->steps[node] = steps;
        field->queue[field->queue_length++] = node;
    }
}

/* An inclusive rectangle of nodes. */
typedef struct {
    int left, top, right, bottom;
} NodeBounds;

static NodeBounds get_node_bounds(const NavigationField *field, Vec3 target, double distance) {
    return (NodeBounds){MAX(round_to_node(target.x - distance), 0),
                        MAX(round_to_node(target.y - distance), 0),
                        MIN(round_to_node(target.x + distance), field->width - 1),
                        MIN(round_to_node(target.y + distance), field->height - 1)};
}

static bool is_node_in_range(const NavigationField *field, int node, Vec3 target, double distance) {
    return is_in_interaction_range(field->level, field->doors, get_node_position(field, node),
                                   target, distance);
}

void navigation_field_add_source(NavigationField *field, Vec3 target, double distance) {
    NodeBounds bounds = get_node_bounds(field, target, distance);
    for (int y = bounds.top; y <= bounds.bottom; y++)
        for (int x = bounds.left; x <= bounds.right; x++)
            if (is_node_in_range(field, y * field->width + x, target, distance))
                visit_node(field, y * field->width + x, 0);
}

/* The map's border cells are walls, so every walkable node has all of its neighbors. */
void navigation_field_flood_fill(NavigationField *field) {
    for (int head = 0; head < field->queue_length; head++) {
        int node = field->queue[head], steps = field->steps[node] + 1;
        visit_node(field, node - 1, steps);
        visit_node(field, node + 1, steps);
        visit_node(field, node - field->width, steps);
        visit_node(field, node + field->width, steps);
    }
}

/* Returns the reached node with the fewest steps that is in range of `target`, or -1. */
static int find_best_node(const NavigationField *field, Vec3 target, double distance) {
    NodeBounds bounds = get_node_bounds(field, target, distance);
    int best = -1, min_steps = UNREACHED;
    for (int y = bounds.top; y <= bounds.bottom; y++)
        for (int x = bounds.left; x <= bounds.right; x++) {
            int node = y * field->width + x;
            if (field->steps[node] < min_steps && is_node_in_range(field, node, target, distance)) {
                best = node;
                min_steps = field->steps[node];
            }
        }
    return best;
}

bool navigation_field_is_reachable(const NavigationField *field, Vec3 target, double distance) {
    return find_best_node(field, target, distance) >= 0;
}

/* Returns whether any reachable device turned off a lock group. */
static bool use_devices(const NavigationField *field, bool *powered) {
    const Level *level = field->level;
    bool has_unlocked = false;
    for (int i = 0; i < level->devices.count; i++) {
        const Device *device = &level->devices.items[i];
        if (device_can_unlock(level, device, powered) &&
            navigation_field_is_reachable(field, device_get_use_position(device), USE_DISTANCE)) {
            powered[device->group] = false;
            has_unlocked = true;
        }
    }
    return has_unlocked;
}

void navigation_field_fill_from_start(NavigationField *field) {
    bool powered[LEVEL_MAX_GROUPS];
    memset(powered, true, sizeof powered);
    do {
        navigation_field_reset(field, powered);
        navigation_field_add_source(field, field->level->start.position, NAVIGATION_SPACING);
        navigation_field_flood_fill(field);
    } while (use_devices(field, powered));
}

Vec3 navigation_field_find_nearest(const NavigationField *field, Vec3 target) {
    Vec3 nearest = field->level->start.position;
    for (int i = 0; i < field->queue_length; i++) {
        Vec3 position = get_node_position(field, field->queue[i]);
        if (vec_distance_xy(position, target) < vec_distance_xy(nearest, target))
            nearest = position;
    }
    return vec_with_z(nearest, target.z);
}

static int find_lowest_neighbor(const NavigationField *field, int node) {
    int lowest = node;
    for (int dy = -field->width; dy <= field->width; dy += field->width)
        for (int dx = -1; dx <= 1; dx++)
            if (field->steps[node + dx + dy] < field->steps[lowest])
                lowest = node + dx + dy;
    return lowest;
}

bool navigation_field_find_route(const NavigationField *field, Vec3 from, NavigationRoute *route) {
    int node = find_best_node(field, from, MAX_NODE_DISTANCE), waypoint = node;
    if (node < 0)
        return false;
    from.z = EYE_HEIGHT;
    for (int step = 0; step < MAX_LOOKAHEAD_STEPS && field->steps[node] > 0; step++) {
        node = find_lowest_neighbor(field, node);
        if (collision_cast_ray(field->level, nullptr, RAY_WALK, from,
                               get_node_position(field, node)) >= 1)
            waypoint = node;
    }
    *route = (NavigationRoute){get_node_position(field, waypoint),
                               field->steps[waypoint] * NAVIGATION_SPACING};
    return true;
}
