/* The order in which script files, code and presets are loaded. */
#pragma once

#include "script/saved_presets.h"

/* A --script file or -e code. */
typedef struct {
    const char *text;
    bool is_code;
} ScriptSource;

typedef struct {
    const ScriptSource *sources; /* these replace scripts/init.lua */
    int source_count;
    bool is_code_untrusted;           /* the user did not write the sources that are code */
    const char *const *dropped_paths; /* these run last; nullptr, or null-terminated */
    const char *preset;               /* a name or a path */
    bool finds_saved_preset;          /* `preset` may name a saved preset */
    bool loads_user_files;            /* the user's init.lua and every saved preset */
    GBytes *script_bundle;            /* from a replay, which replaces the above; or nullptr */
    bool is_recorded;                 /* retains what script_encode_bundle needs */
} ScriptLoadOptions;

/* Identifies a source across runs, without revealing its directory. Free it with g_free. */
char *script_format_source_id(ScriptSource source);
/* Runs the shipped scripts, then those of `bundle` if it is not nullptr, or else those of
 * `options`. The sandbox, stack and recorder are those of `saved_presets`. */
bool script_loader_run(SavedPresetLoader *saved_presets, const ScriptLoadOptions *options,
                       const ScriptBundle *bundle, GError **error);
