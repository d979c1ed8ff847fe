/* The script bundle in a replay: the load steps, the files that they read, and the user state at
 * the first tick. docs/replays.md has the format. */
#pragma once

#include "base/file_bundle.h"
#include "effect_stack/pass_stack.h"

/* Working directory, steps, saved preset paths, files, user state. */
#define SCRIPT_BUNDLE_TYPE "(aya(yay)aaya(ayay)a{sv})"

/* One step of loading the scripts. A replay stores these numbers. */
typedef enum : guint8 {
    LOAD_SHIPPED_INIT,
    LOAD_CODE,
    LOAD_FILE,
    LOAD_SAVED_PRESETS,           /* every file that is still pending */
    LOAD_SAVED_PRESETS_FIRST_TRY, /* as above, but files that fail stay pending */
    LOAD_PRESET_FILE,             /* runs a file and uses the last preset that it defines */
    LOAD_DROPPED_FILE,            /* as above, but the file need not define a preset */
    LOAD_PRESET_NAME,
} LoadStepKind;

typedef struct {
    LoadStepKind kind;
    const char *text; /* code, a path or a name */
} LoadStep;

/* ---- Recording. A null recorder ignores every call that adds to it. ---- */

typedef struct BundleRecorder BundleRecorder;

BundleRecorder *bundle_recorder_create(void);
void bundle_recorder_destroy(BundleRecorder *recorder);
/* The bundle to pass to sandbox_set_script_log. */
FileBundle *bundle_recorder_get_files(BundleRecorder *recorder);
void bundle_recorder_add_step(BundleRecorder *recorder, LoadStep step);
/* A saved preset's file and assets are stored only if the run uses that preset. */
void bundle_recorder_add_preset_file(BundleRecorder *recorder, const char *path);
void bundle_recorder_add_asset(BundleRecorder *recorder, const Stack *stack, const ng_asset *asset);
/* Captures the user's state at the first tick. */
void bundle_recorder_start(BundleRecorder *recorder, const Stack *stack);
/* Returns nullptr if a file was too large to retain. */
GBytes *bundle_recorder_encode(const BundleRecorder *recorder, const Stack *stack);

/* ---- Playback ---- */

typedef struct ScriptBundle {
    GVariant *serialized; /* owns the text of each step */
    GArray *steps;        /* LoadStep */
    GPtrArray *saved_preset_paths;
    FileBundle *files;
    GVariant *user_state;
} ScriptBundle;

/* Never fails: any bytes decode to some bundle, and the replay's CRC detects corruption. */
ScriptBundle *script_bundle_decode(GBytes *bytes);
void script_bundle_destroy(ScriptBundle *script_bundle);
