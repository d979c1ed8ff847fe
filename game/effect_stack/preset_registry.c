/* Definition and lookup of presets. */
#include "effect_stack/preset_registry.h"

#include "base/suggestion.h"
#include "effect_stack/for_each.h"
#include "effect_stack/pass_state.h"

/* Presets are allocated outside Lua's memory limit, so they need limits of their own. */
constexpr int MAX_PRESETS = 1024;
constexpr int MAX_PRESET_PASSES = 65536;

static void destroy_preset(void *pointer) {
    Preset *preset = pointer;
    g_ptr_array_unref(preset->passes);
    g_ptr_array_unref(preset->excluded_names);
    g_ptr_array_unref(preset->inherited_passes);
    g_ptr_array_unref(preset->inherited_scripts);
    g_free(preset->source_path);
    g_free(preset->name);
    g_free(preset->help);
    g_free(preset);
}

void preset_registry_init(PresetRegistry *registry) {
    *registry = (PresetRegistry){
        .presets = g_ptr_array_new_with_free_func(destroy_preset),
        .used_paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr)};
}

void preset_registry_clear(PresetRegistry *registry) {
    g_ptr_array_unref(registry->presets);
    g_clear_pointer(&registry->draft, destroy_preset);
    g_hash_table_unref(registry->used_paths);
}

int preset_registry_find_index(const PresetRegistry *registry, const char *name) {
    for (guint i = 0; i < registry->presets->len; i++)
        if (g_strcmp0(((const Preset *)registry->presets->pdata[i])->name, name) == 0)
            return (int)i;
    return (int)registry->presets->len;
}

const Preset *preset_registry_find(const PresetRegistry *registry, const char *name,
                                   GError **error) {
    guint index = preset_registry_find_index(registry, name);
    if (index < registry->presets->len)
        return registry->presets->pdata[index];
    Suggestion names = {.unknown_name = name};
    FOR_EACH (Preset, preset, registry->presets)
        suggestion_add_candidate(&names, preset->name);
    error_set(error, "unknown preset '%s'%s", name, suggestion_format_hint(&names));
    return nullptr;
}

void preset_registry_mark_used(PresetRegistry *registry, const Preset *preset) {
    if (preset->source_path)
        g_hash_table_add(registry->used_paths, g_strdup(preset->source_path));
}

Preset *preset_registry_create_draft(PresetRegistry *registry, const char *name) {
    g_clear_pointer(&registry->draft, destroy_preset);
    registry->draft = g_new(Preset, 1);
    *registry->draft = (Preset){.name = g_strdup(name),
                                .passes = g_ptr_array_new_with_free_func(pass_unref),
                                .excluded_names = g_ptr_array_new_with_free_func(g_free),
                                .source_path = g_strdup(registry->loading_path),
                                .inherited_passes = g_ptr_array_new_with_free_func(pass_unref),
                                .inherited_scripts = g_ptr_array_new_with_free_func(g_free)};
    return registry->draft;
}

static int count_passes(const Preset *preset) {
    return (int)(preset->passes->len + preset->inherited_passes->len);
}

bool preset_registry_commit_draft(PresetRegistry *registry, GError **error) {
    int index = preset_registry_find_index(registry, registry->draft->name);
    int pass_count = count_passes(registry->draft);
    for (int i = 0; i < (int)registry->presets->len; i++)
        pass_count += i == index ? 0 : count_passes(registry->presets->pdata[i]);
    if (index == MAX_PRESETS || pass_count > MAX_PRESET_PASSES)
        return error_set(error, "the limit is %d presets, with %d passes in all", MAX_PRESETS,
                         MAX_PRESET_PASSES);
    if (index < (int)registry->presets->len)
        g_ptr_array_remove_index(registry->presets, index);
    registry->last_defined = registry->draft;
    g_ptr_array_insert(registry->presets, index, g_steal_pointer(&registry->draft));
    return true;
}
