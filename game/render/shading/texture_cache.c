/* Texture cache: resolves image names, enforces the memory limits and decodes in parallel. */
#include "render/shading/texture_cache.h"

#include "base/files.h"
#include "base/paths.h"
#include "base/source_location.h"
#include "base/suggestion.h"
#include "image/image_file.h"
#include "image/image_size.h"
#include "render/shading/text_texture.h"
#include "render/shading/texture_budget.h"

#define SURFACE_SUFFIX "_surface"

/* A level's textures lose resolution to fit these. A reload may hold two levels at once. */
constexpr size_t IMAGE_TEXTURE_BYTES = 768 * MEBIBYTE;
constexpr size_t TEXT_TEXTURE_BYTES = 640 * MEBIBYTE;
/* A level that exceeds one of these is rejected, because it would take too long to decode. */
constexpr guint MAX_IMAGE_COUNT = 1024;
constexpr int64_t MAX_MEGAPIXELS = 280;
constexpr int64_t MAX_FILE_MEBIBYTES = 1024;
/* Larger images are decoded one at a time, so that peak memory is independent of thread count. */
constexpr int64_t MAX_PARALLEL_PIXELS = 2048 * 2048;

typedef struct {
    char *source;       /* the image's path, or the text */
    char *surface_path; /* nullptr for text */
    bool has_surface;
    int image_width;
    int64_t pixel_count, file_bytes; /* of the image and its surface image together */
    TextureSize full_size;           /* zero until it is measured */
    TextureSize size;                /* what this generation's budget allows */
    Texture *texture;                /* the loaded level may be using it */
    TextureSize texture_size;
    Texture *replacement; /* replaces `texture` if this generation loads */
    GError *error;
    unsigned generation; /* the last one that requested it */
} Entry;

typedef struct {
    Entry *entry;
    const Texture **slot;
} Request;

struct TextureCache {
    ImageLoader *load_image;
    GHashTable *images, *texts; /* entries by their source */
    GHashTable *images_by_name; /* this generation's, by DIRECTORY/NAME */
    const char *level_path;
    unsigned generation;
    GArray *requests;
    GPtrArray *requested_images, *requested_texts; /* this generation's entries, each once */
    GPtrArray *paths;
    GError *error; /* of the first request that failed */
    Typeface *typeface;
};

static void destroy_entry(void *data) {
    Entry *entry = data;
    g_free(entry->source);
    g_free(entry->surface_path);
    texture_destroy(entry->texture);
    g_clear_error(&entry->error);
    g_free(entry);
}

TextureCache *texture_cache_create(ImageLoader *load_image) {
    TextureCache *cache = g_new0(TextureCache, 1);
    cache->load_image = load_image;
    cache->images = g_hash_table_new_full(g_str_hash, g_str_equal, nullptr, destroy_entry);
    cache->texts = g_hash_table_new_full(g_str_hash, g_str_equal, nullptr, destroy_entry);
    cache->images_by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    cache->requests = g_array_new(false, false, sizeof(Request));
    cache->requested_images = g_ptr_array_new();
    cache->requested_texts = g_ptr_array_new();
    cache->paths = g_ptr_array_new_with_free_func(g_free);
    return cache;
}

void texture_cache_destroy(TextureCache *cache) {
    g_hash_table_unref(cache->images);
    g_hash_table_unref(cache->texts);
    g_hash_table_unref(cache->images_by_name);
    g_array_unref(cache->requests);
    g_ptr_array_unref(cache->requested_images);
    g_ptr_array_unref(cache->requested_texts);
    g_ptr_array_unref(cache->paths);
    typeface_destroy(cache->typeface);
    g_free(cache);
}

const GPtrArray *texture_cache_get_paths(const TextureCache *cache) {
    return cache->paths;
}

void texture_cache_begin(TextureCache *cache, const char *level_path) {
    cache->level_path = level_path;
    cache->generation++;
    g_hash_table_remove_all(cache->images_by_name);
    g_array_set_size(cache->requests, 0);
    g_ptr_array_set_size(cache->requested_images, 0);
    g_ptr_array_set_size(cache->requested_texts, 0);
}

static Entry *request_entry(TextureCache *cache, GHashTable *table, GPtrArray *requested,
                            const char *source) {
    Entry *entry = g_hash_table_lookup(table, source);
    if (!entry) {
        entry = g_new0(Entry, 1);
        entry->source = g_strdup(source);
        g_hash_table_insert(table, entry->source, entry);
    }
    if (entry->generation != cache->generation)
        g_ptr_array_add(requested, entry);
    entry->generation = cache->generation;
    return entry;
}

static void report_unknown_name(TextureCache *cache, const char *local, const char *shipped,
                                const char *name) {
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    files_append_stems(names, local, ".png");
    files_append_stems(names, shipped, ".png");
    Suggestion suggestion = {.unknown_name = name};
    for (guint i = 0; i < names->len; i++)
        if (!g_str_has_suffix(names->pdata[i], SURFACE_SUFFIX))
            suggestion_add_candidate(&suggestion, names->pdata[i]);
    error_set(&cache->error, "there is no image '%s' in %s or %s%s", name, local, shipped,
              suggestion_format_hint(&suggestion));
    error_prefix_identifier_line(&cache->error, cache->level_path, name);
    /* Watched, so that creating the file reloads the level. */
    g_ptr_array_add(cache->paths, g_strconcat(local, "/", name, ".png", nullptr));
}

/* The image's path without its extension, or nullptr. `name` cannot escape `directory`. */
static char *find_stem(const char *directory, const char *name) {
    g_autofree char *path = g_strconcat(directory, "/", name, ".png", nullptr);
    bool found = !strchr(name, '/') && g_file_test(path, G_FILE_TEST_IS_REGULAR);
    return found ? g_build_filename(directory, name, nullptr) : nullptr;
}

static Entry *find_image(TextureCache *cache, const char *directory, const char *name) {
    g_autofree char *level_directory = g_path_get_dirname(cache->level_path);
    g_autofree char *assets = paths_get_shipped("assets");
    g_autofree char *local = g_build_filename(level_directory, directory, nullptr);
    g_autofree char *shipped = g_build_filename(assets, directory, nullptr);
    g_autofree char *stem = find_stem(local, name);
    if (!stem)
        stem = find_stem(shipped, name);
    if (!stem) {
        report_unknown_name(cache, local, shipped, name);
        return nullptr;
    }
    g_autofree char *path = g_strconcat(stem, ".png", nullptr);
    Entry *entry = request_entry(cache, cache->images, cache->requested_images, path);
    if (!entry->surface_path) {
        entry->surface_path = g_strconcat(stem, SURFACE_SUFFIX ".png", nullptr);
        g_ptr_array_add(cache->paths, g_strdup(path));
        g_ptr_array_add(cache->paths, g_strdup(entry->surface_path));
    }
    return entry;
}

void texture_cache_request_image(TextureCache *cache, const char *directory, const char *name,
                                 const Texture **slot) {
    if (cache->error)
        return;
    g_autofree char *key = g_strconcat(directory, "/", name, nullptr);
    Request request = {g_hash_table_lookup(cache->images_by_name, key), slot};
    if (!request.entry) {
        request.entry = find_image(cache, directory, name);
        if (!request.entry)
            return;
        g_hash_table_insert(cache->images_by_name, g_steal_pointer(&key), request.entry);
    }
    g_array_append_val(cache->requests, request);
    if (cache->requested_images->len > MAX_IMAGE_COUNT)
        error_set(&cache->error, "%s: a level can use at most %u images", cache->level_path,
                  MAX_IMAGE_COUNT);
}

void texture_cache_request_text(TextureCache *cache, const char *text, const Texture **slot) {
    Request request = {request_entry(cache, cache->texts, cache->requested_texts, text), slot};
    g_array_append_val(cache->requests, request);
}

/* Adds one file's cost to the entry's. */
static bool measure_file(Entry *entry, const char *path, int *width, int *height, GError **error) {
    size_t size = 0;
    if (!files_get_regular_size(path, &size, error) || !image_read_size(path, width, height, error))
        return false;
    entry->file_bytes += size;
    entry->pixel_count += (int64_t)*width * *height;
    return true;
}

static bool measure_image(Entry *entry, GError **error) {
    int width = 0;
    int height = 0;
    entry->pixel_count = entry->file_bytes = 0;
    entry->has_surface = g_file_test(entry->surface_path, G_FILE_TEST_EXISTS);
    if ((entry->has_surface && !measure_file(entry, entry->surface_path, &width, &height, error)) ||
        !measure_file(entry, entry->source, &width, &height, error))
        return false;
    entry->image_width = width;
    entry->full_size = texture_get_full_size(width, height);
    return true;
}

static bool measure_images(const TextureCache *cache, GError **error) {
    int64_t pixel_count = 0;
    int64_t file_bytes = 0;
    for (guint i = 0; i < cache->requested_images->len; i++) {
        Entry *entry = cache->requested_images->pdata[i];
        if (!entry->texture && !measure_image(entry, error))
            return false;
        pixel_count += entry->pixel_count;
        file_bytes += entry->file_bytes;
        if (pixel_count > MAX_MEGAPIXELS * 1000000)
            return error_set(error,
                             "%s: a level's images can have at most %d million pixels in all; %s "
                             "exceeds that limit",
                             cache->level_path, (int)MAX_MEGAPIXELS, entry->source);
        if (file_bytes > MAX_FILE_MEBIBYTES * (int64_t)MEBIBYTE)
            return error_set(error,
                             "%s: a level's image files can have at most %d MiB in all; %s exceeds "
                             "that limit",
                             cache->level_path, (int)MAX_FILE_MEBIBYTES, entry->source);
    }
    return true;
}

/* Heights, gloss and distances are not colors, so a color profile must not change them. */
static bool load_data_image(const char *path, ng_image *image, GError **error) {
    size_t length = 0;
    g_autofree char *data = files_read(path, MAX_FILE_MEBIBYTES * MEBIBYTE, &length, error);
    if (!data)
        return false;
    if (image_decode_data(data, length, image, error))
        return true;
    g_prefix_error(error, "%s: ", path);
    return false;
}

static bool load_typeface(TextureCache *cache, GError **error) {
    g_autofree char *path = paths_get_shipped(TYPEFACE_FILE);
    g_auto(ng_image) atlas = {};
    if (load_data_image(path, &atlas, error))
        cache->typeface = typeface_create(&atlas, error);
    return cache->typeface != nullptr;
}

static bool measure_texts(TextureCache *cache, GError **error) {
    if (cache->requested_texts->len > 0 && !cache->typeface && !load_typeface(cache, error))
        return false;
    for (guint i = 0; i < cache->requested_texts->len; i++) {
        Entry *entry = cache->requested_texts->pdata[i];
        if (!entry->texture)
            entry->full_size = text_texture_get_full_size(cache->typeface, entry->source);
    }
    return true;
}

static void assign_sizes(const GPtrArray *entries, size_t max_bytes) {
    g_autofree TextureSize *sizes = g_new(TextureSize, entries->len);
    for (guint i = 0; i < entries->len; i++)
        sizes[i] = ((Entry *)entries->pdata[i])->full_size;
    texture_budget_fit(sizes, (int)entries->len, max_bytes);
    for (guint i = 0; i < entries->len; i++)
        ((Entry *)entries->pdata[i])->size = sizes[i];
}

static void load_entry(const TextureCache *cache, Entry *entry) {
    g_auto(ng_image) color = {};
    g_auto(ng_image) surface = {};
    if (cache->load_image(entry->source, &color, &entry->error) &&
        (!entry->has_surface || load_data_image(entry->surface_path, &surface, &entry->error))) {
        /* An orientation tag may have transposed the image. */
        TextureSize size = color.width == entry->image_width
                               ? entry->size
                               : (TextureSize){entry->size.height, entry->size.width};
        entry->replacement = texture_create(&color, entry->has_surface ? &surface : nullptr, size);
    }
}

typedef struct {
    const TextureCache *cache;
    const GPtrArray *entries;
    bool is_serial;
} TextureJob;

static void create_texture_range(void *context, int begin, int end, int) {
    const TextureJob *job = context;
    for (int i = begin; i < end; i++) {
        Entry *entry = job->entries->pdata[i];
        bool is_current = entry->texture && entry->texture_size.width == entry->size.width &&
                          entry->texture_size.height == entry->size.height;
        if (is_current || job->is_serial != (entry->pixel_count > MAX_PARALLEL_PIXELS))
            continue;
        if (entry->surface_path)
            load_entry(job->cache, entry);
        else
            entry->replacement =
                text_texture_create(job->cache->typeface, entry->source, entry->size);
    }
}

/* Gives a `replacement` to each entry that has no texture of its size. */
static bool create_textures(const TextureCache *cache, const GPtrArray *entries, size_t max_bytes,
                            ng_workers *workers, GError **error) {
    assign_sizes(entries, max_bytes);
    int count = (int)entries->len;
    create_texture_range(&(TextureJob){cache, entries, true}, 0, count, 0);
    ng_workers_run(workers, count, 1, create_texture_range, &(TextureJob){cache, entries, false});
    for (int i = 0; i < count; i++) {
        Entry *entry = entries->pdata[i];
        if (entry->error) {
            g_propagate_error(error, g_steal_pointer(&entry->error));
            return false;
        }
    }
    return true;
}

/* Installs the entries' replacements if `succeeded`, and discards them otherwise. */
static void finish_entries(const GPtrArray *entries, bool succeeded) {
    for (guint i = 0; i < entries->len; i++) {
        Entry *entry = entries->pdata[i];
        g_clear_error(&entry->error);
        if (succeeded && entry->replacement) {
            texture_destroy(entry->texture);
            entry->texture = g_steal_pointer(&entry->replacement);
            entry->texture_size = entry->size;
        }
        g_clear_pointer(&entry->replacement, texture_destroy);
    }
}

static gboolean is_stale(void *, void *entry, void *cache) {
    return ((Entry *)entry)->generation != ((TextureCache *)cache)->generation;
}

/* Earlier levels' images stay cached only while the total is within the budget. */
static void evict_unused_images(const TextureCache *cache) {
    g_autoptr(GList) entries = g_hash_table_get_values(cache->images);
    size_t total_bytes = 0;
    for (const GList *link = entries; link; link = link->next) {
        const Entry *entry = link->data;
        total_bytes += entry->texture ? texture_get_byte_count(entry->texture_size) : 0;
    }
    for (const GList *link = entries; link && total_bytes > IMAGE_TEXTURE_BYTES;
         link = link->next) {
        Entry *entry = link->data;
        if (entry->generation != cache->generation)
            g_clear_pointer(&entry->texture, texture_destroy);
    }
}

bool texture_cache_load(TextureCache *cache, ng_workers *workers, GError **error) {
    if (cache->error) {
        g_propagate_error(error, g_steal_pointer(&cache->error));
        return false;
    }
    bool succeeded =
        measure_images(cache, error) && measure_texts(cache, error) &&
        create_textures(cache, cache->requested_images, IMAGE_TEXTURE_BYTES, workers, error) &&
        create_textures(cache, cache->requested_texts, TEXT_TEXTURE_BYTES, workers, error);
    finish_entries(cache->requested_images, succeeded);
    finish_entries(cache->requested_texts, succeeded);
    if (!succeeded)
        return false;
    for (guint i = 0; i < cache->requests->len; i++) {
        Request request = g_array_index(cache->requests, Request, i);
        *request.slot = request.entry->texture;
    }
    /* Otherwise each edit of a sign would leak a texture. */
    g_hash_table_foreach_remove(cache->texts, is_stale, cache);
    evict_unused_images(cache);
    return true;
}
