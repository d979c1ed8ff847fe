/* The effect stack: named passes under a preset that can fade. It drives an ng_pipeline, and makes
 * no Lua calls. */
#pragma once

#include "base/error.h"
#include "effect_stack/pass.h"

typedef struct Stack Stack;

constexpr double STACK_MAX_EXPOSURE = 1024;

/* `previous` (or nullptr) shares its decoded files until asset_cache_detach_previous. */
[[nodiscard]] Stack *stack_create(const ng_options *options, const Stack *previous, GError **error);
void stack_destroy(Stack *stack);
/* Records the current values as the initial ones, which later edits are relative to. */
void stack_finish_loading(Stack *stack);

/* For listing effects and for running. Modify passes only through the stack. */
ng_pipeline *stack_get_pipeline(const Stack *stack);
/* As asset_cache_load. The asset lives as long as the stack. */
ng_asset *stack_load_file(Stack *stack, const ng_param *param, const char *path, GError **error);

/* The visible passes, in execution order. A Pass pointer is valid until the next key, tick or
 * reload, so store an index between frames. */
int stack_count_passes(const Stack *stack);
Pass *stack_get_pass(const Stack *stack, int index);
/* Returns the first pass with `name`, or nullptr. */
Pass *stack_find_pass(const Stack *stack, const char *name);

/* The preset's exposure if it has one, and otherwise the base exposure. */
double stack_get_exposure(const Stack *stack);
void stack_set_exposure(Stack *stack, double exposure);
/* The factor that hooks multiply the exposure by. */
double stack_get_exposure_scale(const Stack *stack);
void stack_set_exposure_scale(Stack *stack, double scale);
double stack_get_scaled_exposure(const Stack *stack);

/* These return whether any tween or fade is still active. */
bool stack_advance_tweens(Stack *stack, double seconds);
bool stack_advance_fades(Stack *stack, double seconds);
/* Copies the order and values of the passes to the pipeline. Call it before ng_pipeline_run. */
bool stack_apply(Stack *stack, GError **error);
