/* Ownership of the pipeline, its assets and the sources of script-defined effects. */
#include "effect_stack/effect_registry.h"

static void destroy_source(void *pointer) {
    EffectSource *source = pointer;
    g_free(source->name);
    g_free(source->definition);
    g_free(source);
}

bool effect_registry_init(EffectRegistry *effects, const ng_options *options,
                          const AssetCache *previous_assets, GError **error) {
    ng_error cause;
    effects->pipeline = ng_pipeline_create(options, &cause);
    if (!effects->pipeline)
        return error_set_from_engine(error, &cause);
    effects->assets = asset_cache_create(previous_assets);
    effects->default_files = g_hash_table_new(nullptr, nullptr);
    effects->sources = g_hash_table_new_full(nullptr, nullptr, nullptr, destroy_source);
    return true;
}

void effect_registry_clear(EffectRegistry *effects) {
    g_hash_table_unref(effects->default_files);
    g_hash_table_unref(effects->sources);
    ng_pipeline_destroy(effects->pipeline);
    asset_cache_destroy(effects->assets);
}

void effect_registry_set_source(EffectRegistry *effects, const ng_effect *effect,
                                EffectSource source) {
    g_hash_table_insert(effects->sources, (void *)effect, g_memdup2(&source, sizeof source));
}

const EffectSource *effect_registry_get_source(const EffectRegistry *effects,
                                               const ng_effect *effect) {
    return g_hash_table_lookup(effects->sources, effect);
}
