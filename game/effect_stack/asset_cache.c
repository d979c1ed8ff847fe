/* Loads, decodes and caches textures and LUTs, within a memory limit. */
#include "effect_stack/asset_cache.h"

#include "base/file_stamp.h"
#include "base/files.h"
#include "base/paths.h"
#include "image/image_file.h"

#include <string.h>

/* Fits the largest LUT that the library accepts, written at full precision. */
constexpr size_t MAX_LUT_FILE_BYTES = 1024 * MEBIBYTE;

/* A larger file fits in neither a preset nor a replay. */
constexpr size_t MAX_RETAINED_BYTES = 192 * MEBIBYTE;
#define EMBEDDED_PREFIX "embedded:"

typedef struct {
    char *path;
    bool is_color_image; /* a file has one entry as color and another as data */
    FileStamp stamp;
    ng_asset *asset;
    GBytes *contents; /* retained because the file may change or move */
    GError *failure;  /* cached so that a script cannot repeat an untimed decode */
} CacheEntry;

struct AssetCache {
    GHashTable *entries, *by_asset;
    GHashTable *embedded_files; /* path -> GBytes */
    const FileBundle *bundle;
    bool is_bundle_only;
    size_t byte_count;
    const AssetCache *previous;
};

static void destroy_entry(void *pointer) {
    CacheEntry *entry = pointer;
    ng_asset_release(entry->asset);
    g_clear_pointer(&entry->contents, g_bytes_unref);
    g_clear_error(&entry->failure);
    g_free(entry->path);
    g_free(entry);
}

static guint hash_entry(const void *entry) {
    return g_str_hash(((const CacheEntry *)entry)->path);
}

static gboolean are_entries_equal(const void *first, const void *second) {
    const CacheEntry *a = first;
    const CacheEntry *b = second;
    return a->is_color_image == b->is_color_image && g_str_equal(a->path, b->path);
}

static void unref_bytes(void *bytes) {
    g_bytes_unref(bytes);
}

AssetCache *asset_cache_create(const AssetCache *previous) {
    AssetCache *cache = g_new0(AssetCache, 1);
    cache->entries = g_hash_table_new_full(hash_entry, are_entries_equal, destroy_entry, nullptr);
    cache->by_asset = g_hash_table_new(nullptr, nullptr);
    cache->embedded_files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, unref_bytes);
    cache->previous = previous;
    return cache;
}

void asset_cache_detach_previous(AssetCache *cache) {
    cache->previous = nullptr;
}

void asset_cache_destroy(AssetCache *cache) {
    g_hash_table_unref(cache->by_asset);
    g_hash_table_unref(cache->entries);
    g_hash_table_unref(cache->embedded_files);
    g_free(cache);
}

void asset_cache_set_file_bundle(AssetCache *cache, const FileBundle *bundle) {
    cache->bundle = bundle;
}

void asset_cache_set_bundle_only(AssetCache *cache, bool is_bundle_only) {
    cache->is_bundle_only = is_bundle_only;
}

static bool reserve_bytes(AssetCache *cache, const char *path, size_t byte_count, GError **error) {
    if (cache->byte_count + byte_count > NG_MAX_PASS_BYTES)
        return error_set(error, "%s: textures would pass the limit of %zu GiB", path,
                         NG_MAX_PASS_BYTES >> 30);
    cache->byte_count += byte_count;
    return true;
}

bool asset_path_is_embedded(const char *path) {
    return g_str_has_prefix(path, EMBEDDED_PREFIX);
}

const char *asset_cache_embed_base64(AssetCache *cache, const char *name, const char *base64,
                                     GError **error) {
    gsize length = 0;
    void *data = g_base64_decode(base64, &length);
    g_autoptr(GBytes) contents = g_bytes_new_take(g_realloc(data, length), length);
    g_autofree char *hash = g_compute_checksum_for_bytes(G_CHECKSUM_SHA1, contents);
    g_autofree char *path = g_strdup_printf(EMBEDDED_PREFIX "%.16s/%.255s", hash, name);
    void *key = nullptr;
    if (g_hash_table_lookup_extended(cache->embedded_files, path, &key, nullptr))
        return key;
    if (!reserve_bytes(cache, name, length + strlen(path), error))
        return nullptr;
    g_hash_table_insert(cache->embedded_files, path, g_steal_pointer(&contents));
    return g_steal_pointer(&path);
}

static bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && g_ascii_strcasecmp(dot, extension) == 0;
}

bool asset_path_is_lut(const char *path) {
    return has_extension(path, ".cube") || has_extension(path, ".3dl");
}

static bool is_color_image(const ng_param *param) {
    return param && param->is_color_image;
}

static ng_asset *parse_lut(const char *name, const char *text, size_t length, GError **error) {
    static const char line_prefix[] = "line ";
    ng_error cause;
    ng_asset *asset = has_extension(name, ".3dl") ? ng_asset_from_3dl(text, length, &cause)
                                                  : ng_asset_from_cube(text, length, &cause);
    if (!asset && g_str_has_prefix(cause.message, line_prefix))
        error_set(error, "%s:%s", name, cause.message + strlen(line_prefix));
    else if (!asset)
        error_set(error, "%s: %s", name, cause.message);
    return asset;
}

ng_asset *asset_decode(const ng_param *param, const char *name, const void *data, size_t length,
                       GError **error) {
    if (asset_path_is_lut(name))
        return parse_lut(name, data, length, error);
    g_auto(ng_image) image = {};
    if (!(is_color_image(param) ? image_decode : image_decode_data)(data, length, &image, error)) {
        g_prefix_error(error, "%s: ", name);
        return nullptr;
    }
    ng_error cause;
    ng_asset *asset = ng_asset_from_picture(&image, &cause);
    if (!asset)
        error_set(error, "%s: %s", name, cause.message);
    return asset;
}

static GBytes *find_in_memory(const AssetCache *cache, const char *path) {
    if (asset_path_is_embedded(path))
        return g_hash_table_lookup(cache->embedded_files, path);
    return cache->bundle ? file_bundle_find(cache->bundle, path) : nullptr;
}

static GBytes *read_contents(const AssetCache *cache, const char *path, GError **error) {
    GBytes *in_memory = find_in_memory(cache, path);
    if (in_memory)
        return g_bytes_ref(in_memory);
    if (asset_path_is_embedded(path) || (cache->is_bundle_only && !paths_is_shipped(path))) {
        error_set(error, "%s: no such embedded file", path);
        return nullptr;
    }
    size_t length = 0;
    size_t limit = asset_path_is_lut(path) ? MAX_LUT_FILE_BYTES : IMAGE_MAX_FILE_BYTES;
    char *data = files_read(path, limit, &length, error);
    return data ? g_bytes_new_take(data, length) : nullptr;
}

/* The matching entry of the previous cache, if its file has not changed. */
static const CacheEntry *find_previous_entry(const AssetCache *cache, const CacheEntry *entry,
                                             const char *path, const GPtrArray *stamped_paths) {
    const CacheEntry *previous =
        cache->previous ? g_hash_table_lookup(cache->previous->entries, entry) : nullptr;
    if (!previous || !previous->asset)
        return nullptr;
    /* The path of an embedded file contains the hash of its contents. */
    bool is_current =
        asset_path_is_embedded(path) || (!cache->bundle && !cache->previous->bundle &&
                                         file_stamp_is_current(previous->stamp, stamped_paths));
    return is_current ? previous : nullptr;
}

static void load_entry(AssetCache *cache, CacheEntry *entry, const ng_param *param,
                       const char *path) {
    g_autoptr(GPtrArray) stamped_paths = g_ptr_array_new();
    g_ptr_array_add(stamped_paths, entry->path);
    if (entry->failure && file_stamp_is_current(entry->stamp, stamped_paths))
        return;
    g_clear_error(&entry->failure);
    entry->stamp = file_stamp_compute(stamped_paths, g_get_real_time());
    const CacheEntry *previous = find_previous_entry(cache, entry, path, stamped_paths);
    g_autoptr(GBytes) contents = nullptr;
    ng_asset *asset = nullptr;
    if (previous) {
        asset = ng_asset_retain(previous->asset);
        contents = previous->contents ? g_bytes_ref(previous->contents) : nullptr;
    } else {
        contents = read_contents(cache, path, &entry->failure);
        if (!contents)
            return;
        size_t length = 0;
        const void *data = g_bytes_get_data(contents, &length);
        asset = asset_decode(param, path, data ? data : "", length, &entry->failure);
    }
    if (!asset)
        return;
    if (contents && g_bytes_get_size(contents) > MAX_RETAINED_BYTES)
        g_clear_pointer(&contents, g_bytes_unref);
    size_t byte_count = ng_asset_bytes(asset) + (contents ? g_bytes_get_size(contents) : 0);
    if (!reserve_bytes(cache, path, byte_count, &entry->failure)) {
        ng_asset_release(asset);
        return;
    }
    entry->asset = asset;
    entry->contents = g_steal_pointer(&contents);
    g_hash_table_insert(cache->by_asset, asset, entry);
}

ng_asset *asset_cache_load(AssetCache *cache, const ng_param *param, const char *path,
                           GError **error) {
    g_autofree char *absolute_path =
        asset_path_is_embedded(path) ? g_strdup(path) : g_canonicalize_filename(path, nullptr);
    CacheEntry key = {.path = absolute_path, .is_color_image = is_color_image(param)};
    CacheEntry *entry = g_hash_table_lookup(cache->entries, &key);
    if (!entry) {
        entry = g_memdup2(&key, sizeof key);
        entry->path = g_steal_pointer(&absolute_path);
        g_hash_table_add(cache->entries, entry);
    }
    if (!entry->asset)
        load_entry(cache, entry, param, path);
    if (!entry->asset)
        error_set(error, "%s", entry->failure->message);
    return entry->asset;
}

const char *asset_cache_get_path(const AssetCache *cache, const ng_asset *asset) {
    const CacheEntry *entry = g_hash_table_lookup(cache->by_asset, asset);
    return entry ? entry->path : nullptr;
}

GBytes *asset_cache_get_contents(const AssetCache *cache, const ng_asset *asset) {
    return ((const CacheEntry *)g_hash_table_lookup(cache->by_asset, asset))->contents;
}

void asset_cache_list_files(const AssetCache *cache, GPtrArray *paths) {
    GHashTableIter entries;
    g_hash_table_iter_init(&entries, cache->entries);
    for (void *entry = nullptr; g_hash_table_iter_next(&entries, &entry, nullptr);)
        g_ptr_array_add(paths, g_strdup(((const CacheEntry *)entry)->path));
}

guint asset_cache_count_entries(const AssetCache *cache) {
    return g_hash_table_size(cache->entries);
}
