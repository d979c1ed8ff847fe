/* game.on and game.off, and the dispatch of events to hooks. */
#include "script/hooks.h"

#include "script/fx/arguments.h"
#include "script/fx/context.h"
#include "script/sandbox/protected_call.h"

constexpr int MAX_HOOKS_PER_EVENT = 1024;

static const char hooks_key = 0;

struct Hooks {
    GArray *lists[HOOK_TYPE_COUNT]; /* Lua registry references */
    GArray *dispatched_list;        /* during hooks_dispatch; otherwise nullptr */
};

typedef struct {
    int type, function;
    const Event *event; /* nullptr for a tick or a start */
} HookCall;

Hooks *hooks_create(void) {
    Hooks *hooks = g_new0(Hooks, 1);
    for (int type = 0; type < HOOK_TYPE_COUNT; type++)
        hooks->lists[type] = g_array_new(false, false, sizeof(int));
    return hooks;
}

void hooks_destroy(Hooks *hooks) {
    for (int type = 0; type < HOOK_TYPE_COUNT; type++)
        g_array_unref(hooks->lists[type]);
    g_free(hooks);
}

guint hooks_get_count(const Hooks *hooks) {
    guint count = 0;
    for (int type = 0; type < HOOK_TYPE_COUNT; type++)
        count += hooks->lists[type]->len;
    return count;
}

static Hooks *get_hooks(lua_State *lua) {
    return fx_context_get_companion(lua, &hooks_key);
}

static const char *get_type_name(int type) {
    return type == HOOK_TICK ? "tick" : type == HOOK_START ? "start" : event_table[type].name;
}

static GArray *read_hook_list(lua_State *lua) {
    Suggestion names = {.unknown_name = read_string(lua, 1, "the event's name")};
    if (!lua_isfunction(lua, 2))
        raise_type_error(lua, 2, "a hook", "a function");
    for (int type = HOOK_TYPE_COUNT - 1; type >= 0; type--) {
        if (g_str_equal(get_type_name(type), names.unknown_name))
            return get_hooks(lua)->lists[type];
        suggestion_add_candidate(&names, get_type_name(type));
    }
    sandbox_raise_unknown_name(lua, "event", &names);
}

/* A removed hook leaves LUA_NOREF, so that indices stay valid during a dispatch. */
static void compact_list(GArray *list) {
    for (guint i = list->len; i-- > 0;)
        if (g_array_index(list, int, i) == LUA_NOREF)
            g_array_remove_index(list, i);
}

static int game_on(lua_State *lua) {
    GArray *list = read_hook_list(lua);
    if (list != get_hooks(lua)->dispatched_list)
        compact_list(list);
    if (list->len == MAX_HOOKS_PER_EVENT)
        sandbox_raise_error(lua, "the limit is %d hooks for one event", MAX_HOOKS_PER_EVENT);
    lua_settop(lua, 2);
    lua_pushvalue(lua, 2);
    int function = luaL_ref(lua, LUA_REGISTRYINDEX);
    g_array_append_val(list, function);
    return 1;
}

static int game_off(lua_State *lua) {
    GArray *list = read_hook_list(lua);
    for (guint i = 0; i < list->len; i++) {
        int *function = &g_array_index(list, int, i);
        lua_rawgeti(lua, LUA_REGISTRYINDEX, *function);
        if (lua_rawequal(lua, 2, -1)) {
            luaL_unref(lua, LUA_REGISTRYINDEX, *function);
            *function = LUA_NOREF;
        }
        lua_pop(lua, 1);
    }
    return 0;
}

void hooks_open(lua_State *lua, Hooks *hooks) {
    static const luaL_Reg functions[] = {{"on", game_on}, {"off", game_off}, {}};
    lua_pushlightuserdata(lua, hooks);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &hooks_key);
    luaL_setfuncs(lua, functions, 0);
}

static void push_event(lua_State *lua, const Event *event) {
    const struct {
        const char *name;
        double value;
    } numbers[] = {{"strength", event->strength},
                   {"x", event->position.x},
                   {"y", event->position.y},
                   {"z", event->position.z}};
    lua_createtable(lua, 0, G_N_ELEMENTS(numbers) + 1);
    lua_pushstring(lua, get_type_name(event->kind));
    lua_setfield(lua, -2, "name");
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        lua_pushnumber(lua, numbers[i].value);
        lua_setfield(lua, -2, numbers[i].name);
    }
}

static void run_hook(lua_State *lua, void *context) {
    const HookCall *call = context;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, call->function);
    if (call->event)
        push_event(lua, call->event);
    else if (call->type == HOOK_TICK)
        lua_pushnumber(lua, TICK_SECONDS);
    lua_call(lua, lua_gettop(lua) - 1, 0);
}

/* A hook that is added during a dispatch is first called in the next one. */
bool hooks_dispatch(Hooks *hooks, Sandbox *sandbox, SandboxBudget *budget, int type,
                    const Event *event, GError **error) {
    GArray *list = hooks->lists[type];
    compact_list(list);
    hooks->dispatched_list = list;
    bool succeeded = true;
    for (guint i = 0, count = list->len; succeeded && i < count && i < list->len; i++) {
        HookCall call = {type, g_array_index(list, int, i), event};
        succeeded = call.function == LUA_NOREF ||
                    sandbox_call_with_budget(sandbox, budget, run_hook, &call, error);
        if (!succeeded && i < list->len)
            g_array_index(list, int, i) = LUA_NOREF;
    }
    hooks->dispatched_list = nullptr;
    return succeeded;
}
