/* Script timeouts: every hang ends in a Lua error. Cases start with most of their budget used. */
#include "commands/test/stall.h"
#include "script/sandbox/loader.h"
#include "script/sandbox/protected_call.h"
#include "script/sandbox/sandbox.h"
#include "support/session_fixture.h"
#include "support/suite.h"

#include <string.h>

#define HANG "function() while true do end end"
#define HANGING_CLOSE "local _ <close> = setmetatable({}, { __close = " HANG " }) "
#define RECURSE "local function f() return 1 + f() end "
#define UNBOUNDED_LIST "setmetatable({}, { __len = function() return math.maxinteger - 1 end })"

static void run_code(lua_State *lua, void *context) {
    const char *code = context;
    if (luaL_loadbuffer(lua, code, strlen(code), "=code") != LUA_OK)
        lua_error(lua);
    lua_call(lua, 0, 0);
}

static const char *const hangs[] = {
    "string.find(('a'):rep(5000), ('a-'):rep(30) .. 'b')",
    "string.match(('a'):rep(5000), ('a*'):rep(30) .. 'b')",
    "string.gmatch(('a'):rep(50), ('a?'):rep(50) .. ('a'):rep(50))()",
    "string.gsub(('('):rep(1e6), '%b()', '')",
    "string.gsub(('a'):rep(5e5), '', ('%0'):rep(2e5))",
    "table.move({}, 1, math.maxinteger - 1, 2)",
    "table.insert(" UNBOUNDED_LIST ", 1, 0)",
    "table.remove(" UNBOUNDED_LIST ", 1)",
    "table.concat(setmetatable({}, { __index = table.concat }), '', 1, math.maxinteger)",
    "table.sort(setmetatable({}, { __len = function() return 4e6 end }), pcall)",
    "load(collectgarbage)",
    "load('return ' .. ('a or '):rep(2e5) .. 'a')",
    "local s = ('\\0'):rep(1e7) local t = s .. 'x' while s < t do end",
    HANGING_CLOSE "while true do end",
    "pcall(function() " HANGING_CLOSE "while true do end end)",
    "coroutine.wrap(function() " HANGING_CLOSE "while true do end end)()",
    "while true do xpcall(" HANG ", " HANG ") end",
    "while true do xpcall(string.find, " HANG ", ('a'):rep(99), ('a-'):rep(30) .. 'b') end",
};

TEST_EACH(a_hang_is_an_error_that_names_its_line, G_N_ELEMENTS(hangs)) {
    g_autoptr(Sandbox) sandbox = sandbox_create(1);
    SandboxBudget budget = {.used_seconds = SANDBOX_TIMEOUT_SECONDS - 0.05};
    g_autoptr(GError) error = nullptr;
    ck_assert(!sandbox_call_with_budget(sandbox, &budget, run_code, (void *)hangs[_i], &error));
    ASSERT_MATCHES(error->message, "code:1: *time limit of 2 s*");
    ck_assert(
        sandbox_run_text(sandbox, "code", "for _ = 1, 999 do end", SANDBOX_TRUSTED, 0, nullptr));
}

/* The depth limit's error comes from the hook, where Lua disables further hooks. */
TEST(a_stack_overflow_runs_no_handler_inside_the_hook) {
    g_autoptr(Sandbox) sandbox = sandbox_create(1);
    ASSERT_OK(sandbox_run_text(sandbox, "code",
                               RECURSE "assert(select(2, xpcall(f, " HANG ")):find('overflow'))"
                                       "assert(('').rep('', math.maxinteger) == '')",
                               SANDBOX_TRUSTED, 0, &error));
}

TEST(calls_with_one_budget_share_the_time_limit) {
    g_autoptr(Sandbox) sandbox = sandbox_create(1);
    SandboxBudget budget = {.used_seconds = SANDBOX_TIMEOUT_SECONDS - 0.1};
    g_autoptr(GError) error = nullptr;
    int call_count = 0;
    while (sandbox_call_with_budget(sandbox, &budget, run_code, "for _ = 1, 999 do end", &error))
        call_count++;
    ck_assert_int_gt(call_count, 10);
    ASSERT_MATCHES(error->message, "*all the callbacks of a frame*");
    ck_assert(sandbox_call_with_budget(sandbox, &budget, run_code, "local _", nullptr));
}

static bool request_interrupt(void) {
    return true;
}

TEST(interrupt_aborts_only_a_long_call) {
    g_autoptr(Sandbox) sandbox = sandbox_create(1);
    sandbox_set_interrupt(sandbox, request_interrupt);
    ASSERT_OK(
        sandbox_run_text(sandbox, "code", "for _ = 1, 999 do end", SANDBOX_TRUSTED, 0, &error));
    g_autoptr(GError) error = nullptr;
    sandbox_run_text(sandbox, "code", "while true do pcall(" HANG ") end", SANDBOX_TRUSTED, 0,
                     &error);
    ASSERT_MATCHES(error->message, "code:1: *request to quit");
}

/* Lua 5.4.4 overflows the C stack here; later versions return the overflow from coroutine.close. */
TEST(nested_closes_of_coroutines_are_an_error) {
    g_autoptr(Sandbox) sandbox = sandbox_create(1);
    g_autoptr(GError) error = nullptr;
    const char *code = "local last for _ = 1, 30000 do local inner = last "
                       "last = coroutine.create(function() local _ <close> = setmetatable({}, "
                       "{ __close = function() local ok, cause = coroutine.close(inner) "
                       "if not ok then error(cause, 0) end end }) coroutine.yield() end) "
                       "coroutine.resume(last) end assert(coroutine.close(last))";
    ck_assert(!sandbox_run_text(sandbox, "code", code, SANDBOX_TRUSTED, 0, &error));
    ASSERT_MATCHES(error->message, "*C stack overflow*");
}

static int count_restarts_until_stall(double start_seconds, double wait_seconds) {
    StallDetector detector = {};
    int count = 0;
    for (; !stall_is_detected(&detector); count++) {
        stall_add_restart(&detector);
        stall_add_call(&detector, start_seconds);
        stall_add_wait(&detector, wait_seconds);
    }
    return count;
}

TEST(stall_requires_both_time_and_calls) {
    ck_assert_int_eq(count_restarts_until_stall(1. / 64, 0), STALL_SECONDS * 64 + 1);
    ck_assert_int_eq(count_restarts_until_stall(1. / 64, 7. / 64), STALL_SECONDS * 8 + 1);
    ck_assert_int_eq(count_restarts_until_stall(5, 0), STALL_CALL_COUNT + 1);
    StallDetector detector = {};
    stall_add_wait(&detector, 3600);
    for (int i = 0; i < 1000; i++)
        stall_add_call(&detector, 0.002);
    ck_assert(!stall_is_detected(&detector));
    stall_add_overrun(&detector, STALL_SECONDS);
    ck_assert(stall_is_detected(&detector));
}

TEST(scripts_cannot_create_weak_tables) {
    fixture_open_with_code("");
    fixture_run_code(
        "local metatable, cache = {}, {}\n"
        "setmetatable(cache, metatable)\n"
        "metatable['__' .. 'mode'] = 'k'\n"
        "cache[{}] = true\n"
        "collectgarbage()\n"
        "assert(next(cache) and metatable.__mode == 'k')\n"
        "local before = collectgarbage('count')\n"
        "for _ = 1, 2000 do fx.add('invert'):remove() end\n"
        "collectgarbage() collectgarbage()\n"
        "assert(collectgarbage('count') - before < 400, 'pass handles were not collected')");
}
