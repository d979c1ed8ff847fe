/* Lua bindings for test scenarios. */
#include "script/test_api.h"

#include "nightglass.h"
#include "script/sandbox/file_access.h"
#include "script/sandbox/iteration_order.h"
#include "script/sandbox/loader.h"
#include "script/sandbox/protected_call.h"
#include "script/sandbox/read_policy.h"
#include "world/actions.h"

#include <math.h>

constexpr int MAX_DEGREES = 180;

/* A userdata that every function of the table has as its upvalue. */
typedef struct {
    const TestDriver *driver;
    void *context;
    bool is_started, is_in_engine_call;
    bool *was_start_called;
    GError *error;
} TestApi;

static TestApi *get_test_api(lua_State *lua) {
    TestApi *api = lua_touserdata(lua, lua_upvalueindex(1));
    if (api->is_in_engine_call)
        sandbox_raise_error(lua, "a hook or a key's function cannot call the test table");
    return api;
}

/* Until end_engine_call, Lua's timer is paused and no Lua error may be raised. */
static TestApi *begin_engine_call(lua_State *lua) {
    TestApi *api = get_test_api(lua);
    if (!api->is_started)
        sandbox_raise_error(lua, "call test.start first");
    api->is_in_engine_call = true;
    sandbox_pause_timer(sandbox_from_lua(lua));
    api->driver->begin_call(api->context);
    return api;
}

static int end_engine_call(lua_State *lua, TestApi *api) {
    GError *limit_error = nullptr;
    api->driver->end_call(api->context, &limit_error);
    sandbox_resume_timer(sandbox_from_lua(lua));
    api->is_in_engine_call = false;
    if (limit_error) {
        char cause[512];
        g_strlcpy(cause, limit_error->message, sizeof cause);
        g_error_free(limit_error);
        g_clear_error(&api->error);
        sandbox_abort_call(lua, "%s", cause);
    }
    if (api->error)
        sandbox_raise_gerror(lua, g_steal_pointer(&api->error));
    return 0;
}

static bool is_path_option(const char *option, const char *value) {
    if (g_str_equal(option, "level"))
        return strpbrk(value, "./") != nullptr;
    if (g_str_equal(option, "preset"))
        return g_str_has_suffix(value, ".lua") || strchr(value, '/');
    return g_str_equal(option, "input") || g_str_equal(option, "i") ||
           g_str_equal(option, "script") || g_str_equal(option, "replay");
}

/* Pushes the value at `index` in command-line syntax. */
static const char *push_option_text(lua_State *lua, const char *option, int index) {
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    int type = lua_type(lua, index);
    if (type != LUA_TSTRING && type != LUA_TNUMBER && type != LUA_TBOOLEAN)
        sandbox_raise_error(lua, "test.start: %s cannot be a %s", option,
                            luaL_typename(lua, index));
    const char *text =
        type == LUA_TNUMBER && !lua_isinteger(lua, index)
            ? lua_pushstring(lua, g_ascii_dtostr(number, sizeof number, lua_tonumber(lua, index)))
            : luaL_tolstring(lua, index, nullptr);
    return is_path_option(option, text) ? sandbox_push_path(lua, text) : text;
}

static void set_option(lua_State *lua, TestApi *api, const char *option, int index) {
    const char *text = push_option_text(lua, option, index);
    if (!api->driver->set_option(api->context, option, text, &api->error))
        sandbox_raise_gerror(lua, g_steal_pointer(&api->error));
}

/* A list gives a repeatable option several times. */
static void set_field(lua_State *lua, TestApi *api, const char *option, int index) {
    bool is_repeatable =
        g_str_equal(option, "script") || g_str_equal(option, "eval") || g_str_equal(option, "e");
    if (!is_repeatable || !lua_istable(lua, index)) {
        set_option(lua, api, option, index);
        return;
    }
    for (int i = 1; lua_rawgeti(lua, index, i) != LUA_TNIL; i++) {
        sandbox_check_timeout(lua);
        set_option(lua, api, option, index + 1);
        lua_settop(lua, index);
    }
}

/* Sets either the -e options or the others, because code must follow the script files. */
static void set_fields(lua_State *lua, TestApi *api, int table, bool sets_code) {
    for (TableIterator fields = table_iterator_begin(lua, table, 0);
         table_iterator_next(lua, &fields);) {
        if (lua_type(lua, -2) != LUA_TSTRING)
            sandbox_raise_error(lua,
                                "test.start takes named options, such as { level = \"dock\" }");
        const char *option = luaL_gsub(lua, lua_tostring(lua, -2), "_", "-");
        lua_insert(lua, -2);
        if (sets_code == (g_str_equal(option, "eval") || g_str_equal(option, "e")))
            set_field(lua, api, option, lua_gettop(lua));
    }
}

static int test_start(lua_State *lua) {
    TestApi *api = get_test_api(lua);
    api->driver->clear_options(api->context);
    if (!lua_isnoneornil(lua, 1)) {
        luaL_checktype(lua, 1, LUA_TTABLE);
        set_fields(lua, api, 1, false);
        set_fields(lua, api, 1, true);
    }
    api->is_started = true;
    *api->was_start_called = true;
    begin_engine_call(lua);
    api->is_started = api->driver->start_session(api->context, &api->error);
    return end_engine_call(lua, api);
}

static int read_ticks(lua_State *lua, int index) {
    double seconds = luaL_checknumber(lua, index);
    if (!(seconds >= 0 && seconds <= TEST_MAX_SECONDS))
        sandbox_raise_error(lua, "expected from 0 to %d seconds, not %g", TEST_MAX_SECONDS,
                            seconds);
    return (int)round(seconds * TICKS_PER_SECOND);
}

static int hold_key(lua_State *lua, const char *key, int ticks) {
    TestApi *api = begin_engine_call(lua);
    if (api->driver->send_key(api->context, key, true, &api->error) &&
        api->driver->run_ticks(api->context, MAX(ticks, 1), &api->error))
        api->driver->send_key(api->context, key, false, &api->error);
    return end_engine_call(lua, api);
}

static int test_press(lua_State *lua) {
    return hold_key(lua, luaL_checkstring(lua, 1), 1);
}

static int test_hold(lua_State *lua) {
    const char *key = luaL_checkstring(lua, 1);
    return hold_key(lua, key, read_ticks(lua, 2));
}

static int send_key_event(lua_State *lua, bool is_down) {
    const char *key = luaL_checkstring(lua, 1);
    TestApi *api = begin_engine_call(lua);
    api->driver->send_key(api->context, key, is_down, &api->error);
    return end_engine_call(lua, api);
}

static int test_down(lua_State *lua) {
    return send_key_event(lua, true);
}

static int test_up(lua_State *lua) {
    return send_key_event(lua, false);
}

static int test_look(lua_State *lua) {
    double right = luaL_checknumber(lua, 1);
    double up = luaL_optnumber(lua, 2, 0);
    if (!(fabs(right) <= MAX_DEGREES && fabs(up) <= MAX_DEGREES))
        sandbox_raise_error(lua, "expected from -%d to %d degrees", MAX_DEGREES, MAX_DEGREES);
    TestApi *api = begin_engine_call(lua);
    api->driver->turn_view(api->context, right * NG_PI / 180, up * NG_PI / 180, &api->error);
    return end_engine_call(lua, api);
}

static int test_wait(lua_State *lua) {
    int ticks = read_ticks(lua, 1);
    TestApi *api = begin_engine_call(lua);
    api->driver->run_ticks(api->context, ticks, &api->error);
    return end_engine_call(lua, api);
}

static int test_finish_replay(lua_State *lua) {
    TestApi *api = begin_engine_call(lua);
    api->driver->finish_replay(api->context, &api->error);
    return end_engine_call(lua, api);
}

static int read_bounded_integer(lua_State *lua, const char *name, int index, int max) {
    int is_integer = false;
    lua_Integer number = lua_tointegerx(lua, index, &is_integer);
    if (lua_type(lua, index) != LUA_TNUMBER || !is_integer || number < 0 || number > max)
        sandbox_raise_error(lua, "%s must be a whole number from 0 to %d", name, max);
    return (int)number;
}

static void read_tolerances(lua_State *lua, int table, int *tolerance, int *max_pixels) {
    luaL_checktype(lua, table, LUA_TTABLE);
    for (TableIterator fields = table_iterator_begin(lua, table, 0);
         table_iterator_next(lua, &fields);) {
        Suggestion names = {.unknown_name = luaL_tolstring(lua, -2, nullptr)};
        lua_insert(lua, -2);
        if (g_str_equal(names.unknown_name, "tolerance")) {
            *tolerance = read_bounded_integer(lua, names.unknown_name, -1, UINT8_MAX);
        } else if (g_str_equal(names.unknown_name, "max_pixels")) {
            *max_pixels = read_bounded_integer(lua, names.unknown_name, -1, INT_MAX);
        } else {
            suggestion_add_candidate(&names, "tolerance");
            suggestion_add_candidate(&names, "max_pixels");
            sandbox_raise_unknown_name(lua, "option", &names);
        }
    }
}

static int test_frame(lua_State *lua) {
    const char *name = luaL_checkstring(lua, 1);
    int tolerance = 0;
    int max_pixels = 0;
    if (!lua_isnoneornil(lua, 2))
        read_tolerances(lua, 2, &tolerance, &max_pixels);
    TestApi *api = begin_engine_call(lua);
    api->driver->check_frame(api->context, name, tolerance, max_pixels, &api->error);
    return end_engine_call(lua, api);
}

static int test_pixel(lua_State *lua) {
    int x = read_bounded_integer(lua, "x", 1, NG_MAX_SIDE);
    int y = read_bounded_integer(lua, "y", 2, NG_MAX_SIDE);
    uint32_t pixel = 0;
    TestApi *api = begin_engine_call(lua);
    api->driver->read_pixel(api->context, x, y, &pixel, &api->error);
    end_engine_call(lua, api);
    for (int shift = 16; shift >= 0; shift -= 8)
        lua_pushinteger(lua, pixel >> shift & 0xFF);
    return 3;
}

static void register_test_table(lua_State *lua, void *initial) {
    static const luaL_Reg functions[] = {
        {"start", test_start}, {"press", test_press},
        {"hold", test_hold},   {"down", test_down},
        {"up", test_up},       {"look", test_look},
        {"wait", test_wait},   {"finish_replay", test_finish_replay},
        {"frame", test_frame}, {"pixel", test_pixel},
        {nullptr, nullptr},
    };
    luaL_newlibtable(lua, functions);
    *(TestApi *)lua_newuserdatauv(lua, sizeof(TestApi), 0) = *(TestApi *)initial;
    luaL_setfuncs(lua, functions, 1);
    lua_setglobal(lua, "test");
}

bool test_api_run(Sandbox *sandbox, const char *path, const TestDriver *driver, void *context,
                  GError **error) {
    g_autofree char *directory = g_path_get_dirname(path);
    g_autofree char *parent = g_build_filename(directory, "..", nullptr);
    read_policy_add_directory(sandbox_get_read_policy(sandbox), directory);
    read_policy_add_implicit_directory(sandbox_get_read_policy(sandbox), parent);
    bool was_start_called = false;
    TestApi api = {.driver = driver, .context = context, .was_start_called = &was_start_called};
    if (!sandbox_call_protected(sandbox, register_test_table, &api, 0, error) ||
        !sandbox_run_file(sandbox, path, 0, error))
        return false;
    return was_start_called ||
           error_set(error, "%s:1: the scenario never calls test.start, so it tests nothing", path);
}
