/* Loads and writes the presets in the user's configuration directory. */
#pragma once

#include "script/sandbox/sandbox.h"
#include "script/script_bundle.h"

/* Returns the file path for the preset `name`. Free it with g_free. */
char *saved_preset_get_path(const char *name);
/* Derives the names from the file names, and runs no file. */
GPtrArray *saved_preset_list_names(void);
GPtrArray *saved_preset_list_paths(void);

typedef struct {
    Sandbox *sandbox;
    Stack *stack;
    const Stack *previous_stack; /* during a reload; otherwise nullptr */
    BundleRecorder *recorder;    /* or nullptr */
    /* Returns a count that changes when a file does more than define presets. */
    guint (*count_side_effects)(const void *data);
    const void *data;
    bool loads_all_files;
    GPtrArray *pending_paths; /* owned: the files that have not run yet */
    char *warning;            /* owned: the error of the first file that was skipped */
} SavedPresetLoader;

/* With `retries_later`, the files that fail stay pending. */
bool saved_presets_run_pending(SavedPresetLoader *loader, bool retries_later, GError **error);
/* Runs the pending file that defines the preset `name`, if there is one, before the others. */
bool saved_presets_load_named(SavedPresetLoader *loader, const char *name, bool replaces_existing,
                              GError **error);
/* Writes the stack as the preset `name`, and switches to that preset. */
bool saved_presets_save(SavedPresetLoader *loader, const char *name, GError **error);
