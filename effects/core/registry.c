/* The effect registry: the built-in catalog, followed by the effects created at run time. */
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "core/pipeline.h"

int ng_pipeline_effect_count(const ng_pipeline *pipeline) {
    return pipeline->executor.catalog->effect_count + pipeline->registered_count;
}

const ng_effect *ng_pipeline_effect(const ng_pipeline *pipeline, int index) {
    if (index < 0 || index >= ng_pipeline_effect_count(pipeline))
        return nullptr;
    int built_in_count = pipeline->executor.catalog->effect_count;
    return index < built_in_count ? pipeline->executor.catalog->effects[index]
                                  : pipeline->registered_effects[index - built_in_count];
}

const ng_effect *ng_pipeline_find_effect(const ng_pipeline *pipeline, const char *name) {
    for (int i = 0; i < ng_pipeline_effect_count(pipeline); i++) {
        if (!strcmp(ng_pipeline_effect(pipeline, i)->name, name))
            return ng_pipeline_effect(pipeline, i);
    }
    return nullptr;
}

bool ng_pipeline_register_effect(ng_pipeline *pipeline, ng_effect *effect, ng_error *error) {
    if (ng_pipeline_find_effect(pipeline, effect->name))
        return ng_set_error(error, "there is already an effect named '%s'", effect->name);
    ng_effect **grown = realloc(pipeline->registered_effects,
                                (pipeline->registered_count + 1) * sizeof(ng_effect *));
    if (!grown)
        return ng_set_error(error, "out of memory");
    grown[pipeline->registered_count++] = effect;
    pipeline->registered_effects = grown;
    return true;
}
