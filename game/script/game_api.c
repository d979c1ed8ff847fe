/* Exposes the world's state to Lua, and queues the requests of scripts. */
#include "script/game_api.h"

#include "script/fx/arguments.h"
#include "script/fx/context.h"
#include "script/fx/values.h"
#include "script/hooks.h"

constexpr double PROMPT_SECONDS = 4;

static const char context_key = 0;

static const char *const other_fields[] = {"exposure", "exposure_scale", "picture", "calm", "on",
                                           "off"};

static GameContext *get_context(lua_State *lua) {
    return fx_context_get_companion(lua, &context_key);
}

static int game_toast(lua_State *lua) {
    requests_add_toast(&get_context(lua)->requests, "%s", luaL_checkstring(lua, 1));
    return 0;
}

static int game_prompt(lua_State *lua) {
    ScriptRequests *requests = &get_context(lua)->requests;
    const char *text = luaL_optstring(lua, 1, "");
    requests->prompt_seconds = read_seconds(lua, 2, PROMPT_SECONDS);
    g_strlcpy(requests->prompt, text, sizeof requests->prompt);
    requests->has_prompt = true;
    return 0;
}

static int game_act(lua_State *lua) {
    Suggestion names = {.unknown_name = read_string(lua, 1, "the action")};
    int action = action_find(names.unknown_name);
    if (action >= 0) {
        get_context(lua)->requests.actions |= ACTION_BIT(action);
        return 0;
    }
    for (int i = 0; i < ACTION_COUNT; i++)
        suggestion_add_candidate(&names, action_table[i].name);
    sandbox_raise_unknown_name(lua, "action", &names);
}

static const luaL_Reg functions[] = {
    {"toast", game_toast}, {"prompt", game_prompt}, {"act", game_act}, {nullptr, nullptr}};

[[noreturn]] static void raise_unknown_field(lua_State *lua) {
    Suggestion names = {.unknown_name = read_string(lua, 2, "a field of game")};
    for (int i = 0; i < state_field_count; i++)
        suggestion_add_candidate(&names, state_fields[i].name);
    for (size_t i = 0; i < G_N_ELEMENTS(other_fields); i++)
        suggestion_add_candidate(&names, other_fields[i]);
    for (const luaL_Reg *function = functions; function->name; function++)
        suggestion_add_candidate(&names, function->name);
    if (g_str_equal(names.best_match, names.unknown_name))
        sandbox_raise_error(lua, "game.%s is read-only", names.unknown_name);
    sandbox_raise_unknown_name(lua, "game field", &names);
}

static void push_world_field(lua_State *lua, const WorldState *state, const StateField *field) {
    const void *member = (const char *)state + field->offset;
    switch (field->type) {
    case STATE_NUMBER:
        lua_pushnumber(lua, *(const double *)member);
        break;
    case STATE_INTEGER:
        lua_pushinteger(lua, *(const int *)member);
        break;
    case STATE_BOOLEAN:
        lua_pushboolean(lua, *(const bool *)member);
        break;
    case STATE_STRING:
        lua_pushstring(lua, *(const char *const *)member);
        break;
    }
}

static int game_index(lua_State *lua) {
    const GameState *state = &get_context(lua)->state;
    const Stack *stack = fx_context_get(lua)->stack;
    const StateField *field = state_field_find(read_string(lua, 2, "a field of game"));
    if (field)
        push_world_field(lua, &state->world, field);
    else if (is_string_equal(lua, 2, "exposure"))
        lua_pushnumber(lua, stack_get_exposure(stack));
    else if (is_string_equal(lua, 2, "exposure_scale"))
        lua_pushnumber(lua, stack_get_exposure_scale(stack));
    else if (is_string_equal(lua, 2, "picture"))
        lua_pushboolean(lua, state->is_over_image);
    else if (is_string_equal(lua, 2, "calm"))
        lua_pushboolean(lua, state->is_calm);
    else
        raise_unknown_field(lua);
    return 1;
}

static int game_newindex(lua_State *lua) {
    Stack *stack = fx_context_get(lua)->stack;
    if (is_string_equal(lua, 2, "exposure"))
        stack_set_exposure(stack, value_read_exposure(lua, 3, VALUE_CLAMP));
    else if (is_string_equal(lua, 2, "exposure_scale"))
        stack_set_exposure_scale(stack, value_read_exposure(lua, 3, VALUE_CLAMP));
    else
        raise_unknown_field(lua);
    return 0;
}

void game_api_open(lua_State *lua, GameContext *context) {
    static const luaL_Reg metamethods[] = {
        {"__index", game_index}, {"__newindex", game_newindex}, {nullptr, nullptr}};
    lua_pushlightuserdata(lua, context);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &context_key);
    luaL_newlib(lua, functions);
    hooks_open(lua, context->hooks);
    luaL_newlib(lua, metamethods);
    lua_setmetatable(lua, -2);
    lua_setglobal(lua, "game");
}
