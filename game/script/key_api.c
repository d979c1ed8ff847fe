/* key.bind and its related functions, and the callbacks that they register. */
#include "script/key_api.h"

#include "effect_stack/pass_state.h"
#include "script/fx/arguments.h"
#include "script/fx/handles.h"
#include "script/sandbox/protected_call.h"

static const char context_key = 0;

typedef struct {
    BindingInfo binding;
    char label[SCRIPT_TEXT_BYTES]; /* copied, because the callback may rebind its key */
    bool is_down;
} KeyCall;

static Bindings *get_bindings(lua_State *lua) {
    return ((KeyContext *)fx_context_get_companion(lua, &context_key))->bindings;
}

static KeyChord read_chord(lua_State *lua, int index) {
    KeyChord chord;
    GError *error = nullptr;
    if (!key_chord_parse(read_string(lua, index, "the key's name"), &chord, &error))
        sandbox_raise_gerror(lua, error);
    return chord;
}

static const char *read_action(lua_State *lua, int index, BindingInfo *info) {
    Suggestion names = {.unknown_name = lua_tostring(lua, index)};
    const char *help = binding_find_action(&names, info);
    if (!help)
        sandbox_raise_unknown_name(lua, "action", &names);
    return help;
}

static void unbind_chord(lua_State *lua, KeyChord chord) {
    Bindings *bindings = get_bindings(lua);
    const BindingInfo *binding = bindings_find_exact(bindings, chord);
    if (!binding)
        return;
    luaL_unref(lua, LUA_REGISTRYINDEX, binding->target);
    bindings_remove(bindings, binding);
}

static void reject_quit_chord(lua_State *lua, KeyChord chord) {
    char name[KEY_CHORD_NAME_SIZE];
    if (g_str_equal(key_chord_format(chord, name), "Ctrl+Q"))
        sandbox_raise_error(
            lua, "Ctrl+Q always quits, so a script cannot bind it to anything else or unbind it");
}

static int bind_key(lua_State *lua, bool is_hold) {
    enum { KEY = 1, TARGET, LABEL };
    BindingInfo binding = {.chord = read_chord(lua, KEY),
                           .world_action = -1,
                           .command = UI_COMMAND_COUNT,
                           .is_hold = is_hold,
                           .target = LUA_NOREF};
    const Pass *pass = handle_test(lua, TARGET);
    const char *label = pass ? pass->name : "Script";
    if (lua_type(lua, TARGET) == LUA_TSTRING)
        label = read_action(lua, TARGET, &binding);
    else if (!pass && !lua_isfunction(lua, TARGET))
        raise_type_error(lua, TARGET, "what a key does", "a function, a pass or an action's name");
    if (binding.command != UI_COMMAND_QUIT)
        reject_quit_chord(lua, binding.chord);
    if (!lua_isnoneornil(lua, LABEL))
        label = read_string(lua, LABEL, "the label");
    if (!binding.action) {
        lua_pushvalue(lua, TARGET);
        binding.target = luaL_ref(lua, LUA_REGISTRYINDEX);
    }
    unbind_chord(lua, binding.chord);
    binding.label = g_strdup_printf("%.*s", SCRIPT_TEXT_BYTES, label);
    binding.has_own_label = pass || !lua_isnoneornil(lua, LABEL);
    bindings_add(get_bindings(lua), binding);
    return 0;
}

static int key_bind(lua_State *lua) {
    return bind_key(lua, false);
}

static int key_hold(lua_State *lua) {
    return bind_key(lua, true);
}

static int key_unbind(lua_State *lua) {
    KeyChord chord = read_chord(lua, 1);
    reject_quit_chord(lua, chord);
    unbind_chord(lua, chord);
    return 0;
}

static int key_name_of(lua_State *lua) {
    const char *action = read_string(lua, 1, "the action");
    lua_pushstring(lua, bindings_find_key_for_action(get_bindings(lua), action));
    return 1;
}

void key_api_open(lua_State *lua, KeyContext *context) {
    static const luaL_Reg functions[] = {{"bind", key_bind},
                                         {"hold", key_hold},
                                         {"unbind", key_unbind},
                                         {"name_of", key_name_of},
                                         {nullptr, nullptr}};
    lua_pushlightuserdata(lua, context);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &context_key);
    luaL_newlib(lua, functions);
    lua_setglobal(lua, "key");
}

static void run_binding(lua_State *lua, void *context) {
    const KeyCall *call = context;
    bool is_hold = call->binding.is_hold;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, call->binding.target);
    Pass *pass = handle_test(lua, -1);
    if (pass) {
        fx_context_set_pass_enabled(fx_context_get(lua), pass,
                                    is_hold ? call->is_down : !pass_is_effectively_enabled(pass));
        return;
    }
    if (is_hold)
        lua_pushboolean(lua, call->is_down);
    lua_call(lua, is_hold, 0);
}

static void remove_failed_binding(lua_State *lua, void *chord) {
    unbind_chord(lua, *(KeyChord *)chord);
}

bool key_api_dispatch(const KeyContext *context, Sandbox *sandbox, SandboxBudget *budget,
                      KeyChord chord, bool is_down, GError **error) {
    const BindingInfo *binding = bindings_find_exact(context->bindings, chord);
    if (!binding || binding->target == LUA_NOREF || !(is_down || binding->is_hold))
        return true;
    KeyCall call = {.binding = *binding, .is_down = is_down};
    g_strlcpy(call.label, binding->label, sizeof call.label);
    g_clear_pointer(&context->fx->toggled_pass, pass_unref);
    unsigned previous_toast_count = context->requests->total_toast_count;
    if (!sandbox_call_with_budget(sandbox, budget, run_binding, &call, error)) {
        sandbox_call_protected(sandbox, remove_failed_binding, &chord, 0, nullptr);
        return false;
    }
    if (context->fx->toggled_pass && !call.binding.is_hold &&
        context->requests->total_toast_count == previous_toast_count)
        requests_add_toast(context->requests, "%s: %s",
                           call.binding.has_own_label ? call.label
                                                      : context->fx->toggled_pass->name,
                           pass_is_effectively_enabled(context->fx->toggled_pass) ? "on" : "off");
    return true;
}
