/* Protected calls into the sandbox. Each has its own timeout, and they may nest. A failure leaves
 * nothing on the stack, and its error reads "file:line: cause". */
#pragma once

#include "base/error.h"
#include "script/sandbox/limits.h"

typedef void SandboxBody(lua_State *lua, void *context);

/* Moves `argument_count` values from the main stack to the stack of `body`. Leaves no results. */
bool sandbox_call_protected(Sandbox *sandbox, SandboxBody *body, void *context, int argument_count,
                            GError **error);
/* Moves the top `result_count` values from the stack of `body` to the main stack. */
bool sandbox_call_with_results(Sandbox *sandbox, SandboxBody *body, void *context, int result_count,
                               GError **error);
/* All calls with the same `budget` share one timeout. */
bool sandbox_call_with_budget(Sandbox *sandbox, SandboxBudget *budget, SandboxBody *body,
                              void *context, GError **error);
