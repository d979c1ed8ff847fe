/* Instantiates a preset's passes, with the values and effects that they inherit from scripts. */
#include "effect_stack/preset_inheritance.h"

#include "effect_stack/for_each.h"
#include "effect_stack/pass_state.h"

bool preset_is_inheriting(const Preset *preset, const LoadInfo *load) {
    FOR_EACH (char, id, preset->inherited_scripts)
        if (!g_ptr_array_find_with_equal_func(load->script_ids, id, g_str_equal, nullptr))
            return false;
    return preset->inherited_scripts->len > 0;
}

bool pass_find_matching_param(const Pass *pass, const Pass *other, int index, int *param) {
    return pass_find_param(pass, pass_get_param(other, index)->name, param) &&
           pass_get_param(pass, *param)->type == pass_get_param(other, index)->type;
}

/* Copies `prototype`, and replaces an embedded effect with the scripts' current version of it. */
static Pass *copy_with_script_effect(const Pass *prototype) {
    const EffectRegistry *effects = prototype->effects;
    const EffectSource *source = effect_registry_get_source(effects, prototype->effect);
    const ng_effect *effect =
        source ? ng_pipeline_find_effect(effects->pipeline, source->name) : nullptr;
    if (!effect || effect == prototype->effect)
        return pass_copy(prototype);
    Pass *pass = pass_create(effects, effect);
    g_strlcpy(pass->name, prototype->name, sizeof pass->name);
    pass->is_named = prototype->is_named;
    pass->is_dormant = prototype->is_dormant;
    for (int i = PASS_FIRST_PARAM, param = 0; i < prototype->effect->param_count; i++) {
        if (!pass_find_matching_param(pass, prototype, i, &param))
            continue;
        ng_value value = pass_get_value(prototype, i);
        const ng_param *descriptor = pass_get_param(pass, param);
        if (descriptor->type == NG_CHOICE)
            value.v[0] = ng_param_find_choice(
                descriptor, param_get_choice_name(pass_get_param(prototype, i), value));
        pass_set_value(pass, param, ng_param_clamp(descriptor, value), nullptr);
    }
    return pass;
}

/* Passes with the same name are matched in order. */
static const Pass *find_inherited_pass(const Preset *preset, guint index) {
    const Pass *prototype = preset->passes->pdata[index];
    int skip_count = 0;
    for (guint i = 0; i < index; i++) {
        const Pass *other = preset->passes->pdata[i];
        skip_count += other->is_named && g_str_equal(other->name, prototype->name);
    }
    FOR_EACH (Pass, inherited, preset->inherited_passes) {
        skip_count -= g_str_equal(inherited->name, prototype->name);
        if (skip_count < 0)
            return inherited->effect == prototype->effect ? inherited : nullptr;
    }
    return nullptr;
}

Pass *preset_instantiate_pass(const Preset *preset, guint index, const Pass *original,
                              const LoadInfo *load) {
    const Pass *prototype = preset->passes->pdata[index];
    if (!preset_is_inheriting(preset, load))
        return pass_copy(prototype);
    Pass *pass = copy_with_script_effect(prototype);
    const Pass *inherited = find_inherited_pass(preset, index);
    if (!inherited || !original || original->effect != pass->effect)
        return pass;
    /* Scripts enable different passes for an image than for the game. */
    int first = preset->was_saved_over_image == load->is_over_image ? PASS_ENABLED : PASS_MIX;
    for (int i = first, param = 0; i < prototype->effect->param_count; i++) {
        if (!pass_get_param_state(inherited, i)->is_assigned ||
            !values_are_equal(pass_get_value(prototype, i), pass_get_value(inherited, i)) ||
            !pass_find_matching_param(pass, prototype, i, &param))
            continue;
        ng_value value = load->is_finished ? pass_get_initial_value(original, param)
                                           : pass_get_value(original, param);
        pass_set_value(pass, param, value, nullptr);
    }
    return pass;
}
