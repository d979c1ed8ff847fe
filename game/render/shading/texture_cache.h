/* The texture cache, for image files and the text of signs. */
#pragma once

#include "base/error.h"
#include "render/shading/texture.h"

typedef struct TextureCache TextureCache;

/* Reads an image file, as image_load does. It is called from several threads at once. */
typedef bool ImageLoader(const char *path, ng_image *image, GError **error);

TextureCache *texture_cache_create(ImageLoader *load_image);
void texture_cache_destroy(TextureCache *cache);

/* Starts a generation of requests for the level file at `level_path`. */
void texture_cache_begin(TextureCache *cache, const char *level_path);
/* Each requests a texture, which texture_cache_load stores in `*slot`. An image is
 * DIRECTORY/NAME.png relative to the level file, or else to assets/. */
void texture_cache_request_image(TextureCache *cache, const char *directory, const char *name,
                                 const Texture **slot);
void texture_cache_request_text(TextureCache *cache, const char *text, const Texture **slot);
/* Creates the uncached textures in parallel, and reports the first failure. Success may free any
 * texture of an earlier generation; failure frees none. */
[[nodiscard]] bool texture_cache_load(TextureCache *cache, ng_workers *workers, GError **error);

/* The path of every image file that the cache has tried to read. */
const GPtrArray *texture_cache_get_paths(const TextureCache *cache);
