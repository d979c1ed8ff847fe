/* Event hooks: the Lua functions that game.on registers. */
#pragma once

#include "script/sandbox/limits.h"
#include "world/state.h"

/* A hook type is one of these or the kind of a world event. */
enum { HOOK_TICK = EVENT_COUNT, HOOK_START, HOOK_TYPE_COUNT };

typedef struct Hooks Hooks;

[[nodiscard]] Hooks *hooks_create(void);
void hooks_destroy(Hooks *hooks);
/* Adds `on` and `off` to the table on top of the stack. */
void hooks_open(lua_State *lua, Hooks *hooks);
guint hooks_get_count(const Hooks *hooks);
/* Calls the hooks of `type`, and stops at one that fails, which it removes. `event` is nullptr for
 * HOOK_TICK and HOOK_START. */
bool hooks_dispatch(Hooks *hooks, Sandbox *sandbox, SandboxBudget *budget, int type,
                    const Event *event, GError **error);
