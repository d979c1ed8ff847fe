/* The allocator enforces the memory limit. A debug hook enforces the others, every few instructions
 * and every few calls; a C loop that calls no Lua function uses sandbox_check_timeout. */
#include "script/sandbox/limits.h"

#include <stdlib.h>

#include "base/clock.h"
#include "script/sandbox/errors.h"

constexpr int INSTRUCTIONS_PER_CHECK = 100;
constexpr unsigned CALLS_PER_CHECK = 4;
constexpr size_t LARGE_STRING_BYTES = 1 << 20;
/* Lua's own limit is so deep that it can take seconds to report. */
constexpr int MAX_CALL_DEPTH = 20000;
constexpr unsigned CHECKS_PER_DEPTH_CHECK = 256;
/* Lua counts nested C calls, but Lua 5.4.4 loses that count in coroutine.close. */
constexpr uintptr_t MAX_C_STACK_BYTES = 1 << 20;
/* A shorter call is never interrupted, so that a quit request disables no ordinary callback. */
constexpr double INTERRUPT_DELAY_SECONDS = 0.25;
constexpr double INTERRUPT_INTERVAL_SECONDS = 0.05;
/* The budget left to the frame's other callbacks after one has been aborted. */
constexpr double GRACE_SECONDS = 0.05;

/* The innermost protected call. All zeros outside one. */
typedef struct {
    lua_State *thread;
    int nesting_depth;
    SandboxBudget time; /* used_seconds excludes the time since resumed_at */
    double resumed_at;
    bool is_timer_running, is_budget_shared;
} ActiveCall;

/* The allocator's userdata. */
typedef struct {
    size_t allocated_bytes;
    bool is_creating_thread; /* an allocation failure there would be an unprotected error */
    bool has_large_strings, is_in_hook;
    ActiveCall call;
    CpuClock clock;
    SandboxInterrupt *is_interrupted;
    double next_interrupt_poll;
    uintptr_t c_stack_base; /* at the outermost protected call */
    unsigned check_count, call_count;
    char *abort_message; /* of an error that pcall must not catch, or nullptr */
} Limits;

typedef struct {
    const char *cursor;
    size_t remaining_bytes;
} SourceReader;

static Limits *get_limits(lua_State *lua) {
    void *limits = nullptr;
    lua_getallocf(lua, &limits);
    return limits;
}

static void *reallocate_block(void *context, void *block, size_t old_size, size_t new_size) {
    Limits *limits = context;
    /* For a new object, Lua passes its type as old_size. */
    if (!block && old_size == LUA_TSTRING && new_size >= LARGE_STRING_BYTES)
        limits->has_large_strings = true;
    old_size = block ? old_size : 0;
    size_t total_bytes = limits->allocated_bytes - old_size + new_size;
    if (new_size == 0) {
        free(block);
        limits->allocated_bytes = total_bytes;
        return nullptr;
    }
    bool is_limited = limits->call.thread && !limits->is_creating_thread;
    if (is_limited && new_size > old_size && total_bytes > (size_t)SANDBOX_MEMORY_LIMIT_MIB << 20)
        return nullptr;
    void *new_block = realloc(block, new_size);
    if (new_block)
        limits->allocated_bytes = total_bytes;
    return new_block;
}

static double get_used_seconds(Limits *limits) {
    const ActiveCall *call = &limits->call;
    return call->time.used_seconds +
           (call->is_timer_running ? cpu_clock_read(&limits->clock) - call->resumed_at : 0);
}

static void set_timer_running(Limits *limits, bool is_running) {
    limits->call.time.used_seconds = get_used_seconds(limits);
    limits->call.resumed_at = cpu_clock_read(&limits->clock);
    limits->call.is_timer_running = is_running && limits->call.thread;
}

void sandbox_pause_timer(Sandbox *sandbox) {
    set_timer_running(get_limits(sandbox_get_lua(sandbox)), false);
}

void sandbox_resume_timer(Sandbox *sandbox) {
    set_timer_running(get_limits(sandbox_get_lua(sandbox)), true);
}

void sandbox_begin_decoding(Sandbox *sandbox) {
    sandbox_resume_timer(sandbox);
}

void sandbox_end_decoding(Sandbox *sandbox, size_t decoded_bytes) {
    constexpr double FREE_SECONDS_PER_BYTE = (double)SANDBOX_DECODE_TIMEOUT_SECONDS / (1 << 30);
    if (decoded_bytes == 0)
        return;
    Limits *limits = get_limits(sandbox_get_lua(sandbox));
    double now = cpu_clock_read(&limits->clock);
    double seconds = now - limits->call.resumed_at - (double)decoded_bytes * FREE_SECONDS_PER_BYTE;
    limits->call.time.decode_seconds += MAX(seconds, 0);
    limits->call.resumed_at = now;
}

void sandbox_set_interrupt(Sandbox *sandbox, SandboxInterrupt *is_interrupted) {
    get_limits(sandbox_get_lua(sandbox))->is_interrupted = is_interrupted;
}

static void check_limits(lua_State *lua, lua_Debug *event);

/* One instruction on a large string can take a second. After an abort, every instruction must
 * fail, so that pcall cannot continue the script. */
static bool needs_every_check(const Limits *limits) {
    return limits->abort_message || limits->has_large_strings;
}

static void update_hook(lua_State *lua) {
    int count = needs_every_check(get_limits(lua)) ? 1 : INSTRUCTIONS_PER_CHECK;
    if (lua_gethookcount(lua) != count)
        lua_sethook(lua, check_limits, LUA_MASKCOUNT | LUA_MASKCALL, count);
}

[[noreturn]] static void raise_abort_message(lua_State *lua) {
    update_hook(lua);
    luaL_checkstack(lua, 1, nullptr);
    lua_pushstring(lua, get_limits(lua)->abort_message);
    lua_error(lua);
    unreachable();
}

void sandbox_abort_call(lua_State *lua, const char *format, ...) {
    Limits *limits = get_limits(lua);
    if (!limits->abort_message) {
        va_list arguments;
        va_start(arguments, format);
        g_autofree char *cause = g_strdup_vprintf(format, arguments);
        va_end(arguments);
        g_autofree char *location = sandbox_format_location(lua);
        /* A coroutine may have no Lua function on its stack. */
        if (!location)
            location = sandbox_format_location(limits->call.thread);
        limits->abort_message =
            location ? g_strconcat(location, ": ", cause, nullptr) : g_steal_pointer(&cause);
    }
    raise_abort_message(lua);
}

static bool poll_interrupt(Limits *limits, double used_seconds) {
    if (!limits->is_interrupted ||
        used_seconds + limits->call.time.decode_seconds < INTERRUPT_DELAY_SECONDS ||
        limits->clock.sampled_at < limits->next_interrupt_poll)
        return false;
    if (limits->is_interrupted())
        return true;
    limits->next_interrupt_poll = limits->clock.sampled_at + INTERRUPT_INTERVAL_SECONDS;
    return false;
}

void sandbox_check_timeout(lua_State *lua) {
    Limits *limits = get_limits(lua);
    if (limits->abort_message)
        raise_abort_message(lua);
    double used_seconds = get_used_seconds(limits);
    if (used_seconds > SANDBOX_TIMEOUT_SECONDS)
        sandbox_abort_call(lua, "the script ran past its time limit of %d s%s (an endless loop?)",
                           SANDBOX_TIMEOUT_SECONDS,
                           limits->call.is_budget_shared ? " for all the callbacks of a frame"
                                                         : "");
    if (limits->call.time.decode_seconds > SANDBOX_DECODE_TIMEOUT_SECONDS)
        sandbox_abort_call(lua, "the script's files ran past the time limit of %d s for decoding",
                           SANDBOX_DECODE_TIMEOUT_SECONDS);
    if (poll_interrupt(limits, used_seconds))
        sandbox_abort_call(lua, "the script was interrupted by a request to quit");
}

static void check_stack_depth(lua_State *lua, Limits *limits) {
    if ((uintptr_t)__builtin_frame_address(0) + MAX_C_STACK_BYTES < limits->c_stack_base)
        sandbox_abort_call(lua,
                           "C stack overflow: coroutines or metamethods are nested too deeply");
    lua_Debug frame;
    if (++limits->check_count % CHECKS_PER_DEPTH_CHECK == 0 &&
        lua_getstack(lua, MAX_CALL_DEPTH, &frame))
        sandbox_raise_error(lua,
                            "stack overflow: the limit is %d nested calls (endless recursion?)",
                            MAX_CALL_DEPTH);
}

static void check_limits(lua_State *lua, lua_Debug *event) {
    Limits *limits = get_limits(lua);
    limits->is_in_hook = false;
    bool may_skip = event->event != LUA_HOOKCOUNT && !needs_every_check(limits);
    if (!limits->call.thread || (may_skip && ++limits->call_count % CALLS_PER_CHECK != 0))
        return;
    limits->is_in_hook = true;
    update_hook(lua);
    sandbox_check_timeout(lua);
    check_stack_depth(lua, limits);
    limits->is_in_hook = false;
}

lua_State *limits_create_lua(void) {
#if LUA_VERSION_NUM >= 505
    lua_State *lua = lua_newstate(reallocate_block, g_new0(Limits, 1), luaL_makeseed(nullptr));
#else
    lua_State *lua = lua_newstate(reallocate_block, g_new0(Limits, 1));
#endif
    if (!lua)
        g_error("out of memory");
    update_hook(lua);
    return lua;
}

void limits_close_lua(lua_State *lua) {
    Limits *limits = get_limits(lua);
    lua_close(lua);
    g_free(limits);
}

lua_State *limits_create_thread(lua_State *lua, const void *key) {
    get_limits(lua)->is_creating_thread = true;
    lua_State *thread = lua_newthread(lua);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, key);
    get_limits(lua)->is_creating_thread = false;
    return thread;
}

int limits_resume_thread(lua_State *thread, int argument_count, SandboxBudget *budget,
                         char **abort_message) {
    Limits *limits = get_limits(thread);
    ActiveCall outer = limits->call;
    if (!outer.thread)
        limits->c_stack_base = (uintptr_t)__builtin_frame_address(0);
    limits->call = (ActiveCall){.thread = thread,
                                .nesting_depth = outer.nesting_depth + 1,
                                .time = budget ? *budget : (SandboxBudget){},
                                .is_budget_shared = budget != nullptr};
    set_timer_running(limits, true);
    int status = lua_resume(thread, nullptr, argument_count, &(int){});
    set_timer_running(limits, false);
    if (limits->abort_message)
        limits->call.time =
            (SandboxBudget){.used_seconds = SANDBOX_TIMEOUT_SECONDS - GRACE_SECONDS};
    if (budget)
        *budget = limits->call.time;
    limits->call = outer;
    *abort_message = g_steal_pointer(&limits->abort_message);
    return status;
}

/* Blocks are small, because compiling `a or b or c ...` takes quadratic time. */
static const char *read_source_block(lua_State *lua, void *context, size_t *size) {
    constexpr size_t BLOCK_BYTES = 1024;
    SourceReader *reader = context;
    sandbox_check_timeout(lua);
    *size = MIN(reader->remaining_bytes, BLOCK_BYTES);
    reader->cursor += *size;
    reader->remaining_bytes -= *size;
    return reader->cursor - *size;
}

int limits_compile_text(lua_State *lua, const char *text, size_t length, const char *chunk_name) {
    return lua_load(lua, read_source_block, &(SourceReader){text, length}, chunk_name, "t");
}

void limits_track_string(lua_State *lua, size_t length) {
    get_limits(lua)->has_large_strings |= length >= LARGE_STRING_BYTES;
    update_hook(lua);
}

int limits_get_nesting_depth(lua_State *lua) {
    return get_limits(lua)->call.nesting_depth;
}

bool limits_is_coroutine(lua_State *lua) {
    return lua != get_limits(lua)->call.thread;
}

bool limits_is_in_hook(lua_State *lua) {
    return get_limits(lua)->is_in_hook;
}
