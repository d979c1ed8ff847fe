/* Runs the load steps that the options or a replay specify. */
#include "script/script_loader.h"

#include "base/files.h"
#include "base/paths.h"
#include "effect_stack/effect_registry.h"
#include "effect_stack/for_each.h"
#include "effect_stack/load_info.h"
#include "effect_stack/preset_registry.h"
#include "effect_stack/stack_components.h"
#include "effect_stack/stack_presets.h"
#include "script/sandbox/file_access.h"
#include "script/sandbox/loader.h"

#include <string.h>

typedef struct {
    Sandbox *sandbox;
    Stack *stack;
    SavedPresetLoader *saved_presets;
    SandboxTrust code_trust;
} ScriptLoader;

static bool run_shipped_file(ScriptLoader *loader, const char *name, GError **error) {
    g_autofree char *path = paths_get_shipped(name);
    return sandbox_run_file(loader->sandbox, path, 0, error);
}

static bool run_shipped_directory(ScriptLoader *loader, const char *name, GError **error) {
    g_autofree char *directory = paths_get_shipped(name);
    g_autoptr(GPtrArray) paths = files_list_directory(directory, ".lua");
    FOR_EACH (char, path, paths)
        if (!sandbox_run_file(loader->sandbox, path, 0, error))
            return false;
    return true;
}

char *script_format_source_id(ScriptSource source) {
    g_autofree char *identity =
        source.is_code ? g_strdup(source.text) : g_canonicalize_filename(source.text, nullptr);
    g_autofree char *name = source.is_code ? g_strdup("-e") : g_path_get_basename(source.text);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA1, identity, -1);
    return g_strdup_printf("%.64s#%.8s", name, hash);
}

static bool run_source(ScriptLoader *loader, ScriptSource source, GError **error) {
    g_ptr_array_add(stack_get_load_info(loader->stack)->script_ids,
                    script_format_source_id(source));
    if (!source.is_code)
        return sandbox_run_file(loader->sandbox, source.text, 0, error);
    return sandbox_run_text(loader->sandbox, loader->code_trust == SANDBOX_TRUSTED ? "-e" : "eval",
                            source.text, loader->code_trust, 0, error);
}

/* Switches to the last preset that the file at `path`, which has just run, defined. */
static bool use_defined_preset(Stack *stack, const char *path, GError **error) {
    if (stack_get_presets(stack)->last_defined)
        return stack_use_preset(stack, stack_get_presets(stack)->last_defined->name, 0, error);
    return error_set(error, "%s: defines no preset; it should call fx.preset(name, passes)", path);
}

static bool run_step(ScriptLoader *loader, LoadStepKind kind, const char *text, GError **error) {
    Stack *stack = loader->stack;
    bundle_recorder_add_step(loader->saved_presets->recorder, (LoadStep){kind, text});
    stack_get_presets(stack)->last_defined = nullptr;
    switch (kind) {
    case LOAD_SHIPPED_INIT:
        g_ptr_array_add(stack_get_load_info(stack)->script_ids, g_strdup("init.lua"));
        return run_shipped_file(loader, "scripts/init.lua", error);
    case LOAD_CODE:
    case LOAD_FILE:
        return run_source(loader, (ScriptSource){text, kind == LOAD_CODE}, error);
    case LOAD_SAVED_PRESETS:
    case LOAD_SAVED_PRESETS_FIRST_TRY:
        return saved_presets_run_pending(loader->saved_presets,
                                         kind == LOAD_SAVED_PRESETS_FIRST_TRY, error);
    case LOAD_PRESET_FILE:
        return sandbox_run_file(loader->sandbox, text, 0, error) &&
               use_defined_preset(stack, text, error);
    case LOAD_DROPPED_FILE:
        return run_source(loader, (ScriptSource){text, false}, error) &&
               (!stack_get_presets(stack)->last_defined || use_defined_preset(stack, text, error));
    case LOAD_PRESET_NAME:
        return stack_use_preset(stack, text, 0, error);
    }
    return error_set(error, "unknown load step %d", kind);
}

static bool run_sources(ScriptLoader *loader, const ScriptLoadOptions *options, GError **error) {
    if (options->source_count == 0)
        return run_step(loader, LOAD_SHIPPED_INIT, "", error);
    for (int i = 0; i < options->source_count; i++)
        if (!run_step(loader, options->sources[i].is_code ? LOAD_CODE : LOAD_FILE,
                      options->sources[i].text, error))
            return false;
    return true;
}

static bool run_user_files(ScriptLoader *loader, bool has_dropped, GError **error) {
    g_autofree char *path = paths_get_user_config("init.lua");
    sandbox_add_dependency(loader->sandbox, path);
    return (!g_file_test(path, G_FILE_TEST_EXISTS) || run_step(loader, LOAD_FILE, path, error)) &&
           run_step(loader, has_dropped ? LOAD_SAVED_PRESETS_FIRST_TRY : LOAD_SAVED_PRESETS, "",
                    error);
}

/* A version 1 preset does not embed its effects. */
static bool add_missing_effect_hint(GError **error) {
    if (error && strstr((*error)->message, "unknown effect"))
        g_prefix_error(error, "this preset needs --script with the file that defines its effect: ");
    return false;
}

static bool use_requested_preset(ScriptLoader *loader, const ScriptLoadOptions *options,
                                 GError **error) {
    /* With loads_user_files, an unknown saved preset was skipped; running it reports the cause. */
    bool is_known =
        preset_registry_find(stack_get_presets(loader->stack), options->preset, nullptr);
    g_autofree char *saved_path =
        options->finds_saved_preset || (options->loads_user_files && !is_known)
            ? saved_preset_get_path(options->preset)
            : nullptr;
    if (saved_path && g_file_test(saved_path, G_FILE_TEST_EXISTS))
        return run_step(loader, LOAD_PRESET_FILE, saved_path, error) ||
               add_missing_effect_hint(error);
    bool is_file = g_str_has_suffix(options->preset, ".lua") || strchr(options->preset, '/');
    return run_step(loader, is_file && !is_known ? LOAD_PRESET_FILE : LOAD_PRESET_NAME,
                    options->preset, error);
}

static bool run_from_options(ScriptLoader *loader, const ScriptLoadOptions *options,
                             GError **error) {
    bool has_dropped = options->dropped_paths && options->dropped_paths[0];
    if (options->loads_user_files || options->finds_saved_preset)
        g_ptr_array_extend_and_steal(loader->saved_presets->pending_paths,
                                     saved_preset_list_paths());
    if (!run_sources(loader, options, error) ||
        (options->loads_user_files && !run_user_files(loader, has_dropped, error)))
        return false;
    stack_get_load_info(loader->stack)->scripted_preset =
        g_strdup(stack_get_current_preset(loader->stack));
    stack_get_load_info(loader->stack)->has_requested_preset = options->preset != nullptr;
    if (options->preset && !use_requested_preset(loader, options, error))
        return false;
    for (const char *const *path = options->dropped_paths; has_dropped && *path; path++)
        if (!run_step(loader, LOAD_DROPPED_FILE, *path, error))
            return false;
    /* The presets that failed may depend on the effects of a dropped script. */
    return !has_dropped || !options->loads_user_files ||
           run_step(loader, LOAD_SAVED_PRESETS, "", error);
}

static bool run_from_bundle(ScriptLoader *loader, const ScriptBundle *bundle, GError **error) {
    loader->code_trust = SANDBOX_RECORDED;
    loader->saved_presets->loads_all_files = true;
    sandbox_set_file_bundle(loader->sandbox, bundle->files);
    asset_cache_set_file_bundle(stack_get_assets(loader->stack), bundle->files);
    FOR_EACH (char, path, bundle->saved_preset_paths)
        g_ptr_array_add(loader->saved_presets->pending_paths, g_strdup(path));
    for (guint i = 0; i < bundle->steps->len; i++) {
        LoadStep step = g_array_index(bundle->steps, LoadStep, i);
        if (!run_step(loader, step.kind, step.text, error))
            return false;
    }
    return true;
}

bool script_loader_run(SavedPresetLoader *saved_presets, const ScriptLoadOptions *options,
                       const ScriptBundle *bundle, GError **error) {
    ScriptLoader loader = {saved_presets->sandbox, saved_presets->stack, saved_presets,
                           options->is_code_untrusted ? SANDBOX_UNTRUSTED : SANDBOX_TRUSTED};
    saved_presets->loads_all_files = options->loads_user_files;
    if (!run_shipped_directory(&loader, "scripts/effects", error))
        return false;
    /* Every installation has these effects, so a preset need not embed them. */
    g_hash_table_remove_all(stack_get_effects(loader.stack)->sources);
    return run_shipped_directory(&loader, "scripts/presets", error) &&
           run_shipped_file(&loader, "scripts/keys.lua", error) &&
           (bundle ? run_from_bundle(&loader, bundle, error)
                   : run_from_options(&loader, options, error));
}
