/* Preset definitions, in the order that scripts defined them. */
#pragma once

#include "base/error.h"

/* The newest `version` that fx.preset accepts, and the one that saved presets have. */
constexpr int PRESET_VERSION = 2;

typedef struct {
    char *name, *help;
    bool has_exposure;
    double exposure;
    bool is_ordered;           /* overrides also run in the order of `passes` */
    GPtrArray *passes;         /* prototypes, which each instance copies */
    GPtrArray *excluded_names; /* of the base passes to cover without an override */
    char *source_path;         /* of the saved preset file that defined it, or nullptr */
    /* For a saved preset: the values that it inherited from scripts, and those scripts' IDs. */
    GPtrArray *inherited_passes, *inherited_scripts;
    bool was_saved_over_image;
} Preset;

typedef struct PresetRegistry {
    GPtrArray *presets;
    Preset *draft; /* owned here so that a Lua error in fx.preset cannot leak it */
    const Preset *last_defined;
    const char *loading_path; /* of the saved preset file that is running, or nullptr */
    GHashTable *used_paths;   /* the saved preset files that a recording depends on */
} PresetRegistry;

void preset_registry_init(PresetRegistry *registry);
void preset_registry_clear(PresetRegistry *registry);
/* Replaces the draft with an empty preset. */
Preset *preset_registry_create_draft(PresetRegistry *registry, const char *name);
/* Adds the draft, or replaces the preset that has its name. */
[[nodiscard]] bool preset_registry_commit_draft(PresetRegistry *registry, GError **error);
/* Returns the number of presets if `name` is unknown or nullptr. */
int preset_registry_find_index(const PresetRegistry *registry, const char *name);
/* The error suggests the closest name. */
const Preset *preset_registry_find(const PresetRegistry *registry, const char *name,
                                   GError **error);
void preset_registry_mark_used(PresetRegistry *registry, const Preset *preset);
