/* A trace of the operations in Lua shaders, from which an effect can be written as straight-line
 * Lua that does not depend on the script that defined it. */
#pragma once

#include "nightglass.h"

#include <glib.h>

constexpr int TRACE_MAX_OPERANDS = 4;
/* Equals the graph's node limit. The trace is allocated outside Lua's memory limit. */
constexpr guint TRACE_MAX_OPERATIONS = 1 << 21;

typedef struct ShaderTrace ShaderTrace;

typedef enum {
    TRACE_INPUT,   /* `name` is its Lua expression, such as "uv" */
    TRACE_PARAM,   /* `name` is the parameter's */
    TRACE_SWIZZLE, /* `name` is the letters */
    TRACE_CALL,    /* `name` is an operator or a function of sl */
} TraceKind;

/* The result of the operation `id`, or `literal` if `id` is 0. */
typedef struct {
    int id;
    double literal;
} TraceOperand;

typedef struct {
    TraceKind kind;
    int operand_count;
    const char *name;
    TraceOperand operands[TRACE_MAX_OPERANDS];
} TraceOperation;

ShaderTrace *trace_create(void);
void trace_destroy(ShaderTrace *trace);
/* Returns the operation's ID, or 0 once the trace is full. */
int trace_add(ShaderTrace *trace, TraceOperation operation);
/* Returns the source of an fx.define table for `effect`, whose color is operation result_id. */
char *trace_format_definition(const ShaderTrace *trace, const ng_effect *effect, int result_id);
