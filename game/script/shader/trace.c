/* Records shader operations, and writes the live ones as Lua source. */
#include "script/shader/trace.h"

#include "effect_stack/lua_text.h"
#include "effect_stack/param_values.h"

struct ShaderTrace {
    GArray *operations; /* an ID is an index plus 1 */
    GStringChunk *names;
};

ShaderTrace *trace_create(void) {
    ShaderTrace *trace = g_new(ShaderTrace, 1);
    trace->operations = g_array_new(false, false, sizeof(TraceOperation));
    trace->names = g_string_chunk_new(256);
    return trace;
}

void trace_destroy(ShaderTrace *trace) {
    g_array_unref(trace->operations);
    g_string_chunk_free(trace->names);
    g_free(trace);
}

int trace_add(ShaderTrace *trace, TraceOperation operation) {
    if (trace->operations->len == TRACE_MAX_OPERATIONS)
        return 0;
    operation.name = g_string_chunk_insert_const(trace->names, operation.name);
    g_array_append_val(trace->operations, operation);
    return (int)trace->operations->len;
}

static const TraceOperation *get_operation(const ShaderTrace *trace, int id) {
    return &g_array_index(trace->operations, TraceOperation, id - 1);
}

static int compare_ids(const void *first, const void *second) {
    return *(const int *)first - *(const int *)second;
}

/* Dead code elimination: the IDs that the result depends on, ascending, which is topological order.
 */
static GArray *collect_live_ids(const ShaderTrace *trace, int result_id) {
    g_autoptr(GHashTable) visited = g_hash_table_new(nullptr, nullptr);
    GArray *ids = g_array_new(false, false, sizeof(int));
    g_array_append_val(ids, result_id);
    for (guint i = 0; i < ids->len; i++) {
        const TraceOperation *operation = get_operation(trace, g_array_index(ids, int, i));
        for (int k = 0; k < operation->operand_count; k++) {
            int id = operation->operands[k].id;
            if (id && g_hash_table_add(visited, (void *)get_operation(trace, id)))
                g_array_append_val(ids, id);
        }
    }
    g_array_sort(ids, compare_ids);
    return ids;
}

static void append_operand(GString *out, GArray *ids, TraceOperand operand) {
    guint index = 0;
    if (operand.id && g_array_binary_search(ids, &operand.id, compare_ids, &index)) {
        g_string_append_printf(out, "v[%u]", index + 1);
        return;
    }
    /* In Lua, -2 ^ x is -(2 ^ x). */
    bool is_negative = __builtin_signbit(operand.literal);
    g_string_append(out, is_negative ? "(" : "");
    lua_text_append_number(out, operand.literal);
    g_string_append(out, is_negative ? ")" : "");
}

static void append_call(GString *out, GArray *ids, const TraceOperation *call) {
    bool is_operator = !g_ascii_isalpha(call->name[0]);
    if (!is_operator)
        g_string_append_printf(out, "sl.%s(", call->name);
    for (int i = 0; i < call->operand_count; i++) {
        if (i > 0 && is_operator)
            g_string_append_printf(out, " %s ", call->name);
        else if (i > 0)
            g_string_append(out, ", ");
        append_operand(out, ids, call->operands[i]);
    }
    g_string_append(out, is_operator ? "" : ")");
}

static void append_operation(GString *out, GArray *ids, const TraceOperation *operation) {
    switch (operation->kind) {
    case TRACE_INPUT:
        g_string_append(out, operation->name);
        break;
    case TRACE_PARAM:
        g_string_append(out, "p[");
        lua_text_append_string(out, operation->name);
        g_string_append_c(out, ']');
        break;
    case TRACE_SWIZZLE:
        append_operand(out, ids, operation->operands[0]);
        g_string_append_printf(out, ".%s", operation->name);
        break;
    case TRACE_CALL:
        append_call(out, ids, operation);
    }
}

static void append_param(GString *out, const ng_param *param) {
    g_string_append(out, "    ");
    lua_text_append_key(out, param->name);
    g_string_append_printf(out, " = { type = \"%s\", default = ", ng_type_name(param->type));
    lua_text_append_value(out, param, ng_param_default(param));
    if (param_is_numeric(param)) {
        g_string_append(out, ", min = ");
        lua_text_append_number(out, param->min);
        g_string_append(out, ", max = ");
        lua_text_append_number(out, param->max);
    } else if (param->type == NG_CHOICE) {
        for (int i = 0; param->choices[i]; i++) {
            g_string_append(out, i ? ", " : ", choices = { ");
            lua_text_append_string(out, param->choices[i]);
        }
        g_string_append(out, " }");
    }
    g_string_append(out, ", help = ");
    lua_text_append_string(out, param->help);
    g_string_append(out, " },\n");
}

char *trace_format_definition(const ShaderTrace *trace, const ng_effect *effect, int result_id) {
    GString *out = g_string_new("{\n  help = ");
    lua_text_append_string(out, effect->help);
    g_string_append(out, ",\n  params = {\n");
    for (int i = 0; i < effect->param_count; i++)
        append_param(out, &effect->params[i]);
    g_string_append(out, "  },\n  shader = function(uv, p)\n    local v = {}\n");
    g_autoptr(GArray) ids = collect_live_ids(trace, result_id);
    for (guint i = 0; i < ids->len; i++) {
        g_string_append_printf(out, "    v[%u] = ", i + 1);
        append_operation(out, ids, get_operation(trace, g_array_index(ids, int, i)));
        g_string_append_c(out, '\n');
    }
    g_string_append_printf(out, "    return v[%u]\n  end,\n}", ids->len);
    return g_string_free(out, false);
}
