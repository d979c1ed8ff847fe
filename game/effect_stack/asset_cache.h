/* A cache of the decoded textures and LUTs that passes use. */
#pragma once

#include "base/error.h"
#include "base/file_bundle.h"
#include "nightglass.h"

typedef struct AssetCache AssetCache;

/* Loads reuse the assets of `previous` (or nullptr) whose files have not changed. */
[[nodiscard]] AssetCache *asset_cache_create(const AssetCache *previous);
/* Call this before `previous` is destroyed. */
void asset_cache_detach_previous(AssetCache *cache);
void asset_cache_destroy(AssetCache *cache);

/* Decodes `data` into a new asset. The extension of `name` selects the parser, and errors start
 * with `name`. An image is converted to sRGB only if `param` has is_color_image; a null `param`
 * means a LUT. */
ng_asset *asset_decode(const ng_param *param, const char *name, const void *data, size_t length,
                       GError **error);
/* As asset_decode for the file at `path`. The cache owns the result. */
ng_asset *asset_cache_load(AssetCache *cache, const ng_param *param, const char *path,
                           GError **error);
/* The absolute path that `asset` was loaded from; nullptr if `asset` is nullptr. */
const char *asset_cache_get_path(const AssetCache *cache, const ng_asset *asset);
/* The bytes that `asset` was decoded from; nullptr if there were more than 192 MiB. */
GBytes *asset_cache_get_contents(const AssetCache *cache, const ng_asset *asset);
/* Appends a copy of every requested path, including those that failed to load. */
void asset_cache_list_files(const AssetCache *cache, GPtrArray *paths);
guint asset_cache_count_entries(const AssetCache *cache);

/* Adds an in-memory file and returns its path, which the cache owns. */
const char *asset_cache_embed_base64(AssetCache *cache, const char *name, const char *base64,
                                     GError **error);
/* Borrows a replay's files, which take precedence over the file system. */
void asset_cache_set_file_bundle(AssetCache *cache, const FileBundle *bundle);
/* While set, only shipped files are read from the file system. */
void asset_cache_set_bundle_only(AssetCache *cache, bool is_bundle_only);

bool asset_path_is_embedded(const char *path);
/* Whether `path` has the extension of a text LUT: .cube or .3dl. */
bool asset_path_is_lut(const char *path);
