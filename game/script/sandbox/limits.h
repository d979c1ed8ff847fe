/* Resource limits of a Lua state: memory, CPU time and stack depth. CPU time is the thread's own,
 * so system load cannot cause a timeout. */
#pragma once

#include "script/sandbox/errors.h"
#include "script/sandbox/state.h"

constexpr int SANDBOX_MEMORY_LIMIT_MIB = 256;
constexpr int SANDBOX_TIMEOUT_SECONDS = 2;
constexpr int SANDBOX_DECODE_TIMEOUT_SECONDS = 10;

/* The CPU time that a group of calls has used. All zeros is an unused budget. */
typedef struct {
    double used_seconds, decode_seconds;
} SandboxBudget;

/* Raises an error after the timeout. A loop whose length a script controls must call this. */
void sandbox_check_timeout(lua_State *lua);
/* As sandbox_raise_error, but pcall cannot stop the error from ending the protected call. */
[[noreturn, gnu::format(printf, 2, 3)]] void sandbox_abort_call(lua_State *lua, const char *format,
                                                                ...);

/* A long call polls this function, and aborts when it returns true. */
typedef bool SandboxInterrupt(void);
void sandbox_set_interrupt(Sandbox *sandbox, SandboxInterrupt *is_interrupted);

/* Time between these two is not charged to the script, so the caller must bound it. Resume before
 * raising an error. Protected calls in between are timed as usual. */
void sandbox_pause_timer(Sandbox *sandbox);
void sandbox_resume_timer(Sandbox *sandbox);

/* Time between these two counts toward SANDBOX_DECODE_TIMEOUT_SECONDS, minus an allowance in
 * proportion to `decoded_bytes`. After a failure, 0 charges the time to the script instead. */
void sandbox_begin_decoding(Sandbox *sandbox);
void sandbox_end_decoding(Sandbox *sandbox, size_t decoded_bytes);

/* ---- Private to the sandbox ---- */

lua_State *limits_create_lua(void);
void limits_close_lua(lua_State *lua);
/* Stores a new thread in the registry at `key`. The memory limit does not apply to this. */
lua_State *limits_create_thread(lua_State *lua, const void *key);
/* As lua_resume, under the limits. `budget` may be nullptr. If the call was aborted, the caller
 * owns `*abort_message`; otherwise that is set to nullptr. */
int limits_resume_thread(lua_State *thread, int argument_count, SandboxBudget *budget,
                         char **abort_message);
/* As luaL_loadbufferx in text mode, but the timeout can interrupt the compiler. */
int limits_compile_text(lua_State *lua, const char *text, size_t length, const char *chunk_name);
/* After a large string exists, the hook runs at every instruction. */
void limits_track_string(lua_State *lua, size_t length);

int limits_get_nesting_depth(lua_State *lua);
/* Whether `lua` is not the thread of the innermost protected call. */
bool limits_is_coroutine(lua_State *lua);
/* Stays true after the hook raises an error, until the hook next runs. */
bool limits_is_in_hook(lua_State *lua);
