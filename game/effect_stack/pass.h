/* Read access to a pass: one named use of an effect, with its parameter values. */
#pragma once

#include "effect_stack/pass_params.h"
#include "nightglass.h"

typedef struct Pass Pass;

const char *pass_get_name(const Pass *pass);
const ng_effect *pass_get_effect(const Pass *pass);
const ng_param *pass_get_param(const Pass *pass, int param);
[[nodiscard]] bool pass_find_param(const Pass *pass, const char *name, int *param);
bool pass_is_from_preset(const Pass *pass);
bool pass_is_enabled(const Pass *pass);
/* As pass_is_enabled, for the override of `pass` if it has one. */
bool pass_is_effectively_enabled(const Pass *pass);
/* These return unscaled values. */
double pass_get_mix(const Pass *pass);
ng_value pass_get_value(const Pass *pass, int param);
/* The factor that hooks multiply the value by. */
double pass_get_scale(const Pass *pass, int param);
/* Whether the factor of `mix` or of the first parameter (the effect's strength) is 0. */
bool pass_is_scaled_to_zero(const Pass *pass);
/* The value that the script or the preset assigned. */
ng_value pass_get_initial_value(const Pass *pass, int param);
bool pass_is_at_initial(const Pass *pass, int param);
/* Whether a user edit makes the pass differ from its script or preset. */
bool pass_is_edited(const Pass *pass);
/* Returns nullptr if the file parameter has a built-in value. */
const char *pass_get_file_path(const Pass *pass, int param);
/* The pass's run time in the last frame that was profiled. */
double pass_get_milliseconds(const Pass *pass);
