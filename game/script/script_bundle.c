/* Records, encodes and decodes script bundles. */
#include "script/script_bundle.h"

#include "base/paths.h"
#include "effect_stack/pass_list.h"
#include "effect_stack/preset_registry.h"
#include "effect_stack/stack_components.h"
#include "effect_stack/user_state.h"

struct BundleRecorder {
    GPtrArray *steps; /* GVariant (yay) */
    bool has_code;    /* relative paths in -e code need the working directory */
    bool has_oversized_file;
    FileBundle *files;
    GHashTable *preset_assets; /* a saved preset's path -> FileBundle */
    GVariant *user_state;
};

static void unref_variant(void *variant) {
    g_variant_unref(variant);
}

static void destroy_bundle(void *bundle) {
    file_bundle_destroy(bundle);
}

BundleRecorder *bundle_recorder_create(void) {
    BundleRecorder *recorder = g_new0(BundleRecorder, 1);
    recorder->steps = g_ptr_array_new_with_free_func(unref_variant);
    recorder->files = file_bundle_create(nullptr);
    recorder->preset_assets =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, destroy_bundle);
    return recorder;
}

void bundle_recorder_destroy(BundleRecorder *recorder) {
    g_ptr_array_unref(recorder->steps);
    file_bundle_destroy(recorder->files);
    g_hash_table_unref(recorder->preset_assets);
    g_clear_pointer(&recorder->user_state, g_variant_unref);
    g_free(recorder);
}

FileBundle *bundle_recorder_get_files(BundleRecorder *recorder) {
    return recorder->files;
}

static bool is_file_step(LoadStepKind kind) {
    return kind == LOAD_FILE || kind == LOAD_PRESET_FILE || kind == LOAD_DROPPED_FILE;
}

void bundle_recorder_add_step(BundleRecorder *recorder, LoadStep step) {
    if (!recorder)
        return;
    g_autofree char *text =
        is_file_step(step.kind) ? g_canonicalize_filename(step.text, nullptr) : g_strdup(step.text);
    g_ptr_array_add(recorder->steps, g_variant_ref_sink(g_variant_new("(y^ay)", step.kind, text)));
    recorder->has_code |= step.kind == LOAD_CODE;
}

void bundle_recorder_add_preset_file(BundleRecorder *recorder, const char *path) {
    if (recorder)
        g_hash_table_insert(recorder->preset_assets, g_strdup(path), file_bundle_create(nullptr));
}

void bundle_recorder_add_asset(BundleRecorder *recorder, const Stack *stack,
                               const ng_asset *asset) {
    const char *path = asset_cache_get_path(stack_get_assets(stack), asset);
    if (!recorder || !path || asset_path_is_embedded(path) || paths_is_shipped(path))
        return;
    GBytes *contents = asset_cache_get_contents(stack_get_assets(stack), asset);
    const char *preset_path = stack_get_presets(stack)->loading_path;
    FileBundle *bundle =
        preset_path ? g_hash_table_lookup(recorder->preset_assets, preset_path) : recorder->files;
    if (contents)
        file_bundle_add(bundle, path, contents);
    recorder->has_oversized_file |= !contents;
}

void bundle_recorder_start(BundleRecorder *recorder, const Stack *stack) {
    g_clear_pointer(&recorder->user_state, g_variant_unref);
    recorder->user_state = user_state_capture(stack, USER_STATE_LIVE);
    /* Files that the user selected in the panel were not loaded by a script. */
    FOR_EACH (const Pass, pass, stack_get_pass_list(stack)->passes)
        for (int param = 0; param < pass->effect->param_count; param++)
            if (pass_get_param_state(pass, param)->is_edited)
                bundle_recorder_add_asset(recorder, stack, pass_get_value(pass, param).asset);
}

static bool is_named_by_step(const BundleRecorder *recorder, const char *path) {
    for (guint i = 0; i < recorder->steps->len; i++) {
        const char *text = nullptr;
        g_variant_get(recorder->steps->pdata[i], "(y^&ay)", nullptr, &text);
        if (g_str_equal(text, path))
            return true;
    }
    return false;
}

static void add_file(GVariantBuilder *files, const FileBundle *bundle, const char *path) {
    g_variant_builder_add(
        files, "(^ay@ay)", path,
        g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, file_bundle_find(bundle, path), true));
}

/* Returns the assets of the saved preset at `path`, or nullptr for any other file. */
static const FileBundle *find_preset_assets(const BundleRecorder *recorder, const char *path,
                                            const char **preset_path) {
    GHashTableIter presets;
    g_hash_table_iter_init(&presets, recorder->preset_assets);
    for (void *key = nullptr, *bundle = nullptr; g_hash_table_iter_next(&presets, &key, &bundle);) {
        g_autofree char *absolute = g_canonicalize_filename(key, nullptr);
        *preset_path = key;
        if (g_str_equal(absolute, path))
            return bundle;
    }
    return nullptr;
}

GBytes *bundle_recorder_encode(const BundleRecorder *recorder, const Stack *stack) {
    if (recorder->has_oversized_file)
        return nullptr;
    GVariantBuilder presets = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("aay"));
    GVariantBuilder files = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(ayay)"));
    g_autoptr(GPtrArray) paths = file_bundle_list_paths(recorder->files);
    FOR_EACH (const char, path, paths) {
        const char *preset_path = nullptr;
        const FileBundle *assets = find_preset_assets(recorder, path, &preset_path);
        bool is_needed =
            assets ? g_hash_table_contains(stack_get_presets(stack)->used_paths, preset_path)
                   : !paths_is_shipped(path);
        if (!is_needed && !is_named_by_step(recorder, path))
            continue;
        add_file(&files, recorder->files, path);
        if (!assets)
            continue;
        g_variant_builder_add(&presets, "^ay", path);
        g_autoptr(GPtrArray) asset_paths = file_bundle_list_paths(assets);
        for (guint k = 0; k < asset_paths->len; k++)
            add_file(&files, assets, asset_paths->pdata[k]);
    }
    g_autofree char *directory = recorder->has_code ? g_get_current_dir() : g_strdup("/");
    GVariant *steps = g_variant_new_array(
        G_VARIANT_TYPE("(yay)"), (GVariant **)recorder->steps->pdata, recorder->steps->len);
    g_autoptr(GVariant) script_bundle = g_variant_ref_sink(g_variant_new(
        "(^ay@a(yay)aaya(ayay)@a{sv})", directory, steps, &presets, &files, recorder->user_state));
    return g_variant_get_data_as_bytes(script_bundle);
}

static void decode_files(ScriptBundle *script_bundle) {
    const char *directory = nullptr;
    g_variant_get_child(script_bundle->serialized, 0, "^&ay", &directory);
    script_bundle->files = file_bundle_create(directory);
    g_autoptr(GVariantIter) files = nullptr;
    g_variant_get_child(script_bundle->serialized, 3, "a(ayay)", &files);
    const char *path = nullptr;
    for (GVariant *contents = nullptr; g_variant_iter_next(files, "(^&ay@ay)", &path, &contents);) {
        g_autoptr(GBytes) bytes = g_variant_get_data_as_bytes(contents);
        file_bundle_add(script_bundle->files, path, bytes);
        g_variant_unref(contents);
    }
}

ScriptBundle *script_bundle_decode(GBytes *bytes) {
    ScriptBundle *script_bundle = g_new(ScriptBundle, 1);
    script_bundle->serialized = g_variant_ref_sink(
        g_variant_new_from_bytes(G_VARIANT_TYPE(SCRIPT_BUNDLE_TYPE), bytes, false));
    script_bundle->steps = g_array_new(false, false, sizeof(LoadStep));
    script_bundle->saved_preset_paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GVariantIter) steps = nullptr;
    g_autoptr(GVariantIter) presets = nullptr;
    g_variant_get(script_bundle->serialized, "(aya(yay)aaya(ayay)@a{sv})", nullptr, &steps,
                  &presets, nullptr, &script_bundle->user_state);
    for (LoadStep step; g_variant_iter_next(steps, "(y^&ay)", &step.kind, &step.text);)
        g_array_append_val(script_bundle->steps, step);
    for (char *path = nullptr; g_variant_iter_next(presets, "^ay", &path);)
        g_ptr_array_add(script_bundle->saved_preset_paths, path);
    decode_files(script_bundle);
    return script_bundle;
}

void script_bundle_destroy(ScriptBundle *script_bundle) {
    g_variant_unref(script_bundle->user_state);
    file_bundle_destroy(script_bundle->files);
    g_ptr_array_unref(script_bundle->saved_preset_paths);
    g_array_unref(script_bundle->steps);
    g_variant_unref(script_bundle->serialized);
    g_free(script_bundle);
}
