/* Validates parameter descriptions, and converts them to ng_param. */
#include "script/shader/params.h"

#include "nightglass_shader.h"
#include "script/fx/arguments.h"
#include "script/fx/values.h"
#include "script/sandbox/errors.h"
#include "script/sandbox/iteration_order.h"

#include <math.h>
#include <string.h>

/* The magnitude of the default `min` and `max` of a number. */
constexpr double DEFAULT_BOUND = 1e6;
constexpr int MAX_PARAMS = 256;
constexpr int MAX_CHOICES = 256;
constexpr int MAX_HELP_BYTES = 1000;

/* The parameters point into Lua's memory, which anchor_table keeps alive. */
typedef struct {
    lua_State *lua;
    const char *owner;
    int anchor_table;
} ParamReader;

/* Pops a value into anchor_table, so that it is not collected. */
static void anchor_value(lua_State *lua, int anchor_table) {
    lua_rawseti(lua, anchor_table, (lua_Integer)lua_rawlen(lua, anchor_table) + 1);
}

static void *allocate_anchored(const ParamReader *reader, size_t byte_count) {
    void *memory = memset(lua_newuserdatauv(reader->lua, byte_count, 0), 0, byte_count);
    anchor_value(reader->lua, reader->anchor_table);
    return memory;
}

static bool push_field(lua_State *lua, int table, const char *name) {
    if (lua_getfield(lua, table, name) != LUA_TNIL)
        return true;
    lua_pop(lua, 1);
    return false;
}

void params_check_fields(lua_State *lua, int table, const char *kind, const char *const *known) {
    for (TableIterator fields = table_iterator_begin(lua, table, 0);
         table_iterator_next(lua, &fields);)
        check_option(lua, read_string(lua, -2, "a field's name"), kind, known);
}

const char *params_read_help(lua_State *lua, int table, int anchor_table) {
    if (!push_field(lua, table, "help"))
        return "";
    const char *help = read_string(lua, -1, "help");
    if (strlen(help) > MAX_HELP_BYTES)
        sandbox_raise_error(lua, "help is past the limit of %d bytes", MAX_HELP_BYTES);
    anchor_value(lua, anchor_table);
    return help;
}

static ng_type read_type(lua_State *lua, int table) {
    if (!push_field(lua, table, "type"))
        return NG_NUMBER;
    Suggestion names = {.unknown_name = read_string(lua, -1, "a parameter's type")};
    for (ng_type type = NG_NUMBER; type <= NG_FILE; type++) {
        if (strcmp(names.unknown_name, ng_type_name(type)) == 0)
            return type;
        suggestion_add_candidate(&names, ng_type_name(type));
    }
    sandbox_raise_unknown_name(lua, "parameter type", &names);
}

static void read_choices(const ParamReader *reader, int table, ng_param *param) {
    lua_State *lua = reader->lua;
    bool has_list = push_field(lua, table, "choices") && lua_istable(lua, -1);
    lua_Unsigned count = has_list ? lua_rawlen(lua, -1) : 0;
    if (count < 1 || count > MAX_CHOICES)
        sandbox_raise_error(lua, "%s.%s needs choices: a list of 1 to %d names", reader->owner,
                            param->name, MAX_CHOICES);
    const char **choices = allocate_anchored(reader, (count + 1) * sizeof *choices);
    param->choices = choices;
    for (int i = 0; i < (int)count; i++) {
        lua_rawgeti(lua, -1, i + 1);
        const char *name = read_name(lua, -1, "a choice");
        if (ng_param_find_choice(param, name) >= 0)
            sandbox_raise_error(lua, "%s.%s has the choice '%s' twice", reader->owner, param->name,
                                name);
        choices[i] = name;
        anchor_value(lua, reader->anchor_table);
    }
}

static double read_bound(const ParamReader *reader, int table, const ng_param *param,
                         const char *name, double default_value) {
    if (!push_field(reader->lua, table, name))
        return default_value;
    double bound = read_number(reader->lua, -1, name);
    if (isinf(bound) || (param->type == NG_INTEGER && bound != floor(bound)))
        sandbox_raise_error(reader->lua, "%s.%s: %s must be a %s number, not %g", reader->owner,
                            param->name, name, isinf(bound) ? "finite" : "whole", bound);
    return bound;
}

static void read_range(const ParamReader *reader, int table, ng_param *param) {
    bool is_color = param->type == NG_COLOR;
    param->min = read_bound(reader, table, param, "min", is_color ? 0 : -DEFAULT_BOUND);
    param->max = read_bound(reader, table, param, "max", is_color ? 1 : DEFAULT_BOUND);
    if (param->min > param->max)
        sandbox_raise_error(reader->lua, "%s.%s: min (%g) is above max (%g)", reader->owner,
                            param->name, param->min, param->max);
}

/* Returns the default file, if there is one. */
static ng_asset *read_param(const ParamReader *reader, int table, ng_param *param) {
    static const char *const known[] = {"type",    "default", "min",  "max",
                                        "choices", "help",    nullptr};
    lua_State *lua = reader->lua;
    if (!lua_istable(lua, table))
        raise_type_error(lua, table, param->name,
                         "a table such as { default = 0.5, min = 0, max = 1 }");
    params_check_fields(lua, table, "parameter field", known);
    param->type = read_type(lua, table);
    param->help = params_read_help(lua, table, reader->anchor_table);
    if (param->type == NG_CHOICE)
        read_choices(reader, table, param);
    else if (push_field(lua, table, "choices"))
        sandbox_raise_error(lua, "%s.%s has choices, so it needs type = \"choice\"", reader->owner,
                            param->name);
    else if (param->type == NG_FILE)
        param->choices = ng_graph_textures;
    else if (param->type == NG_BOOLEAN)
        param->max = 1;
    else
        read_range(reader, table, param);

    double default_component = param->type == NG_COLOR;
    ng_value initial =
        push_field(lua, table, "default")
            ? value_read(lua, -1, reader->owner, param, VALUE_REJECT_OUT_OF_RANGE)
            : ng_param_clamp(param, (ng_value){.v = {default_component, default_component,
                                                     default_component}});
    memcpy(param->initial, initial.v, sizeof param->initial);
    return initial.asset;
}

static const char *read_param_name(const ParamReader *reader, int index) {
    static const char *const reserved[] = {"name", "enabled", "mix", nullptr};
    lua_State *lua = reader->lua;
    const char *name = read_name(lua, index, "a parameter's name");
    if (g_strv_contains(reserved, name))
        sandbox_raise_error(lua, "a parameter cannot be called '%s': every pass has that already",
                            name);
    lua_pushvalue(lua, index);
    anchor_value(lua, reader->anchor_table);
    return name;
}

/* Parameters are sorted by name, since a table has no order, except that `amount` comes first. */
ng_asset *const *params_read(lua_State *lua, int index, ng_effect *effect) {
    lua_newtable(lua);
    const ParamReader reader = {lua, effect->name, lua_gettop(lua)};
    if (lua_isnil(lua, index))
        return nullptr;
    if (!lua_istable(lua, index))
        raise_type_error(lua, index, "params", "a table");
    TableIterator fields = table_iterator_begin(lua, index, 0);
    if (fields.count > MAX_PARAMS)
        sandbox_raise_error(lua, "%s is past the limit of %d parameters", effect->name, MAX_PARAMS);
    ng_param *params = allocate_anchored(&reader, fields.count * sizeof *params);
    ng_asset **files = allocate_anchored(&reader, fields.count * sizeof(ng_asset *));
    int count = 0;
    for (; table_iterator_next(lua, &fields); count++) {
        ng_param param = {.name = read_param_name(&reader, -2)};
        ng_asset *file = read_param(&reader, lua_gettop(lua), &param);
        int insert_index = count;
        for (; insert_index > 0 && strcmp(param.name, "amount") == 0; insert_index--) {
            params[insert_index] = params[insert_index - 1];
            files[insert_index] = files[insert_index - 1];
        }
        params[insert_index] = param;
        files[insert_index] = file;
    }
    effect->params = params;
    effect->param_count = count;
    return files;
}
