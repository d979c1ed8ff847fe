/* The effects that passes can instantiate: the pipeline that registers them, their assets, and the
 * sources of those that scripts defined. */
#pragma once

#include "effect_stack/asset_cache.h"

/* A script-defined effect, in a form that a saved preset can embed. */
typedef struct {
    char *name;       /* as defined; an embedded copy is registered with a hash suffix */
    char *definition; /* Lua source of the table that fx.define takes */
} EffectSource;

typedef struct EffectRegistry {
    ng_pipeline *pipeline;
    AssetCache *assets;
    GHashTable *default_files; /* const ng_param * -> the ng_asset that a new pass starts with */
    GHashTable *sources;       /* const ng_effect * -> EffectSource */
} EffectRegistry;

/* `previous_assets` is passed to asset_cache_create. */
[[nodiscard]] bool effect_registry_init(EffectRegistry *effects, const ng_options *options,
                                        const AssetCache *previous_assets, GError **error);
void effect_registry_clear(EffectRegistry *effects);
/* Takes ownership of the strings in `source`. */
void effect_registry_set_source(EffectRegistry *effects, const ng_effect *effect,
                                EffectSource source);
/* Returns nullptr for a shipped effect. */
const EffectSource *effect_registry_get_source(const EffectRegistry *effects,
                                               const ng_effect *effect);
