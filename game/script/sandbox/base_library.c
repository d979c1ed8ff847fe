/* Lua's base and coroutine libraries, without access to the host or a way around the timeout. */
#include "script/sandbox/errors.h"
#include "script/sandbox/libraries.h"
#include "script/sandbox/limits.h"

#include <lualib.h>
#include <stdio.h>

/* Calls the function that the running one replaced, with the same arguments. */
static int call_original(lua_State *lua) {
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_call(lua, lua_gettop(lua) - 1, LUA_MULTRET);
    return lua_gettop(lua);
}

static int print_to_stderr(lua_State *lua) {
    int count = lua_gettop(lua);
    luaL_Buffer line;
    luaL_buffinit(lua, &line);
    for (int i = 1; i <= count; i++) {
        if (i > 1)
            luaL_addchar(&line, '\t');
        luaL_tolstring(lua, i, nullptr);
        luaL_addvalue(&line);
    }
    luaL_addchar(&line, '\n');
    fwrite(luaL_buffaddr(&line), 1, luaL_bufflen(&line), stderr);
    return 0;
}

/* Concatenates the results of the reader function in the upvalue. */
static int read_whole_chunk(lua_State *lua) {
    luaL_Buffer text;
    luaL_buffinit(lua, &text);
    for (;;) {
        lua_pushvalue(lua, lua_upvalueindex(1));
        lua_call(lua, 0, 1);
        if (!lua_isnil(lua, -1) && !lua_isstring(lua, -1))
            sandbox_raise_error(lua, "reader function must return a string");
        size_t length = 0;
        lua_tolstring(lua, -1, &length);
        if (length == 0)
            break;
        luaL_addvalue(&text);
    }
    lua_pop(lua, 1);
    luaL_pushresult(&text);
    return 1;
}

/* The chunk's name starts with '=', because '@' would let it impersonate another script. */
static int load_text_chunk(lua_State *lua) {
    enum { CHUNK = 1, NAME, MODE, ENVIRONMENT };
    if (!lua_isstring(lua, CHUNK))
        luaL_checktype(lua, CHUNK, LUA_TFUNCTION);
    bool has_environment = !lua_isnone(lua, ENVIRONMENT);
    lua_settop(lua, ENVIRONMENT);
    const char *name = luaL_optstring(lua, NAME, "(load)");
    name = lua_pushfstring(lua, "=%s", name + (name[0] == '@' || name[0] == '='));
    lua_pushvalue(lua, CHUNK);
    int status = LUA_OK;
    if (lua_isfunction(lua, CHUNK)) {
        lua_pushcclosure(lua, read_whole_chunk, 1);
        status = lua_pcall(lua, 0, 1, 0);
    }
    if (status == LUA_OK) {
        size_t length = 0;
        const char *text = lua_tolstring(lua, -1, &length);
        status = limits_compile_text(lua, text, length, name);
    }
    if (status != LUA_OK) {
        lua_pushnil(lua);
        lua_insert(lua, -2);
        return 2;
    }
    if (has_environment) {
        lua_pushvalue(lua, ENVIRONMENT);
        lua_setupvalue(lua, -2, 1);
    }
    return 1;
}

static int set_metatable(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    luaL_argexpected(lua, lua_isnil(lua, 2) || lua_istable(lua, 2), 2, "nil or table");
    lua_settop(lua, 2);
    if (lua_istable(lua, 2)) {
        lua_pushliteral(lua, "__gc");
        if (lua_rawget(lua, 2) != LUA_TNIL)
            sandbox_raise_error(lua, "__gc is not allowed in scripts");
        lua_pop(lua, 1);
    }
    return call_original(lua);
}

/* Userdata metatables are hidden, because a script could add __gc to them. */
static int get_metatable(lua_State *lua) {
    luaL_checkany(lua, 1);
    if (!lua_isuserdata(lua, 1))
        return call_original(lua);
    lua_pushnil(lua);
    return 1;
}

/* An error from the hook would run the handler with hooks disabled, where nothing can stop it. */
static int run_handler_outside_hook(lua_State *lua) {
    return limits_is_in_hook(lua) ? 1 : call_original(lua);
}

static int finish_xpcall(lua_State *lua, int, lua_KContext) {
    return lua_gettop(lua);
}

static int run_guarded_xpcall(lua_State *lua) {
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_pushvalue(lua, 2);
    lua_pushcclosure(lua, run_handler_outside_hook, 1);
    lua_replace(lua, 2);
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_callk(lua, lua_gettop(lua) - 1, LUA_MULTRET, 0, finish_xpcall);
    return lua_gettop(lua);
}

static int finish_coroutine_body(lua_State *lua, int status, lua_KContext) {
    return status == LUA_OK || status == LUA_YIELD ? lua_gettop(lua) : lua_error(lua);
}

/* A coroutine that fails inside the hook keeps hooks disabled while its __close metamethods run.
 * A protected call enables them again first. */
static int run_coroutine_body(lua_State *lua) {
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    int status = lua_pcallk(lua, lua_gettop(lua) - 1, LUA_MULTRET, 0, 0, finish_coroutine_body);
    return finish_coroutine_body(lua, status, 0);
}

static int create_guarded_coroutine(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TFUNCTION);
    lua_settop(lua, 1);
    lua_pushcclosure(lua, run_coroutine_body, 1);
    return call_original(lua);
}

void library_replace_functions(lua_State *lua, const char *library, const luaL_Reg *functions) {
    lua_getglobal(lua, library);
    for (; functions->name; functions++) {
        if (functions->func) {
            lua_getfield(lua, -1, functions->name);
            lua_pushcclosure(lua, functions->func, 1);
        } else {
            lua_pushnil(lua);
        }
        lua_setfield(lua, -2, functions->name);
    }
    lua_pop(lua, 1);
}

void base_library_open(lua_State *lua) {
    static const luaL_Reg libraries[] = {
        {LUA_GNAME, luaopen_base},       {LUA_COLIBNAME, luaopen_coroutine},
        {LUA_TABLIBNAME, luaopen_table}, {LUA_STRLIBNAME, luaopen_string},
        {LUA_MATHLIBNAME, luaopen_math}, {LUA_UTF8LIBNAME, luaopen_utf8},
    };
    static const luaL_Reg replacements[] = {
        {"print", print_to_stderr},
        {"load", load_text_chunk},
        {"setmetatable", set_metatable},
        {"getmetatable", get_metatable},
        {"xpcall", run_guarded_xpcall},
        {"dofile", nullptr},
        {"loadfile", nullptr},
        {"warn", nullptr},
        {},
    };
    static const luaL_Reg coroutine_replacements[] = {
        {"create", create_guarded_coroutine}, {"wrap", create_guarded_coroutine}, {}};

    for (size_t i = 0; i < G_N_ELEMENTS(libraries); i++)
        luaL_requiref(lua, libraries[i].name, libraries[i].func, true);
    library_replace_functions(lua, LUA_GNAME, replacements);
    library_replace_functions(lua, LUA_COLIBNAME, coroutine_replacements);
    lua_settop(lua, 0);
}
