/* Resources that are slow to create and that sessions can reuse: workers, a loaded level, the font.
 */
#pragma once

#include "render/render.h"
#include "session/scene_source.h"
#include "ui/font.h"

/* Used by one session at a time. */
typedef struct SessionCache {
    int thread_count;
    ng_simd simd;
    ng_workers *workers;
    SceneRenderer *renderer;
    FileStamp renderer_stamp;
    SceneSource *level; /* loaded in `renderer` */
    Font *font;
} SessionCache;

SessionCache *session_cache_create(void);
void session_cache_destroy(SessionCache *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SessionCache, session_cache_destroy)

/* Starts the workers, unless they are running with these settings. */
bool session_cache_start_workers(SessionCache *cache, int thread_count, ng_simd simd,
                                 GError **error);
/* Loads a level into the renderer. A failure changes nothing, but adds a copy of each image's path
 * to `read_paths`, which may be nullptr. */
bool session_cache_load_level(SessionCache *cache, SceneSource *level, GPtrArray *read_paths,
                              GError **error);
/* Loads the font on first use. */
Font *session_cache_load_font(SessionCache *cache, GError **error);
