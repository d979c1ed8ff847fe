/* fx.define: runs a shader function once on symbols, and registers the recorded graph as an effect.
 */
#include "script/shader/define.h"

#include "effect_stack/pass_state.h"
#include "effect_stack/stack_components.h"
#include "script/fx/arguments.h"
#include "script/fx/context.h"
#include "script/sandbox/errors.h"
#include "script/shader/operators.h"
#include "script/shader/params.h"
#include "script/shader/sl.h"
#include "script/shader/symbol.h"

#include <stddef.h>
#include <string.h>

enum { NAME = 1, DEFINITION, SHADER, PARAMS };

constexpr int MAX_EFFECT_COUNT = 1024;
constexpr size_t MAX_DESCRIPTION_MEBIBYTES = 64;

/* The __index of a shader's `p`. Upvalue 2 is the recording_id that it is valid for. */
static int index_param(lua_State *lua) {
    const ShaderRecorder *recorder = get_shader_recorder(lua);
    const ng_effect *effect = recorder->effect;
    if (!effect || lua_tointeger(lua, lua_upvalueindex(2)) != recorder->recording_id)
        sandbox_raise_error(lua, "a shader's parameters can be read only while its function runs");
    Suggestion names = {.unknown_name = read_string(lua, 2, "a parameter's name")};
    int index = ng_effect_find_param(effect, names.unknown_name);
    for (int i = 0; index < 0 && i < effect->param_count; i++)
        suggestion_add_candidate(&names, effect->params[i].name);
    if (index < 0)
        sandbox_raise_unknown_name(lua, "parameter", &names);

    const ng_param *param = &effect->params[index];
    ng_error error;
    ng_expr value = ng_graph_param(recorder->graph, index, param->type, &error);
    if (param->type == NG_BOOLEAN) {
        symbol_push_condition(lua, value, &error, "boolean parameter");
    } else if (param->type == NG_CHOICE) {
        Symbol *symbol = symbol_push_condition(lua, value, &error, "choice parameter");
        symbol->choice = param;
        symbol->recording_id = recorder->recording_id;
    } else {
        symbol_push_result(lua, value, &error, names.unknown_name);
    }
    symbol_trace(lua, TRACE_PARAM, param->name, 0);
    return 1;
}

static void push_params(lua_State *lua) {
    lua_newtable(lua);
    lua_newtable(lua);
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_pushinteger(lua, get_shader_recorder(lua)->recording_id);
    lua_pushcclosure(lua, index_param, 2);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
}

[[noreturn]] static void raise_not_a_color(lua_State *lua, const Symbol *result) {
    const char *actual = result                  ? ng_expr_type(result->expr)
                         : lua_isnumber(lua, -1) ? "float"
                                                 : luaL_typename(lua, -1);
    const char *cause = lua_isnil(lua, -1) ? "it returned nothing"
                                           : lua_pushfstring(lua, "it returned a %s", actual);
    lua_Debug shader;
    lua_pushvalue(lua, SHADER);
    lua_getinfo(lua, ">S", &shader);
    if (shader.linedefined < 0)
        sandbox_raise_error(lua, "the shader must return a color (vec3 or vec4), but %s", cause);
    lua_pushfstring(lua, "%s:%d: the shader must return a color (vec3 or vec4), but %s",
                    sandbox_get_script_name(&shader), shader.linedefined, cause);
    lua_error(lua);
    unreachable();
}

static const Symbol *record_shader(lua_State *lua, const ng_effect *effect) {
    ShaderRecorder *recorder = get_shader_recorder(lua);
    ng_graph_restart(recorder->graph);
    recorder->recording_id++;
    symbols_reset_tracking(lua);
    lua_pushvalue(lua, SHADER);
    ng_error error;
    symbol_push(lua, ng_graph_call(recorder->graph, "uv", nullptr, 0, &error), &error);
    symbol_trace(lua, TRACE_INPUT, "uv", 0);
    push_params(lua);

    recorder->effect = effect;
    int status = lua_pcall(lua, 2, 1, 0);
    recorder->effect = nullptr;
    if (status != LUA_OK)
        lua_error(lua);
    const Symbol *color = symbol_use(lua, -1);
    symbols_check_branches(lua);
    if (!color || color->expr.kind != NG_EXPR_VECTOR || color->expr.size < 3)
        raise_not_a_color(lua, color);
    return color;
}

/* A scenario can hold a reference to fx.define across test.start. */
static void check_recorder(lua_State *lua) {
    if (get_shader_recorder(lua)->context_serial != fx_context_get(lua)->serial)
        sandbox_raise_error(lua, "this fx.define is from before the last test.start");
    if (get_shader_recorder(lua)->effect)
        sandbox_raise_error(lua, "fx.define cannot be called from inside a shader");
}

/* Effects are allocated outside Lua's memory limit. Each program has a size limit, so effect_count
 * bounds their total. */
static void check_effect_limits(lua_State *lua, const ng_effect *effect) {
    ShaderRecorder *recorder = get_shader_recorder(lua);
    if (recorder->effect_count == MAX_EFFECT_COUNT)
        sandbox_raise_error(lua, "fx.define is past the limit of %d effects", MAX_EFFECT_COUNT);
    size_t byte_count = recorder->effect_bytes;
    for (int i = 0; i < effect->param_count; i++) {
        const ng_param *param = &effect->params[i];
        byte_count += sizeof *param + strlen(param->help);
        for (int choice = 0; param->choices && param->choices[choice]; choice++)
            byte_count += MAX_NAME_BYTES;
    }
    if (byte_count > MAX_DESCRIPTION_MEBIBYTES << 20)
        sandbox_raise_error(
            lua, "the parameters and shaders of all effects are past the limit of %zu MiB",
            MAX_DESCRIPTION_MEBIBYTES);
    recorder->effect_count++;
    recorder->effect_bytes = byte_count;
}

/* Sets the name to register an embedded effect under, and returns whether an identical effect is
 * already registered. A hash suffix distinguishes different effects with the same name. */
static bool name_embedded_effect(const EffectRegistry *effects, const char *definition,
                                 ng_effect *effect, char name[MAX_NAME_BYTES + 1]) {
    const ng_effect *existing = ng_pipeline_find_effect(effects->pipeline, effect->name);
    const EffectSource *source = effect_registry_get_source(effects, existing);
    if (source && g_str_equal(source->definition, definition))
        return true;
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA1, definition, -1);
    g_snprintf(name, MAX_NAME_BYTES + 1, "%.64s@%.8s", effect->name, hash);
    effect->name = name;
    return ng_pipeline_find_effect(effects->pipeline, name);
}

/* Returns the name that the effect is registered under. */
static int define_effect(lua_State *lua, bool is_embedded) {
    static const char *const known[] = {"help", "params", "shader", nullptr};
    check_recorder(lua);
    ng_effect effect = {.name = read_name(lua, NAME, "an effect's name")};
    if (!lua_istable(lua, DEFINITION))
        raise_type_error(lua, DEFINITION, "an effect's definition",
                         "a table with a shader function");
    lua_settop(lua, DEFINITION);
    params_check_fields(lua, DEFINITION, "fx.define field", known);
    if (lua_getfield(lua, DEFINITION, "shader") != LUA_TFUNCTION)
        raise_type_error(lua, SHADER, "shader", "a function(uv, p) that returns a color");
    lua_getfield(lua, DEFINITION, "params");
    ng_asset *const *files = params_read(lua, PARAMS, &effect);
    effect.help = params_read_help(lua, DEFINITION, lua_gettop(lua));

    const Symbol *color = record_shader(lua, &effect);
    check_effect_limits(lua, &effect);
    EffectRegistry *effects = stack_get_effects(fx_context_get(lua)->stack);
    char *definition =
        trace_format_definition(get_shader_recorder(lua)->trace, &effect, color->trace_id);
    char name[MAX_NAME_BYTES + 1];
    if (is_embedded && name_embedded_effect(effects, definition, &effect, name)) {
        g_free(definition);
        lua_pushstring(lua, effect.name);
        return 1;
    }
    ng_error error;
    const ng_effect *defined = ng_graph_define(get_shader_recorder(lua)->graph, color->expr,
                                               &effect, effects->pipeline, &error);
    if (!defined) {
        g_free(definition);
        sandbox_raise_error(lua, "%s", error.message);
    }
    get_shader_recorder(lua)->effect_bytes += strlen(definition);
    effect_registry_set_source(effects, defined,
                               (EffectSource){g_strdup(lua_tostring(lua, NAME)), definition});
    for (int i = 0; i < defined->param_count; i++)
        if (files[i])
            g_hash_table_insert(effects->default_files, (void *)&defined->params[i], files[i]);
    lua_pushstring(lua, defined->name);
    return 1;
}

static int fx_define(lua_State *lua) {
    define_effect(lua, false);
    fx_context_get(lua)->define_count++;
    return 0;
}

static int fx_embed_effect(lua_State *lua) {
    return define_effect(lua, true);
}

static int destroy_recorder(lua_State *lua) {
    ShaderRecorder *recorder = lua_touserdata(lua, 1);
    ng_graph_destroy(recorder->graph);
    g_clear_pointer(&recorder->trace, trace_destroy);
    return 0;
}

static int open_with_recorder(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"define", fx_define}, {"embed_effect", fx_embed_effect}, {}};
    operators_open(lua);
    sl_open(lua);
    lua_getglobal(lua, "fx");
    lua_pushvalue(lua, lua_upvalueindex(1));
    luaL_setfuncs(lua, functions, 1);
    return 0;
}

static void push_new_recorder(lua_State *lua) {
    ShaderRecorder *recorder = lua_newuserdatauv(lua, sizeof *recorder, RECORDER_USER_VALUE_COUNT);
    *recorder = (ShaderRecorder){.context_serial = fx_context_get(lua)->serial};
    lua_newtable(lua);
    lua_pushcfunction(lua, destroy_recorder);
    lua_setfield(lua, -2, "__gc");
    lua_setmetatable(lua, -2);
    recorder->trace = trace_create();
    ng_error error;
    recorder->graph = ng_graph_create(NG_OPTIMISED, &error);
    if (!recorder->graph)
        sandbox_raise_error(lua, "%s", error.message);
}

void define_open(lua_State *lua) {
    push_new_recorder(lua);
    lua_pushcclosure(lua, open_with_recorder, 1);
    lua_call(lua, 0, 0);
}
