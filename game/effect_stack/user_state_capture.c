/* Serializes the user state as a GVariant. */
#include "effect_stack/user_state.h"

#include "effect_stack/edit_state.h"
#include "effect_stack/preset_mixer.h"
#include "effect_stack/stack_components.h"
#include "effect_stack/stack_presets.h"

/* A moved pass is restored after the nearest of this many predecessors that still exists. */
constexpr int PREDECESSOR_COUNT = 8;

char *user_state_escape_name(const char *name) {
    return g_uri_escape_string(name, " ", true);
}

static char *format_pass_key(const Pass *pass, const PresetInstance *instance) {
    g_autofree char *owner = user_state_escape_name(instance ? instance->preset_name : "");
    g_autofree char *effect = user_state_escape_name(pass->effect->name);
    g_autofree char *name = user_state_escape_name(pass->name);
    return g_strdup_printf("%s/%s/%s/%d%s", owner, effect, name, pass->ordinal,
                           pass->is_user_added ? "/added" : "");
}

char *user_state_format_pass_key(const Pass *pass) {
    return format_pass_key(pass, pass->instance);
}

static GVariant *encode_value(const Pass *pass, int param, ng_value value) {
    const ng_param *descriptor = pass_get_param(pass, param);
    if (value.asset)
        return g_variant_new("(s^ay)", "file",
                             asset_cache_get_path(pass->effects->assets, value.asset));
    if (descriptor->type == NG_CHOICE || descriptor->type == NG_FILE)
        return g_variant_new("(s^ay)", "choice", param_get_choice_name(descriptor, value));
    return g_variant_new("(sddd)", ng_type_name(descriptor->type), value.v[0], value.v[1],
                         value.v[2]);
}

GVariant *user_state_encode_initial_value(const Pass *pass, int param) {
    return g_variant_ref_sink(encode_value(pass, param, pass_get_initial_value(pass, param)));
}

static void add_flag(GVariantBuilder *record, const char *key, bool is_set) {
    if (is_set)
        g_variant_builder_add(record, "{sv}", key, g_variant_new_boolean(true));
}

static bool is_value_captured(const Pass *pass, int param, UserStateScope scope) {
    bool is_toggle = param == PASS_ENABLED && scope == USER_STATE_LIVE;
    return (is_toggle || pass_get_param_state(pass, param)->is_edited) &&
           !pass_is_at_initial(pass, param);
}

static GVariant *capture_values(const Pass *pass, UserStateScope scope) {
    GVariantBuilder values = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);
    for (int i = PASS_FIRST_PARAM; i < pass->effect->param_count; i++) {
        if (!is_value_captured(pass, i, scope))
            continue;
        g_autofree char *key = user_state_escape_name(pass_get_param(pass, i)->name);
        g_variant_builder_add(&values, "{sv}", key,
                              g_variant_new("(vvb)",
                                            encode_value(pass, i, pass_get_initial_value(pass, i)),
                                            encode_value(pass, i, pass_get_value(pass, i)),
                                            pass_get_param_state(pass, i)->is_edited));
    }
    return g_variant_builder_end(&values);
}

/* Returns their keys, nearest first. */
static GVariant *capture_predecessors(const Stack *stack, const Pass *pass) {
    GVariantBuilder keys = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_STRING_ARRAY);
    const PassList *list = stack_get_pass_list(stack);
    const PresetInstance *instance =
        pass->instance ? pass->instance : preset_mixer_get_current(stack_get_mixer(stack));
    for (int i = pass_list_get_position(list, pass) - 1, count = 0;
         i >= 0 && count < PREDECESSOR_COUNT; i--) {
        const Pass *other = list->passes->pdata[i];
        if (other->instance && other->instance != instance)
            continue;
        g_autofree char *key = user_state_format_pass_key(other);
        g_variant_builder_add(&keys, "s", key);
        count++;
    }
    return g_variant_builder_end(&keys);
}

static void capture_pass(GVariantBuilder *passes, const Stack *stack, const Pass *pass,
                         UserStateScope scope) {
    g_autoptr(GVariant) values = g_variant_ref_sink(capture_values(pass, scope));
    bool is_positioned = pass->is_user_added || pass->is_user_moved;
    if (!is_positioned && g_variant_n_children(values) == 0)
        return;
    GVariantBuilder record = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);
    g_variant_builder_add(&record, "{sv}", "values", values);
    if (pass->is_user_added)
        g_variant_builder_add(&record, "{sv}", "added",
                              g_variant_new("(^ay^ay)", pass->effect->name, pass->name));
    if (is_positioned)
        g_variant_builder_add(&record, "{sv}", "after", capture_predecessors(stack, pass));
    add_flag(&record, "moved", pass->is_user_moved);
    add_flag(&record, "covered", pass->is_user_added && pass->is_covered);
    g_autofree char *key = user_state_format_pass_key(pass);
    g_variant_builder_add(passes, "{sv}", key, g_variant_builder_end(&record));
}

static void capture_removed_passes(GVariantBuilder *passes, const GPtrArray *removed,
                                   const PresetInstance *instance) {
    FOR_EACH (const Pass, pass, removed) {
        g_autofree char *key = format_pass_key(pass, instance);
        if (pass->is_user_removed)
            g_variant_builder_add(passes, "{sv}", key, g_variant_new_parsed("{'removed': <true>}"));
    }
}

static bool is_instance_captured(const PresetInstance *instance) {
    return instance->is_current || (instance->is_edited && !instance->is_stale);
}

static GVariant *capture_passes(const Stack *stack, UserStateScope scope) {
    GVariantBuilder passes = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);
    FOR_EACH (const Pass, pass, stack_get_pass_list(stack)->passes)
        if (!pass->instance || is_instance_captured(pass->instance))
            capture_pass(&passes, stack, pass, scope);
    capture_removed_passes(&passes, stack_get_pass_list(stack)->removed, nullptr);
    FOR_EACH (const PresetInstance, instance, preset_mixer_get_instances(stack_get_mixer(stack)))
        if (is_instance_captured(instance))
            capture_removed_passes(&passes, instance->removed, instance);
    return g_variant_builder_end(&passes);
}

/* Maps each edited preset to its initial and current exposure. */
static GVariant *capture_edited_presets(const Stack *stack) {
    GVariantBuilder presets = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);
    FOR_EACH (const PresetInstance, instance, preset_mixer_get_instances(stack_get_mixer(stack))) {
        g_autofree char *key = user_state_escape_name(instance->preset_name);
        if (instance->is_edited && is_instance_captured(instance))
            g_variant_builder_add(
                &presets, "{sv}", key,
                g_variant_new("(dd)", instance->exposure.initial, instance->exposure.value));
    }
    return g_variant_builder_end(&presets);
}

static GVariant *encode_preset_change(const char *replaced, const char *preset) {
    return g_variant_new("(^ay^ay)", replaced ? replaced : "", preset ? preset : "");
}

GVariant *user_state_capture(const Stack *stack, UserStateScope scope) {
    const LoadInfo *load = stack_get_load_info(stack);
    const EditState *edits = stack_get_edit_state(stack);
    const Exposure *exposure = stack_get_base_exposure(stack);
    GVariantBuilder state = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);
    if (scope == USER_STATE_LIVE)
        g_variant_builder_add(
            &state, "{sv}", "current_preset",
            encode_preset_change(load->initial_preset, stack_get_current_preset(stack)));
    if (edits->has_chosen_preset)
        g_variant_builder_add(&state, "{sv}", "chosen_preset",
                              encode_preset_change(load->scripted_preset, edits->chosen_preset));
    if (!edits->is_discard_requested) {
        if (edits->is_exposure_edited && exposure->value != exposure->initial)
            g_variant_builder_add(&state, "{sv}", "exposure",
                                  g_variant_new("(dd)", exposure->initial, exposure->value));
        g_variant_builder_add(&state, "{sv}", "edited_presets", capture_edited_presets(stack));
        g_variant_builder_add(&state, "{sv}", "passes", capture_passes(stack, scope));
    }
    return g_variant_ref_sink(g_variant_builder_end(&state));
}
