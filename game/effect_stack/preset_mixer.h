/* Crossfades between presets: owns their instances, and blends their weights and exposures. */
#pragma once

#include "effect_stack/load_info.h"
#include "effect_stack/pass_list.h"
#include "effect_stack/preset_registry.h"

typedef struct PresetMixer PresetMixer;

/* Borrows its arguments. */
[[nodiscard]] PresetMixer *preset_mixer_create(PassList *list, PresetRegistry *registry,
                                               const LoadInfo *load);
void preset_mixer_destroy(PresetMixer *mixer);

/* PresetInstance, oldest first. */
const GPtrArray *preset_mixer_get_instances(const PresetMixer *mixer);
/* Returns nullptr if no preset is in use. */
PresetInstance *preset_mixer_get_current(const PresetMixer *mixer);
/* Fades to `preset`, or to no preset for nullptr. */
void preset_mixer_fade_to(PresetMixer *mixer, const Preset *preset, double seconds);
/* Returns whether a fade is still active. */
bool preset_mixer_advance(PresetMixer *mixer, double seconds);
/* Hides a base pass under the current instance. */
void preset_mixer_cover_pass(PresetMixer *mixer, Pass *pass);
/* The factor that fades apply to the mix of `pass`. */
double preset_mixer_get_weight(const PresetMixer *mixer, const Pass *pass);
/* The weighted mean of the instances' exposures and `base_exposure`. */
double preset_mixer_blend_exposure(const PresetMixer *mixer, double base_exposure);
