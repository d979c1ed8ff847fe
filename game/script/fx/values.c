/* Reads parameter values from Lua, and pushes them to it. */
#include "script/fx/values.h"

#include "effect_stack/asset_cache.h"
#include "effect_stack/pass_state.h"
#include "effect_stack/stack_components.h"
#include "script/fx/arguments.h"
#include "script/fx/context.h"
#include "script/sandbox/file_access.h"
#include "script/sandbox/limits.h"

#include <string.h>

constexpr guint MAX_ASSET_PATH_COUNT = 16384;

double value_read_exposure(lua_State *lua, int index, ValueRange range) {
    static const ng_param exposure = {.name = "exposure", .max = STACK_MAX_EXPOSURE};
    return value_read(lua, index, "game", &exposure, range).v[0];
}

static ng_value read_components(lua_State *lua, int index, const char *what, ng_type type) {
    const char *expected =
        type == NG_COLOR ? "a color, {r, g, b} or \"#rrggbb\"" : "a pair, {x, y}";
    int count = ng_type_components(type);
    if (!lua_istable(lua, index))
        raise_type_error(lua, index, what, expected);
    ng_value value = {};
    for (int i = 0; i <= count; i++) {
        if (lua_rawgeti(lua, index, i + 1) != (i < count ? LUA_TNUMBER : LUA_TNIL))
            sandbox_raise_error(lua, "%s must be %s: a list of %d numbers", what, expected, count);
        if (i < count)
            value.v[i] = read_number(lua, -1, what);
        lua_pop(lua, 1);
    }
    return value;
}

static ng_value read_color(lua_State *lua, int index, const char *what) {
    const char *text = lua_type(lua, index) == LUA_TSTRING ? lua_tostring(lua, index) : "";
    size_t digit_count = strlen("rrggbb");
    if (text[0] != '#' || lua_rawlen(lua, index) != 1 + digit_count ||
        strspn(text + 1, "0123456789abcdefABCDEF") != digit_count)
        return read_components(lua, index, what, NG_COLOR);
    guint64 rgb = g_ascii_strtoull(text + 1, nullptr, 16);
    return (ng_value){.v = {(rgb >> 16) / 255.0, (rgb >> 8 & 255) / 255.0, (rgb & 255) / 255.0}};
}

static ng_value read_choice(lua_State *lua, const char *name, const char *what,
                            const ng_param *param) {
    return value_from_number(check_option(lua, name, what, param->choices));
}

static ng_value read_file(lua_State *lua, const char *name, const char *what,
                          const ng_param *param) {
    bool has_choices = param->choices && param->choices[0];
    if (has_choices && (!strpbrk(name, "./") || ng_param_find_choice(param, name) >= 0))
        return read_choice(lua, name, what, param);
    if (!name[0])
        return value_from_number(0);
    const FxContext *context = fx_context_get(lua);
    const char *path =
        asset_path_is_embedded(name) ? lua_pushstring(lua, name) : sandbox_push_path(lua, name);
    GError *error = nullptr;
    if (asset_cache_count_entries(stack_get_assets(context->stack)) >= MAX_ASSET_PATH_COUNT)
        sandbox_raise_error(lua, "the scripts have reached the limit of %u texture and LUT paths",
                            MAX_ASSET_PATH_COUNT);
    sandbox_begin_decoding(sandbox_from_lua(lua));
    ng_asset *asset = stack_load_file(context->stack, param, path, &error);
    sandbox_end_decoding(sandbox_from_lua(lua), asset ? ng_asset_bytes(asset) : 0);
    if (!asset)
        sandbox_raise_gerror(lua, error);
    if (context->host.on_asset_loaded)
        context->host.on_asset_loaded(context->host.data, asset);
    lua_pop(lua, 1);
    return (ng_value){.asset = asset};
}

static ng_value read_by_type(lua_State *lua, int index, const char *what, const ng_param *param) {
    switch (param->type) {
    case NG_BOOLEAN:
        if (!lua_isboolean(lua, index))
            raise_type_error(lua, index, what, "a boolean, true or false");
        return value_from_number(lua_toboolean(lua, index));
    case NG_COLOR:
        return read_color(lua, index, what);
    case NG_VEC2:
        return read_components(lua, index, what, NG_VEC2);
    case NG_CHOICE:
        return read_choice(lua, read_string(lua, index, what), what, param);
    case NG_FILE:
        return read_file(lua, read_string(lua, index, what), what, param);
    default:
        return value_from_number(read_number(lua, index, what));
    }
}

ng_value value_read(lua_State *lua, int index, const char *owner, const ng_param *param,
                    ValueRange range) {
    char what[2 * MAX_NAME_BYTES];
    g_snprintf(what, sizeof what, "%s.%s", owner, param->name);
    ng_value value = read_by_type(lua, lua_absindex(lua, index), what, param);
    if (range == VALUE_CLAMP)
        value = ng_param_clamp(param, value);
    ng_error cause;
    if (!ng_param_check(param, &value, &cause))
        sandbox_raise_error(lua, "%s.%s", owner, cause.message);
    return value;
}

void value_push(lua_State *lua, const ng_param *param, ng_value value) {
    int component_count = ng_type_components(param->type);
    if (value.asset) {
        lua_pushstring(
            lua, asset_cache_get_path(stack_get_assets(fx_context_get(lua)->stack), value.asset));
    } else if (param->type == NG_BOOLEAN) {
        lua_pushboolean(lua, value.v[0] != 0);
    } else if (!param_is_numeric(param)) {
        lua_pushstring(lua, param_get_choice_name(param, value));
    } else if (component_count == 1) {
        lua_pushnumber(lua, value.v[0]);
        int is_integer = false;
        lua_Integer integer = lua_tointegerx(lua, -1, &is_integer);
        if (param->type == NG_INTEGER && is_integer) {
            lua_pop(lua, 1);
            lua_pushinteger(lua, integer);
        }
    } else {
        lua_createtable(lua, component_count, 0);
        for (int i = 0; i < component_count; i++) {
            lua_pushnumber(lua, value.v[i]);
            lua_rawseti(lua, -2, i + 1);
        }
    }
}
