/* The shader compiler's driver: runs the passes in order, and validates parameters and limits. */
#include <stdlib.h>

#include "core/error.h"
#include "shader/schedule.h"

static bool check_param(const ng_graph *graph, const ng_node *node, const ng_effect *effect,
                        ng_error *error) {
    int index = node->immediate / 3;
    if (node->number != graph->restart_count)
        return ng_set_error(error, "the shader uses a parameter of another effect");
    if (index >= effect->param_count ||
        (effect->params[index].type == NG_FILE) != (node->op == OP_FILE))
        return ng_set_error(error, "the effect has no parameter %d of the type that is used",
                            index);
    return true;
}

/* Expressions from before the last ng_graph_restart also count toward NG_MAX_OPERATIONS. */
static bool check_schedule(const ng_schedule *schedule, const ng_graph *graph,
                           const ng_effect *effect, ng_error *error) {
    int operation_count = 0;
    uint32_t last_call = 0;
    for (int i = 1; i < schedule->count - 1; i++) {
        const ng_node *node = schedule->entries[i].node;
        if ((node->op == OP_PARAM || node->op == OP_FILE) &&
            !check_param(graph, node, effect, error))
            return false;
        if (node->in[0] && node->call_index != last_call) {
            last_call = node->call_index;
            operation_count++;
        }
    }
    return operation_count <= NG_MAX_OPERATIONS || ng_set_operation_limit_error(error);
}

bool ng_program_compile(ng_program *program, ng_graph *graph, const ng_expr *color,
                        const ng_effect *effect, ng_error *error) {
    *program = (ng_program){};
    const ng_term *rgb = color->parts;
    int32_t root = ng_emit(graph, OP_STORE, 0, rgb[0], rgb[1], rgb[2]).node;
    if (!ng_graph_check_capacity(graph, error))
        return false;
    ng_schedule schedule;
    if (!ng_schedule_build(&schedule, graph, root))
        return ng_set_error(error, "out of memory");
    if (schedule.is_optimized)
        ng_fuse_instructions(&schedule);
    graph->is_full |= graph->count + graph->instruction_count + schedule.count > MAX_NODES;
    bool ok = ng_graph_check_capacity(graph, error) &&
              check_schedule(&schedule, graph, effect, error) &&
              (ng_allocate_registers(&schedule, program) || ng_set_error(error, "out of memory"));
    graph->instruction_count += ok ? schedule.count : 0;
    free(schedule.entries);
    return ok;
}

void ng_program_destroy(ng_program *program) {
    free(program->instructions);
    free(program->constants);
}
