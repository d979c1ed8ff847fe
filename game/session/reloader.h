/* Loads scripts and the scene into a new state, and swaps it in on success. The first load and
 * every hot reload take the same path. */
#pragma once

#include "session/cache.h"
#include "session/options.h"

/* A reload replaces these pointers, so read them anew each time. */
typedef struct {
    Script *script;
    SceneSource *source;
    World *world; /* nullptr over an image or a stream */
} LoadedContent;

/* What every reload loads. */
typedef struct {
    ScriptLoadOptions script_options; /* borrows `sources` and `dropped_paths` */
    GStringChunk *strings;
    GArray *sources;          /* ScriptSource */
    GPtrArray *dropped_paths; /* null-terminated */
    GStrv allowed_directories;
    bool (*is_interrupted)(void);
    struct Sandbox *borrowed_sandbox;
    ng_options engine;
} LoadConfig;

typedef struct {
    LoadConfig config;
    LoadedContent content;
    SessionCache *cache;
    GPtrArray *watched_paths;
    GPtrArray *failed_paths; /* read by the last reload, if that failed */
    guint script_file_count; /* when `watched_paths` was built */
} Reloader;

/* One load. The caller sets the first group of fields. */
typedef struct {
    const char *scene_name;
    bool is_level;
    GameState game_state; /* of the world in use */
    int width, height;    /* of the frame, unless the scene is an image */

    LoadedContent content; /* the new state, and after the commit the old one */
    GPtrArray *read_paths;
} PendingReload;

void pending_reload_clear(PendingReload *reload);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PendingReload, pending_reload_clear)

/* The caller then sets `cache` and `config.engine.workers`. */
Reloader reloader_create(const SessionOptions *options);
void reloader_clear(Reloader *reloader);

/* A failure leaves the content in use unchanged, and a success must be committed. */
bool reloader_prepare(Reloader *reloader, PendingReload *reload, GError **error);
void reloader_commit(Reloader *reloader, PendingReload *reload);
/* Adds the files of a failed reload to the watched ones, since a fix will be in one of them. */
void reloader_watch_failure(Reloader *reloader, const PendingReload *reload);
/* Changes the level and keeps the scripts. The caller then creates a world for it. */
bool reloader_load_level(Reloader *reloader, const char *name, GError **error);
/* The paths (char *) whose change calls for a reload. Some may not exist yet. */
const GPtrArray *reloader_get_watched_paths(Reloader *reloader);
