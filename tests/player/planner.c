/* Best-first search over world snapshots, keyed by path progress and time. */
#include "player/planner.h"

#include "base/error.h"

#include <string.h>

constexpr int MAX_NODE_COUNT = 60000;
constexpr int POINTS_PER_BUCKET = 3;

typedef struct SearchNode {
    const struct SearchNode *parent;
    Tactic tactic; /* applied to `parent` */
    int depth, serial;
    double cost, priority;
    BotController bot;
    World world;
    char arrays[]; /* copies of the world's heap arrays */
} SearchNode;

typedef struct {
    World *world;
    GPtrArray *nodes;
    GSequence *open; /* sorted by descending priority */
    GHashTable *visited;
    int max_point_index;
} Search;

/* Copies the world's arrays to or from a buffer, and returns their size. */
static size_t copy_arrays(World *world, char *to, const char *from) {
    const Level *level = world->level;
    const struct {
        void *data;
        size_t bytes;
    } arrays[] = {{world->drones, level->patrols.count * sizeof(Drone)},
                  {world->doors, level->doors.count * sizeof(DoorState)},
                  {world->lamp_broken, level->lamps.count},
                  {world->pickup_taken, level->pickups.count},
                  {world->device_used, level->devices.count},
                  {world->prompt_done, level->prompts.count}};
    size_t offset = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++) {
        if (to && arrays[i].data)
            memcpy(to + offset, arrays[i].data, arrays[i].bytes);
        if (from && arrays[i].data)
            memcpy(arrays[i].data, from + offset, arrays[i].bytes);
        offset += arrays[i].bytes;
    }
    return offset;
}

static void restore_world(World *world, const SearchNode *node) {
    *world = node->world;
    copy_arrays(world, nullptr, node->arrays);
}

static int compare_priority(const void *first, const void *second, void *) {
    const SearchNode *a = first, *b = second;
    return a->priority != b->priority ? (a->priority > b->priority ? -1 : 1)
                                      : a->serial - b->serial;
}

static double get_max_suspicion(const World *world) {
    double max_suspicion = 0;
    for (int i = 0; i < world->level->patrols.count; i++)
        max_suspicion = fmax(max_suspicion, world->drones[i].suspicion);
    return max_suspicion;
}

/* Adds a snapshot of the world, unless a node with the same quantized state exists. */
static void add_node(Search *search, SearchNode header) {
    World *world = search->world;
    double suspicion = get_max_suspicion(world);
    guint state_key = (guint)header.depth << 20 |
                      (guint)(header.bot.point_index / POINTS_PER_BUCKET) << 8 |
                      (guint)(world->player.darts & 15) << 4 | (guint)(suspicion * 3.99) << 1 |
                      (world->player.crouch > 0);
    if (!g_hash_table_add(search->visited, GUINT_TO_POINTER(state_key)))
        return;
    SearchNode *node = g_malloc(sizeof(SearchNode) + copy_arrays(world, nullptr, nullptr));
    *node = header;
    node->serial = (int)search->nodes->len;
    node->priority = header.bot.point_index - header.cost - 25 * suspicion;
    node->world = *world;
    copy_arrays(world, node->arrays, nullptr);
    g_ptr_array_add(search->nodes, node);
    g_sequence_insert_sorted(search->open, node, compare_priority, nullptr);
    search->max_point_index = MAX(search->max_point_index, header.bot.point_index);
}

static bool is_finished(const World *world, const BotController *bot) {
    return world->outcome == OUTCOME_WON || bot_has_arrived(bot);
}

static void try_tactic(Search *search, const SearchNode *from, Tactic tactic) {
    /* In path points. Walking passes about four per TACTIC_TICKS. */
    static const double costs[] = {[TACTIC_WALK] = 1,
                                   [TACTIC_WAIT] = 1,
                                   [TACTIC_SNEAK] = 1,
                                   [TACTIC_DART] = 12,
                                   [TACTIC_SPRINT] = 6};
    World *world = search->world;
    restore_world(world, from);
    if (tactic == TACTIC_DART && (world->player.terminal >= 0 || !bot_find_target(world)))
        return;
    BotController bot = from->bot;
    for (int tick = 0; tick < TACTIC_TICKS && !is_finished(world, &bot); tick++) {
        Actions actions = bot_get_actions(&bot, world, tactic);
        world_tick(world, &actions);
        if (world->times_spotted > 0 || world->player.health < 1)
            return;
    }
    add_node(search, (SearchNode){.parent = from,
                                  .tactic = tactic,
                                  .depth = from->depth + 1,
                                  .cost = from->cost + costs[tactic],
                                  .bot = bot});
}

static const SearchNode *find_goal_node(Search *search, Tactic last_tactic) {
    while (!g_sequence_is_empty(search->open) && search->nodes->len < MAX_NODE_COUNT) {
        GSequenceIter *first = g_sequence_get_begin_iter(search->open);
        const SearchNode *node = g_sequence_get(first);
        g_sequence_remove(first);
        if (is_finished(&node->world, &node->bot))
            return node;
        for (Tactic tactic = TACTIC_WALK; tactic <= last_tactic; tactic++)
            try_tactic(search, node, tactic);
    }
    return nullptr;
}

bool plan_undetected_run(Plan *plan, World *world, const BotPath *path, Tactic last_tactic,
                         GError **error) {
    g_autoptr(GPtrArray) nodes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GSequence) open = g_sequence_new(nullptr);
    g_autoptr(GHashTable) visited = g_hash_table_new(nullptr, nullptr);
    Search search = {world, nodes, open, visited, 0};
    add_node(&search, (SearchNode){.bot = {.path = path}});
    const SearchNode *goal = find_goal_node(&search, last_tactic);
    restore_world(world, nodes->pdata[0]);
    if (!goal) {
        Vec3 position = path->items[MIN(search.max_point_index, path->count - 1)].position;
        return error_set(error, "%s: no undetected plan passes column %d, row %d",
                         world->level->name, cell_from_coordinate(position.x) + 1,
                         cell_from_coordinate(position.y) + 1);
    }
    *plan = (Plan){g_new(Tactic, goal->depth), goal->depth};
    for (const SearchNode *node = goal; node->parent; node = node->parent)
        plan->items[node->depth - 1] = node->tactic;
    return true;
}
