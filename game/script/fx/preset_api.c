/* fx.preset, fx.use and the other preset functions. */
#include "script/fx/preset_api.h"

#include "effect_stack/pass_list.h"
#include "effect_stack/preset_registry.h"
#include "effect_stack/stack_components.h"
#include "effect_stack/stack_presets.h"
#include "script/fx/arguments.h"
#include "script/fx/context.h"
#include "script/fx/handles.h"
#include "script/fx/pass_api.h"
#include "script/sandbox/errors.h"
#include "script/sandbox/iteration_order.h"

constexpr double CYCLE_FADE_SECONDS = 0.3;

static void read_version(lua_State *lua, int table) {
    lua_pushliteral(lua, "version");
    if (lua_rawget(lua, table) != LUA_TNIL && read_number(lua, -1, "version") > PRESET_VERSION)
        sandbox_raise_error(
            lua, "this preset has version %g, from a later release; this one reads up to %d",
            lua_tonumber(lua, -1), PRESET_VERSION);
    lua_pop(lua, 1);
}

static void read_excluded_names(lua_State *lua, Preset *preset) {
    if (!lua_istable(lua, -1) || lua_rawlen(lua, -1) > NG_MAX_PASSES)
        sandbox_raise_error(lua, "without must be a list of up to %d names of passes",
                            NG_MAX_PASSES);
    for (TableIterator names = table_iterator_begin(lua, -1, 0); table_iterator_next(lua, &names);)
        g_ptr_array_add(preset->excluded_names,
                        g_strdup(read_name(lua, -1, "a name in `without`")));
}

static void read_pass_entry(lua_State *lua, const Preset *preset, GPtrArray *passes) {
    if (passes->len == STACK_MAX_PASSES)
        sandbox_raise_error(lua, "preset '%s' is past the limit of %d passes", preset->name,
                            STACK_MAX_PASSES);
    g_ptr_array_add(passes, pass_ref(pass_push_from_entry(lua, -1)));
}

static void read_inherited_scripts(lua_State *lua, Preset *preset) {
    if (!lua_istable(lua, -1))
        raise_type_error(lua, -1, "inherited.scripts", "a list of script IDs");
    for (TableIterator ids = table_iterator_begin(lua, -1, 0); table_iterator_next(lua, &ids);) {
        if (preset->inherited_scripts->len == STACK_MAX_PASSES)
            sandbox_raise_error(lua, "inherited.scripts is past the limit of %d IDs",
                                STACK_MAX_PASSES);
        g_ptr_array_add(preset->inherited_scripts, g_strdup(read_name(lua, -1, "a script ID")));
    }
}

static void read_inherited(lua_State *lua, Preset *preset) {
    if (!lua_istable(lua, -1))
        raise_type_error(lua, -1, "inherited", "a list of passes");
    for (TableIterator fields = table_iterator_begin(lua, -1, 0);
         table_iterator_next(lua, &fields);) {
        if (is_string_equal(lua, -2, "scripts"))
            read_inherited_scripts(lua, preset);
        else if (is_string_equal(lua, -2, "image"))
            preset->was_saved_over_image = lua_toboolean(lua, -1);
        else
            read_pass_entry(lua, preset, preset->inherited_passes);
    }
}

/* Reads the field whose key and value are on top of the stack. */
static void read_option(lua_State *lua, Preset *preset) {
    static const char *const options[] = {"exposure", "help",    "inherited", "ordered",
                                          "without",  "version", nullptr};
    if (is_string_equal(lua, -2, "exposure")) {
        preset->exposure = value_read_exposure(lua, -1, VALUE_REJECT_OUT_OF_RANGE);
        preset->has_exposure = true;
    } else if (is_string_equal(lua, -2, "help")) {
        preset->help = g_strdup_printf("%.1000s", read_string(lua, -1, "a preset's help"));
    } else if (is_string_equal(lua, -2, "ordered")) {
        if (!lua_isboolean(lua, -1))
            raise_type_error(lua, -1, "ordered", "true or false");
        preset->is_ordered = lua_toboolean(lua, -1);
    } else if (is_string_equal(lua, -2, "without")) {
        read_excluded_names(lua, preset);
    } else if (is_string_equal(lua, -2, "inherited")) {
        read_inherited(lua, preset);
    } else {
        check_option(lua, read_string(lua, -2, "a preset's key"), "preset field", options);
    }
}

static int fx_preset(lua_State *lua) {
    Stack *stack = fx_context_get(lua)->stack;
    const char *name = read_name(lua, 1, "a preset's name");
    if (!lua_istable(lua, 2))
        raise_type_error(lua, 2, "a preset", "a list of passes such as { { \"sepia\" } }");
    read_version(lua, 2);
    Preset *preset = preset_registry_create_draft(stack_get_presets(stack), name);
    for (TableIterator fields = table_iterator_begin(lua, 2, 0);
         table_iterator_next(lua, &fields);) {
        if (lua_type(lua, -2) != LUA_TNUMBER)
            read_option(lua, preset);
        else
            read_pass_entry(lua, preset, preset->passes);
    }
    GError *error = nullptr;
    if (!stack_commit_preset_draft(stack, &error))
        sandbox_raise_gerror(lua, error);
    return 0;
}

static void load_preset(lua_State *lua, const char *name, bool replaces_existing) {
    const FxHost *host = &fx_context_get(lua)->host;
    GError *error = nullptr;
    if (host->load_preset && !host->load_preset(host->data, name, replaces_existing, &error))
        sandbox_raise_gerror(lua, error);
}

static void use_preset(lua_State *lua, const char *name, double seconds) {
    GError *error = nullptr;
    if (!stack_use_preset(fx_context_get(lua)->stack, name, seconds, &error))
        sandbox_raise_gerror(lua, error);
}

static int fx_use(lua_State *lua) {
    const char *name = lua_isnoneornil(lua, 1) ? nullptr : read_string(lua, 1, "the preset's name");
    if (name)
        load_preset(lua, name, true);
    use_preset(lua, name, read_seconds(lua, 2, 0));
    return 0;
}

static int fx_current_preset(lua_State *lua) {
    lua_pushstring(lua, stack_get_current_preset(fx_context_get(lua)->stack));
    return 1;
}

static int cycle_preset(lua_State *lua, int offset) {
    const FxContext *context = fx_context_get(lua);
    const char *name = stack_get_adjacent_preset(context->stack, offset);
    use_preset(lua, name, read_seconds(lua, 1, CYCLE_FADE_SECONDS));
    if (context->host.on_preset_cycled)
        context->host.on_preset_cycled(context->host.data, name);
    return fx_current_preset(lua);
}

static int fx_next_preset(lua_State *lua) {
    return cycle_preset(lua, 1);
}

static int fx_previous_preset(lua_State *lua) {
    return cycle_preset(lua, -1);
}

static int fx_presets(lua_State *lua) {
    const Stack *stack = fx_context_get(lua)->stack;
    lua_newtable(lua);
    for (int i = 0; i < stack_count_presets(stack); i++) {
        lua_pushstring(lua, stack_get_preset_name(stack, i));
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

static int fx_preset_slot(lua_State *lua) {
    pass_list_mark_slot(stack_get_pass_list(fx_context_get(lua)->stack));
    return 0;
}

static int fx_add_preset(lua_State *lua) {
    enum { NAME = 1, FIELDS, RESULT };
    Stack *stack = fx_context_get(lua)->stack;
    GError *error = nullptr;
    const char *name = read_string(lua, NAME, "the preset's name");
    load_preset(lua, name, false);
    const Preset *preset = preset_registry_find(stack_get_presets(stack), name, &error);
    if (!preset)
        sandbox_raise_gerror(lua, error);
    preset_registry_mark_used(stack_get_presets(stack), preset);
    lua_settop(lua, FIELDS);
    lua_newtable(lua);
    for (guint i = 0; i < preset->passes->len; i++) {
        const Pass *prototype = preset->passes->pdata[i];
        Pass *pass = handle_push_new(lua, prototype->effect, prototype);
        g_snprintf(pass->name, sizeof pass->name, "%s.%s", preset->name, prototype->name);
        if (!lua_isnil(lua, FIELDS))
            pass_read_fields(lua, pass, FIELDS, 0, VALUE_REJECT_OUT_OF_RANGE);
        if (!pass_list_append(stack_get_pass_list(stack), pass, &error))
            sandbox_raise_gerror(lua, error);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, RESULT, i + 1);
        lua_setfield(lua, RESULT, prototype->name);
    }
    lua_pushnumber(lua, preset->has_exposure ? preset->exposure : 1);
    lua_setfield(lua, RESULT, "exposure");
    return 1;
}

/* fx.embed_file(name, base64) returns the value for a file parameter. */
static int fx_embed_file(lua_State *lua) {
    const char *name = read_string(lua, 1, "an embedded file's name");
    const char *base64 = read_string(lua, 2, "an embedded file's contents");
    GError *error = nullptr;
    const char *path = asset_cache_embed_base64(stack_get_assets(fx_context_get(lua)->stack), name,
                                                base64, &error);
    if (!path)
        sandbox_raise_gerror(lua, error);
    lua_pushstring(lua, path);
    return 1;
}

void preset_api_open(lua_State *lua) {
    static const luaL_Reg functions[] = {{"preset", fx_preset},
                                         {"use", fx_use},
                                         {"current_preset", fx_current_preset},
                                         {"next_preset", fx_next_preset},
                                         {"previous_preset", fx_previous_preset},
                                         {"presets", fx_presets},
                                         {"preset_slot", fx_preset_slot},
                                         {"add_preset", fx_add_preset},
                                         {"embed_file", fx_embed_file},
                                         {nullptr, nullptr}};
    luaL_setfuncs(lua, functions, 0);
}
