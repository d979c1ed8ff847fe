/* The Lua sandbox: a deterministic state that is safe for untrusted scripts. A Lua error skips C
 * cleanup with longjmp, so use the state only inside a protected call, and hold no g_autofree
 * pointer across anything that can raise one. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "script/sandbox/state.h"

/* `seed` initializes math.random. */
Sandbox *sandbox_create(uint64_t seed);
void sandbox_destroy(Sandbox *sandbox);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sandbox, sandbox_destroy)

/* Reseeds math.random and clears the module cache of `require`. */
void sandbox_reset(Sandbox *sandbox, uint64_t seed);
