/* Inheritance of a saved preset's values from scripts. A saved preset stores every value and
 * effect, so it works with any script. With the scripts that it was saved from, the values that the
 * user did not edit come from those scripts instead. */
#pragma once

#include "effect_stack/load_info.h"
#include "effect_stack/pass.h"
#include "effect_stack/preset_registry.h"

/* Whether every script that `preset` inherits from has run. */
bool preset_is_inheriting(const Preset *preset, const LoadInfo *load);
/* Creates an instance's copy of preset->passes[index], which overrides `original` (or nullptr). */
[[nodiscard]] Pass *preset_instantiate_pass(const Preset *preset, guint index, const Pass *original,
                                            const LoadInfo *load);
/* Finds the parameter of `pass` with the name and type of parameter `index` of `other`. */
[[nodiscard]] bool pass_find_matching_param(const Pass *pass, const Pass *other, int index,
                                            int *param);
