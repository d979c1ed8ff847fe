/* The sandbox: its standard library, error messages, modules and limits. */
#include "nightglass.h"
#include "script/sandbox/file_access.h"
#include "script/sandbox/limits.h"
#include "script/sandbox/loader.h"
#include "script/sandbox/sandbox.h"
#include "support/shell.h"
#include "support/suite.h"

#include <dlfcn.h>
#include <math.h>
#include <unistd.h>

static void assert_runs(Sandbox *sandbox, const char *code) {
    g_autoptr(GError) error = nullptr;
    ck_assert_msg(sandbox_run_text(sandbox, "code", code, SANDBOX_TRUSTED, 0, &error), "%s",
                  error->message);
}

static void assert_fails(Sandbox *sandbox, const char *code, const char *pattern) {
    g_autoptr(GError) error = nullptr;
    ck_assert_msg(!sandbox_run_text(sandbox, "code", code, SANDBOX_TRUSTED, 0, &error), "ran: %s",
                  code);
    ck_assert_msg(g_pattern_match_simple(pattern, error->message), "%s", error->message);
}

static double evaluate_number(uint64_t seed, const char *code) {
    g_autoptr(Sandbox) sandbox = sandbox_create(seed);
    ck_assert(sandbox_run_text(sandbox, "code", code, SANDBOX_TRUSTED, 1, nullptr));
    return lua_tonumber(sandbox_get_lua(sandbox), -1);
}

static const char *const assertions[] = {
    "assert(not (io or os or debug or package or dofile or loadfile or string.dump))",
    "assert(select(2, load('\\27Lua', 'x', 'b')):find('attempt to load a binary chunk'))",
    "assert(load('return x', 'x', 't', {x = 3})() == 3)",
    "assert(load('return math')() == math)",
    "local s = '' for k in pairs{b = 1, a = 1, ab = 1, [2.5] = 1, [-1] = 1, 'x', [true] = 1} do "
    "s = s .. tostring(k) .. ' ' end assert(s == '-1 1 2.5 a ab b true ', s)",
    "local t, s = {c = 1, a = 1, b = 1, d = 1}, '' for k in next, t do t[k], t.c = nil, nil "
    "s = s .. k end assert(s == 'abd' and next(t) == nil)",
    "local t = {} for i = 1, 500 do t[i] = {math.random(5), i} end "
    "table.sort(t, function(a, b) return a[1] < b[1] end) for i = 2, 500 do "
    "assert(t[i - 1][1] * 1000 + t[i - 1][2] < t[i][1] * 1000 + t[i][2]) end",
    "assert(2^10 == 1024 and 10^-3 == 0.001 and 9^0.5 == 3 and math.log(1000, 10) == 3)",
    "assert(4^1.5 == 8 and 16^-0.75 == 0.125 and 6.25^1.5 == 15.625 and math.log(8, 4) == 1.5)",
    "for n = -1074, 1023 do assert(math.log(2^n, 2) == n) end "
    "for n = -22, 22 do assert(math.log(tonumber('1e' .. n), 10) == n) end",
    "assert(math.exp(0) == 1 and math.log(1) == 0 and math.cos(0) == 1 and math.acos(1) == 0) "
    "assert(math.sin(math.pi / 2) == 1 and math.cos(math.pi) == -1 and math.log(math.exp(1)) == 1)",
    "assert(math.abs(math.asin(0.5) - math.pi / 6) + math.abs(math.acos(-1) - math.pi) < 1e-12)",
    "for _ = 1, 99 do local n = math.random(-2, 2) assert(n >= -2 and n <= 2) end",
    "assert(coroutine.wrap(function() xpcall(coroutine.yield, print, 7) end)() == 7)",
    "assert(select(2, xpcall(error, function(m) return m .. '!' end, 'a', 0)) == 'a!')",
};

TEST_EACH(standard_library_is_restricted_and_deterministic, G_N_ELEMENTS(assertions)) {
    g_autoptr(Sandbox) sandbox = sandbox_create(1);
    assert_runs(sandbox, assertions[_i]);
}

TEST(math_uses_the_engine_functions_and_the_seed) {
    ck_assert(evaluate_number(1, "return math.sin(1e6)") == ng_sin(1e6));
    for (int i = 1; i < 50; i++) {
        g_autofree char *code = g_strdup_printf("return %d ^ 7.3", i);
        ck_assert(evaluate_number(1, code) == ng_pow(i, 7.3));
    }
    const char *random_code = "math.randomseed() return math.random()";
    ck_assert(evaluate_number(5, random_code) == evaluate_number(5, random_code));
    ck_assert(evaluate_number(5, random_code) != evaluate_number(6, random_code));
}

TEST(only_lua_uses_the_deterministic_pow) {
    /* A shared Lua library can be redirected only by an exported symbol; see the Makefile. */
    if (dlsym(RTLD_DEFAULT, "lua_newstate"))
        return;
    ck_assert_str_eq(shell_run_checked("nm -D --defined-only \"$(command -v nightglass)\" | "
                                       "awk '$3 ~ /^pow(@|$)/'"),
                     "");
    int mismatch_count = 0;
    for (int i = 1; i < 50; i++) {
        g_autofree char *code = g_strdup_printf("local base = %d return base ^ 7.3", i);
        double actual = evaluate_number(1, code);
        ck_assert(actual == ng_pow(i, 7.3));
        mismatch_count += actual != pow(i, 7.3);
    }
    ck_assert_int_gt(mismatch_count, 0);
}

static const char *const failures[][2] = {
    {"\nx = = 1", "code:2: unexpected symbol*"},
    {"\nerror({})", "code:2: error raised with a table value"},
    {"\nerror('bare', 0)", "code:2: bare"},
    {"\nsetmetatable({}, {__gc = print})", "code:2: __gc is not allowed*"},
    {"\nlocal s = ('x'):rep(1 << 30)", "code:2: out of memory*256 MiB"},
    /* Either would fit alone. Filling the memory would race the time limit under a sanitizer. */
    {"local m = ('x'):rep(1 << 20) local held = m:rep(16)\nlocal more = m:rep(245)",
     "code:2:*256 MiB"},
    {"local function f() return 1 + f() end\nf()", "code:1: stack overflow*"},
    {"coroutine.yield()", "code:1: *yield*"},
    {"local function f() coroutine.wrap(f)() end f()", "code:1: C stack overflow"},
    {"\033Lua", "code:1: *must be text"},
    {"require '../secret'", "code:1: cannot require*"},
    {"require '/etc/secret'", "code:1: cannot require*"},
    {"require 'io'", "code:1: module 'io' not found*"},
};

TEST_EACH(errors_name_the_line_and_leave_the_state_usable, G_N_ELEMENTS(failures)) {
    g_autoptr(Sandbox) sandbox = sandbox_create(1);
    assert_fails(sandbox, failures[_i][0], failures[_i][1]);
    assert_runs(sandbox, "local s = ('x'):rep(1 << 20)");
    ck_assert_int_eq(lua_gettop(sandbox_get_lua(sandbox)), 0);
}

TEST(require_finds_modules_beside_the_script_once) {
    scratch_write_file("project/lib/a.lua",
                       "count = (count or 0) + 1 return require 'lib.b' + require 'b'");
    const char *module =
        scratch_write_file("project/lib/b.lua", "\xef\xbb\xbf#!lua\r\nreturn #[[a\r\nb]]");
    const char *script = scratch_write_file(
        "project/main.lua", "assert(require 'lib.a' == 6 and require 'lib/a' == 6 and count == 1)");
    g_autoptr(Sandbox) sandbox = sandbox_create(1);
    g_autoptr(GError) error = nullptr;
    ck_assert_msg(sandbox_run_file(sandbox, script, 0, &error), "%s", error->message);
    ck_assert(g_ptr_array_find_with_equal_func((GPtrArray *)sandbox_get_dependencies(sandbox),
                                               module, g_str_equal, nullptr));
}

TEST(require_cannot_escape_by_symlink_or_chunk_name) {
    const char *secret = scratch_write_file("other/secret.lua", "return 1");
    const char *script = scratch_write_file(
        "project/main.lua", "assert(not pcall(require, 'link'))\n"
                            "local f = load('return (require \"secret\")', '@' .. path)\n"
                            "assert(not pcall(f))");
    ck_assert_int_eq(symlink(secret, scratch_get_path("project/link.lua")), 0);
    g_autoptr(Sandbox) sandbox = sandbox_create(1);
    lua_pushstring(sandbox_get_lua(sandbox), secret);
    lua_setglobal(sandbox_get_lua(sandbox), "path");
    ck_assert(sandbox_run_file(sandbox, script, 0, nullptr));
}

TEST(error_message_has_the_untruncated_path) {
    const char *script = scratch_write_file(
        "a directory with a name that is longer than LUA_IDSIZE/é.lua", "\nx = x.y");
    g_autoptr(Sandbox) sandbox = sandbox_create(1);
    g_autoptr(GError) error = nullptr;
    ck_assert(!sandbox_run_file(sandbox, script, 0, &error));
    g_autofree char *expected = g_strconcat(script, ":2: ", nullptr);
    ck_assert_msg(g_str_has_prefix(error->message, expected), "%s", error->message);
}

static void *run_infinite_loop(void *code) {
    g_autoptr(Sandbox) sandbox = sandbox_create(1);
    g_autoptr(GError) error = nullptr;
    sandbox_run_text(sandbox, "code", code, SANDBOX_TRUSTED, 0, &error);
    bool has_timed_out =
        error && g_pattern_match_simple("code:2: *time limit of 2 s*", error->message);
    return has_timed_out && sandbox_run_text(sandbox, "code", "for _ = 1, 999 do end",
                                             SANDBOX_TRUSTED, 0, nullptr)
               ? nullptr
               : code;
}

/* The timeout counts CPU time, so this must not sleep. */
static int spin_with_timer_paused(lua_State *lua) {
    sandbox_pause_timer(sandbox_from_lua(lua));
    for (struct timespec used = {}; used.tv_sec <= SANDBOX_TIMEOUT_SECONDS;)
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    sandbox_resume_timer(sandbox_from_lua(lua));
    return 0;
}

/* The loops run concurrently, because each takes the whole timeout. */
TEST(infinite_loops_time_out_and_paused_time_is_not_charged) {
    static char *const loops[] = {
        "\nwhile true do end",
        "\nwhile true do pcall(function() while true do end end) end",
        "\nlocal function f() while true do end end return xpcall(f, f)",
        "\nwhile true do coroutine.resume(coroutine.create(function() while true do end end)) end",
    };
    /* Initializes GError and the XDG directories first: ThreadSanitizer cannot see GLib's locks. */
    g_autoptr(Sandbox) sandbox = sandbox_create(1);
    g_error_free(g_error_new_literal(G_FILE_ERROR, 0, ""));
    GThread *threads[G_N_ELEMENTS(loops)];
    for (size_t i = 0; i < G_N_ELEMENTS(loops); i++)
        threads[i] = g_thread_new("loop", run_infinite_loop, loops[i]);
    lua_register(sandbox_get_lua(sandbox), "work", spin_with_timer_paused);
    assert_runs(sandbox, "work() for _ = 1, 999 do end");
    for (size_t i = 0; i < G_N_ELEMENTS(loops); i++)
        ck_assert_pstr_eq(g_thread_join(threads[i]), nullptr);
}
