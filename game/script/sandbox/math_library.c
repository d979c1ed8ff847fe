/* Lua's math library without libm, whose results differ between systems, and with a seeded RNG. */
#include <glib.h>
#include <lualib.h>
#include <math.h>

#include "nightglass.h"
#include "script/sandbox/libraries.h"

/* A userdata in the registry. */
typedef struct {
    uint64_t seed, count;
} RandomState;

static const char random_state_key = 0;

/* Lua's ^ calls pow. The Makefile redirects that call here, in Lua's object code alone. */
double __wrap_pow(double base, double exponent) { // NOLINT(bugprone-reserved-identifier)
    return ng_pow(base, exponent);
}

static double compute_asin(double x) {
    return ng_atan2(x, sqrt((1 - x) * (1 + x)));
}

static double compute_acos(double x) {
    return ng_atan2(sqrt((1 - x) * (1 + x)), x);
}

static const struct {
    const char *name;
    double (*function)(double);
} unary_functions[] = {
    {"sin", ng_sin},        {"cos", ng_cos}, {"tan", ng_tan},   {"asin", compute_asin},
    {"acos", compute_acos}, {"exp", ng_exp}, {"tanh", ng_tanh},
};

static int math_unary(lua_State *lua) {
    lua_Integer index = lua_tointeger(lua, lua_upvalueindex(1));
    lua_pushnumber(lua, unary_functions[index].function(luaL_checknumber(lua, 1)));
    return 1;
}

static int math_atan(lua_State *lua) {
    double y = luaL_checknumber(lua, 1);
    lua_pushnumber(lua, ng_atan2(y, luaL_optnumber(lua, 2, 1)));
    return 1;
}

static int math_log(lua_State *lua) {
    double x = luaL_checknumber(lua, 1);
    double result = ng_log(x);
    if (!lua_isnoneornil(lua, 2)) {
        double base = luaL_checknumber(lua, 2);
        result /= ng_log(base);
        /* An exact logarithm is a multiple of 1/1024, since no double is a higher perfect power. */
        double exact = round(result * 1024) / 1024;
        if (fabs(exact - result) < 1e-9 && ng_pow(base, exact) == x)
            result = exact;
    }
    lua_pushnumber(lua, result);
    return 1;
}

static RandomState *get_random_state(lua_State *lua) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &random_state_key);
    RandomState *state = lua_touserdata(lua, -1);
    lua_pop(lua, 1);
    return state;
}

void math_library_set_seed(lua_State *lua, uint64_t seed) {
    *get_random_state(lua) = (RandomState){.seed = seed};
}

static int math_random(lua_State *lua) {
    RandomState *state = get_random_state(lua);
    int count = lua_gettop(lua);
    if (count == 0) {
        lua_pushnumber(lua, ng_random_unit(state->seed, state->count++));
        return 1;
    }
    luaL_argcheck(lua, count <= 2, 3, "wrong number of arguments");
    lua_Integer low = count == 2 ? luaL_checkinteger(lua, 1) : 1;
    lua_Integer high = luaL_checkinteger(lua, count);
    bool uses_all_bits = count == 1 && high == 0;
    luaL_argcheck(lua, low <= high || uses_all_bits, count, "interval is empty");
    uint64_t bits = ng_random(state->seed, state->count++);
    uint64_t span = (uint64_t)high - (uint64_t)low + 1;
    lua_Unsigned value = (lua_Unsigned)low + (span ? bits % span : bits);
    lua_pushinteger(lua, (lua_Integer)value);
    return 1;
}

/* With no seed, Lua would take one from the clock; here the sequence continues. */
static int math_randomseed(lua_State *lua) {
    if (lua_isnoneornil(lua, 1))
        return 0;
    union {
        double number;
        uint64_t bits;
    } seed = {luaL_checknumber(lua, 1)};
    math_library_set_seed(lua, seed.bits);
    return 0;
}

void math_library_open(lua_State *lua, uint64_t seed) {
    /* Only some builds of Lua 5.4 have the functions that are deleted. */
    static const luaL_Reg functions[] = {{"atan", math_atan},     {"log", math_log},
                                         {"random", math_random}, {"randomseed", math_randomseed},
                                         {"atan2", nullptr},      {"cosh", nullptr},
                                         {"sinh", nullptr},       {"log10", nullptr},
                                         {"pow", nullptr},        {"frexp", nullptr},
                                         {"ldexp", nullptr},      {}};
    lua_newuserdatauv(lua, sizeof(RandomState), 0);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &random_state_key);
    math_library_set_seed(lua, seed);
    library_replace_functions(lua, LUA_MATHLIBNAME, functions);
    lua_getglobal(lua, LUA_MATHLIBNAME);
    for (size_t i = 0; i < G_N_ELEMENTS(unary_functions); i++) {
        lua_pushinteger(lua, (lua_Integer)i);
        lua_pushcclosure(lua, math_unary, 1);
        lua_setfield(lua, -2, unary_functions[i].name);
    }
    lua_pop(lua, 1);
}
