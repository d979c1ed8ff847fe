/* Dead code elimination and loop-invariant hoisting: assigns each live node to the least frequent
 * stage that its rate allows. */
#include "shader/schedule.h"

#include <stdlib.h>

#include "simd/scalar_math.h"

/* With more tables, hoisting costs more in memory traffic than it saves in arithmetic. */
constexpr int MAX_TABLES = 1024;

/* Sets indices[id] from 1 up for live nodes and to 0 for dead ones. Returns the live count. */
static int number_live_nodes(const ng_graph *graph, int32_t root, int *indices) {
    indices[root] = 1;
    for (int32_t id = root; id > 0; id--) {
        const ng_node *node = &graph->nodes[id];
        if (graph->mode == NG_AS_WRITTEN && id >= graph->count_at_restart && node->op != OP_SPLIT &&
            node->op != OP_STORE)
            indices[id] = 1;
        for (int i = 0; indices[id] && i < NG_COUNT(node->in); i++)
            indices[node->in[i]] = 1;
    }
    indices[0] = 0;
    int count = 0;
    for (int32_t id = 1; id <= root; id++)
        indices[id] = indices[id] ? ++count : 0;
    return count;
}

static int get_band_stage(ng_schedule *schedule, int key) {
    int band = 0;
    while (band < schedule->band_count && schedule->band_keys[band] != key)
        band++;
    if (band == schedule->band_count && band < MAX_BANDS)
        schedule->band_keys[schedule->band_count++] = key;
    return BAND_STAGES + band;
}

static int select_stage(ng_schedule *schedule, const ng_node *node, const int *indices,
                        bool may_hoist) {
    if (!(node->rate & RATE_FLOAT))
        return FRAME_STAGE;
    if (!may_hoist)
        return PIXEL_STAGE;
    if (!(node->rate & RATE_X))
        return ROW_STAGE;
    if (!(node->rate & RATE_Y))
        return COLUMN_STAGE;
    return node->band == NO_BAND ? PIXEL_STAGE : get_band_stage(schedule, indices[node->band]);
}

/* Returns how many tables that adds: 0 or 1. */
static int mark_cross_stage(ng_schedule_entry *entry) {
    bool is_new = !entry->crosses_stages && entry->stage != FRAME_STAGE;
    entry->crosses_stages = true;
    return is_new;
}

/* Fills the entries, and returns the number of tables that they need. */
static int assign_stages(ng_schedule *schedule, const ng_graph *graph, int32_t root,
                         const int *indices, bool may_hoist) {
    schedule->band_count = 0;
    int table_count = 0;
    for (int32_t id = 1; id <= root; id++) {
        if (!indices[id])
            continue;
        const ng_node *node = &graph->nodes[id];
        ng_schedule_entry *entry = &schedule->entries[indices[id]];
        *entry = (ng_schedule_entry){node, node->op,
                                     .stage = select_stage(schedule, node, indices, may_hoist)};
        if (node->op == OP_CHANNEL) {
            schedule->entries[indices[node->in[0]]].channels[node->immediate] = indices[id];
            continue;
        }
        for (int i = 0; i < NG_COUNT(node->in) && node->in[i]; i++) {
            entry->in[i] = indices[node->in[i]];
            ng_schedule_entry *operand = &schedule->entries[entry->in[i]];
            operand->use_count++;
            table_count += operand->stage != entry->stage ? mark_cross_stage(operand) : 0;
        }
    }
    for (int band = 0; band < schedule->band_count; band++)
        table_count += mark_cross_stage(&schedule->entries[schedule->band_keys[band]]);
    return table_count;
}

bool ng_schedule_build(ng_schedule *schedule, const ng_graph *graph, int32_t root) {
    int *indices = calloc(root + 1, sizeof *indices);
    if (!indices)
        return false;
    *schedule = (ng_schedule){.count = number_live_nodes(graph, root, indices) + 1,
                              .is_optimized = graph->mode == NG_OPTIMISED};
    schedule->entries = calloc(schedule->count, sizeof *schedule->entries);
    if (schedule->entries &&
        assign_stages(schedule, graph, root, indices, schedule->is_optimized) > MAX_TABLES)
        assign_stages(schedule, graph, root, indices, false);
    free(indices);
    return schedule->entries != nullptr;
}
