/* The representation of a pass, and the operations that modify it.
 *
 * A base pass belongs to the scripts; any other belongs to a PresetInstance. An instance covers the
 * base passes that it overrides or excludes: they keep their positions, and fade out as it fades
 * in. */
#pragma once

#include "effect_stack/effect_registry.h"
#include "effect_stack/param_values.h"
#include "effect_stack/pass_params.h"
#include "effect_stack/preset_instance.h"

typedef struct Pass Pass;

/* The limit for the name of a pass, preset, effect or parameter. */
constexpr int MAX_NAME_BYTES = 80;

typedef struct {
    Tween value, scale;
    ng_value initial;
    bool is_edited;   /* by the user */
    bool is_assigned; /* false while the value is the implicit default */
} ParamState;

/* Reference-counted, because a Lua handle can outlive the pass's removal from the stack. */
struct Pass {
    const EffectRegistry *effects;
    const ng_effect *effect;
    char name[MAX_NAME_BYTES + 1];
    bool is_named;            /* false if `name` defaults to the effect's */
    int ordinal;              /* among the passes with the same `name` and `instance` */
    ng_pass *pipeline_pass;   /* nullptr outside the stack */
    PresetInstance *instance; /* nullptr for a base pass */
    Pass *original;           /* the base pass that this one overrides */
    Pass *override;           /* the current instance's pass that overrides this one */
    bool is_covered;          /* by the current instance */
    bool is_dormant;          /* in a preset: enabled only if `original` is */
    int occurrence;           /* in a preset: the ordinal of `original` plus 1, or 0 for any */
    bool is_after_slot;
    bool is_from_load; /* a base pass that existed at stack_finish_loading */
    bool is_user_added, is_user_moved, is_user_removed;
    ParamState params[];
};

[[nodiscard]] Pass *pass_create(const EffectRegistry *effects, const ng_effect *effect);
[[nodiscard]] Pass *pass_copy(const Pass *pass);
Pass *pass_ref(Pass *pass);
void pass_unref(void *pass);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pass, pass_unref)
/* The size in bytes of a pass of `effect`. */
size_t pass_get_size(const ng_effect *effect);

static inline ParamState *pass_get_param_state(const Pass *pass, int param) {
    return (ParamState *)&pass->params[param - PASS_FIRST_PARAM];
}
/* Returns the override of `pass` if it has one with `param`, and otherwise `pass`. */
Pass *pass_resolve_override(const Pass *pass, int param);
/* `value` must be in range. Fails only if the effect rejects a file. */
bool pass_set_value(Pass *pass, int param, ng_value value, GError **error);
/* Sets `enabled` on `pass`, and on its override or its original. */
void pass_set_enabled(Pass *pass, bool is_enabled);
void pass_commit_initial_values(Pass *pass);
/* Returns whether any tween is still active. */
bool pass_advance_tweens(Pass *pass, double seconds);
/* Copies the scaled values to pipeline_pass. `weight` multiplies the mix. */
[[nodiscard]] bool pass_apply(Pass *pass, double weight, GError **error);
