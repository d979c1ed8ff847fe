/* Type and range checks for the arguments of Lua bindings. */
#include "script/fx/arguments.h"

#include "effect_stack/pass_state.h"
#include "script/sandbox/errors.h"

#include <math.h>
#include <string.h>

void raise_type_error(lua_State *lua, int index, const char *what, const char *expected) {
    const char *actual = lua_isnoneornil(lua, index) ? "nil" : luaL_typename(lua, index);
    if (lua_type(lua, index) == LUA_TSTRING)
        sandbox_raise_error(lua, "%s must be %s, not the string \"%.60s\"", what, expected,
                            lua_tostring(lua, index));
    sandbox_raise_error(lua, "%s must be %s, not %s%s", what, expected,
                        strcmp(actual, "nil") ? "a " : "", actual);
}

double read_number(lua_State *lua, int index, const char *what) {
    if (lua_type(lua, index) != LUA_TNUMBER)
        raise_type_error(lua, index, what, "a number");
    if (isnan(lua_tonumber(lua, index)))
        sandbox_raise_error(lua, "%s is NaN", what);
    return lua_tonumber(lua, index);
}

const char *read_string(lua_State *lua, int index, const char *what) {
    if (lua_type(lua, index) != LUA_TSTRING)
        raise_type_error(lua, index, what, "a string");
    if (strlen(lua_tostring(lua, index)) != lua_rawlen(lua, index))
        sandbox_raise_error(lua, "%s holds a zero byte", what);
    return lua_tostring(lua, index);
}

const char *read_name(lua_State *lua, int index, const char *what) {
    const char *name = read_string(lua, index, what);
    if (!name[0] || strlen(name) > MAX_NAME_BYTES)
        sandbox_raise_error(lua, "%s must have 1 to %d bytes", what, MAX_NAME_BYTES);
    return name;
}

double read_seconds(lua_State *lua, int index, double default_seconds) {
    double seconds =
        lua_isnoneornil(lua, index) ? default_seconds : read_number(lua, index, "the time");
    if (seconds < 0 || isinf(seconds))
        sandbox_raise_error(lua, "the time must be 0 seconds or more, not %g", seconds);
    return seconds;
}

int check_option(lua_State *lua, const char *name, const char *kind, const char *const *names) {
    for (int i = 0; names && names[i]; i++)
        if (g_str_equal(names[i], name))
            return i;
    Suggestion suggestion = {.unknown_name = name};
    for (int i = 0; names && names[i]; i++)
        suggestion_add_candidate(&suggestion, names[i]);
    sandbox_raise_unknown_name(lua, kind, &suggestion);
}

bool is_string_equal(lua_State *lua, int index, const char *text) {
    return lua_type(lua, index) == LUA_TSTRING && strcmp(lua_tostring(lua, index), text) == 0;
}
