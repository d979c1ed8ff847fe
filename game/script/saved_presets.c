/* Finds, runs and writes saved preset files. */
#include "script/saved_presets.h"

#include "base/files.h"
#include "base/paths.h"
#include "effect_stack/edits.h"
#include "effect_stack/preset_mixer.h"
#include "effect_stack/preset_writer.h"
#include "effect_stack/stack_components.h"
#include "effect_stack/stack_presets.h"
#include "script/sandbox/loader.h"

#include <string.h>

GPtrArray *saved_preset_list_paths(void) {
    g_autofree char *directory = paths_get_user_config("presets");
    return files_list_directory(directory, ".lua");
}

static bool run_preset_file(SavedPresetLoader *loader, const char *path, GError **error) {
    PresetRegistry *registry = stack_get_presets(loader->stack);
    const char *outer_path = registry->loading_path;
    guint side_effect_count = loader->count_side_effects(loader->data);
    registry->loading_path = path;
    registry->last_defined = nullptr;
    bundle_recorder_add_preset_file(loader->recorder, path);
    bool succeeded = sandbox_run_file(loader->sandbox, path, 0, error);
    registry->loading_path = outer_path;
    if (succeeded &&
        (!registry->last_defined || loader->count_side_effects(loader->data) != side_effect_count))
        g_hash_table_add(registry->used_paths, g_strdup(path));
    return succeeded;
}

/* Whether a preset from the file at `path` is current or has unsaved edits. */
static bool is_file_in_use(const Stack *stack, const char *path) {
    FOR_EACH (const PresetInstance, instance, preset_mixer_get_instances(stack_get_mixer(stack)))
        if ((instance->is_current || instance->is_edited) &&
            g_strcmp0(preset_registry_find(stack_get_presets(stack), instance->preset_name, nullptr)
                          ->source_path,
                      path) == 0)
            return true;
    return false;
}

/* An invalid file fails a reload only if its preset is in use, so that the previous stack remains.
 */
static bool skip_invalid_file(SavedPresetLoader *loader, const char *path, const GError *failure,
                              GError **error) {
    if (loader->previous_stack && is_file_in_use(loader->previous_stack, path))
        return error_set(error, "%s", failure->message);
    if (!loader->warning)
        loader->warning = g_strdup_printf("%s; that preset was skipped", failure->message);
    return true;
}

bool saved_presets_run_pending(SavedPresetLoader *loader, bool retries_later, GError **error) {
    /* A file may load another through fx.use, which removes that one from pending_paths. */
    g_autoptr(GPtrArray) failed_paths = g_ptr_array_new_with_free_func(g_free);
    while (loader->pending_paths->len > 0) {
        g_autofree char *path = g_ptr_array_steal_index(loader->pending_paths, 0);
        g_autoptr(GError) failure = nullptr;
        if (run_preset_file(loader, path, &failure))
            continue;
        if (retries_later)
            g_ptr_array_add(failed_paths, g_steal_pointer(&path));
        else if (!skip_invalid_file(loader, path, failure, error))
            return false;
    }
    g_ptr_array_extend_and_steal(loader->pending_paths, g_steal_pointer(&failed_paths));
    return true;
}

bool saved_presets_load_named(SavedPresetLoader *loader, const char *name, bool replaces_existing,
                              GError **error) {
    bool is_known = preset_registry_find(stack_get_presets(loader->stack), name, nullptr);
    if (is_known && !(replaces_existing && loader->loads_all_files))
        return true;
    g_autofree char *expected_path = saved_preset_get_path(name);
    const char *file_name = strrchr(expected_path, '/');
    for (guint i = 0; i < loader->pending_paths->len; i++) {
        if (!g_str_has_suffix(loader->pending_paths->pdata[i], file_name))
            continue;
        g_autofree char *path = g_ptr_array_steal_index(loader->pending_paths, i);
        return run_preset_file(loader, path, error);
    }
    /* A file that the user wrote may have a different name from its preset. */
    return is_known || !loader->loads_all_files || saved_presets_run_pending(loader, true, error);
}

/* Percent-encoding prevents a name from escaping the directory or creating a hidden file. */
char *saved_preset_get_path(const char *name) {
    g_autofree char *escaped = g_uri_escape_string(name, " '(),+&!", true);
    bool is_hidden = escaped[0] == '.';
    g_autofree char *relative =
        g_strconcat("presets/", is_hidden ? "%2E" : "", escaped + is_hidden, ".lua", nullptr);
    return paths_get_user_config(relative);
}

GPtrArray *saved_preset_list_names(void) {
    g_autofree char *directory = paths_get_user_config("presets");
    g_autoptr(GPtrArray) escaped = g_ptr_array_new_with_free_func(g_free);
    files_append_stems(escaped, directory, ".lua");
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < escaped->len; i++) {
        char *name = g_uri_unescape_string(escaped->pdata[i], nullptr);
        if (name)
            g_ptr_array_add(names, name);
    }
    return names;
}

bool saved_presets_save(SavedPresetLoader *loader, const char *name, GError **error) {
    if (!name[0] || strlen(name) > MAX_NAME_BYTES)
        return error_set(error, "a preset's name must have 1 to %d bytes", MAX_NAME_BYTES);
    g_autofree char *path = saved_preset_get_path(name);
    g_autofree char *directory = g_path_get_dirname(path);
    g_autofree char *text = preset_writer_serialize_stack(loader->stack, name, error);
    if (!text || !files_create_directory(directory, error) ||
        !files_write(path, text, strlen(text), error) || !run_preset_file(loader, path, error))
        return false;
    stack_revert_saved_edits(loader->stack);
    return stack_choose_preset(loader->stack, name, error);
}
