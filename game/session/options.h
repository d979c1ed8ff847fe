/* The options that open a session. Zero means the default, except for the seed. */
#pragma once

#include "script/script.h"

constexpr int SESSION_DEFAULT_WIDTH = 1280;
constexpr int SESSION_DEFAULT_HEIGHT = 720;
constexpr int SESSION_DEFAULT_SEED = 1;

typedef enum {
    SESSION_CAPTURE, /* loads a saved preset on request; a failing callback is fatal */
    SESSION_TEST,    /* the same, but reads nothing from the configuration directory */
    SESSION_PLAY,    /* loads the user's init.lua and presets; a failing callback is switched off */
} SessionMode;

/* The session copies the strings and arrays. */
typedef struct {
    SessionMode mode;
    const ScriptSource *scripts; /* instead of scripts/init.lua */
    int script_count;
    bool is_code_untrusted; /* as a scenario's `eval` is, unlike -e */
    const char *preset;     /* a name or a file */
    const char *input;      /* an image, or "-" for FrameRenderer.stream_frame */
    const char *level;      /* a name or a file; by default the replay's, or the first level */
    const char *replay;     /* its seed overrides `seed` */
    const char *record;     /* records the first level that is played, not replayed */
    const char *const *allowed_directories; /* from --allow-read; nullptr or null-terminated */
    bool (*is_interrupted)(void);           /* aborts a long script or frame; or nullptr */
    bool persists_user_state; /* restores the chosen preset and panel edits, and can save them */
    bool no_hud;
    int width, height; /* an image has its own */
    double time;       /* where the effect clock starts */
    uint64_t seed;
    int thread_count;
    ng_simd simd;
    /* A state to load the scripts into, so that its own code can use fx, key and game. It must
     * outlive the session, which then cannot reload. */
    struct Sandbox *sandbox;
    struct SessionCache *cache; /* borrowed, to make later sessions open quickly; or nullptr */
} SessionOptions;
