/* One load of the scripts: a Lua state, with the stack, key bindings and hooks that it set up. It
 * changes no outside state, so a reload can build a new one and swap it in on success. */
#pragma once

#include "script/bindings.h"
#include "script/game_api.h"
#include "script/sandbox/sandbox.h"
#include "script/script_loader.h"

typedef struct Script Script;

/* Borrows `sandbox`, or creates one for nullptr. `previous` is the script that this one will
 * replace, or nullptr. */
Script *script_create(const ng_options *options, Sandbox *sandbox, const Script *previous,
                      GError **error);
void script_destroy(Script *script);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Script, script_destroy)

/* Runs the scripts, and then merges the user state of `previous`. */
bool script_load(Script *script, const ScriptLoadOptions *options, GError **error);
/* The error of a saved preset that was skipped so that the game could start, or nullptr. */
const char *script_get_warning(const Script *script);
/* Appends a copy of the path of every file read or searched for, also after a failed load. */
void script_list_files(const Script *script, GPtrArray *paths);
/* Increases when a callback or the panel reads another file. */
guint script_count_files(const Script *script);
/* Changes whenever Lua code has used fx, key or game, and so may have changed the next frame. */
unsigned script_get_access_count(const Script *script);

Sandbox *script_get_sandbox(const Script *script);
Stack *script_get_stack(const Script *script);
Bindings *script_get_bindings(Script *script);
GameState *script_get_game_state(Script *script);
ScriptRequests *script_get_requests(Script *script);

/* The callbacks dispatched between two calls of this share one time limit. */
void script_reset_budget(Script *script);
/* These remove a callback that fails. */
bool script_dispatch_start(Script *script, GError **error);
bool script_dispatch_tick(Script *script, GError **error);
bool script_dispatch_event(Script *script, const Event *event, GError **error);
bool script_dispatch_key(Script *script, KeyChord chord, bool is_down, GError **error);

/* Call this at a recording's first tick. */
void script_start_recording(Script *script);
/* For ScriptLoadOptions.script_bundle. Returns nullptr if a file is too large. */
GBytes *script_encode_bundle(const Script *script);
/* Applies the preset and edits of the loaded bundle's first tick. */
bool script_restore_recorded_state(Script *script, GError **error);
/* As saved_presets_save. */
bool script_save_preset(Script *script, const char *name, GError **error);
