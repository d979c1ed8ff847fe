/* The software renderer's interface. A frame's bytes depend on the world, the view and the assets,
 * and never on the instruction set or the thread count. */
#pragma once

#include "base/error.h"
#include "nightglass.h"
#include "render/shading/texture_cache.h"
#include "world/view.h"

typedef struct SceneRenderer SceneRenderer;

typedef struct {
    double blend;    /* interpolates from the previous tick (0) to the current one (1) */
    double exposure; /* scales radiance before quantization to 8 bits */
    int64_t frame;   /* offsets the dither pattern */
    Flicker flicker;
} SceneView;

/* `simd` must be supported. `workers` is borrowed, and may be nullptr. Reads no file. */
SceneRenderer *render_create(ng_simd simd, ng_workers *workers, ImageLoader *load_image);
/* Accepts nullptr. */
void render_destroy(SceneRenderer *renderer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SceneRenderer, render_destroy)

/* Loads the resources of `level`, and takes a reference to it. Textures of earlier levels stay
 * cached. On failure (an unknown material or prop, a bad image) the previous level stays loaded. */
[[nodiscard]] bool render_load_level(SceneRenderer *renderer, const Level *level, GError **error);

/* The path of every image file that the renderer has tried to read. */
const GPtrArray *render_get_image_paths(const SceneRenderer *renderer);

/* Fills the color and planes of `frame`, which come from ng_image_create and have equal sizes.
 * world->level must be the level last loaded. */
void render_draw(SceneRenderer *renderer, const World *world, SceneView view,
                 const ng_frame *frame);
