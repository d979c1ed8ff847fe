/* The source of the scene: a level, an image or a stream. */
#pragma once

#include "base/file_stamp.h"
#include "world/level.h"

/* Reference-counted, and immutable once loaded. A stream has neither level nor image. */
typedef struct {
    char *name; /* as --level or --input takes it */
    Level *level;
    ng_image image;
    GPtrArray *files;
    FileStamp stamp;
} SceneSource;

/* Returns `cached` (or nullptr) if it has this name and its files have not changed. After a
 * failure, `read_paths` (or nullptr) has gained a copy of the path of each file that was read. */
SceneSource *scene_source_load(const char *name, bool is_level, SceneSource *cached,
                               GStrv allowed_directories, GPtrArray *read_paths, GError **error);
SceneSource *scene_source_ref(SceneSource *source);
void scene_source_unref(SceneSource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SceneSource, scene_source_unref)
