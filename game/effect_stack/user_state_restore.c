/* Applies serialized user state to a stack, as a three-way merge. */
#include "effect_stack/user_state.h"

#include "effect_stack/edit_state.h"
#include "effect_stack/edits.h"
#include "effect_stack/preset_mixer.h"
#include "effect_stack/stack_components.h"
#include "effect_stack/stack_presets.h"

#include <math.h>

typedef struct {
    Stack *stack;
    GVariant *records;     /* pass key -> a{sv} */
    GHashTable *passes;    /* pass key -> Pass, of the scripts and the current preset */
    GError *first_failure; /* or nullptr */
} RestoreContext;

static GVariant *get_dictionary(GVariant *parent, const char *key) {
    GVariant *child = g_variant_lookup_value(parent, key, G_VARIANT_TYPE_VARDICT);
    return child ? child : g_variant_ref_sink(g_variant_new_parsed("@a{sv} {}"));
}

static bool has_flag(GVariant *record, const char *key) {
    gboolean is_set = false;
    return g_variant_lookup(record, key, "b", &is_set) && is_set;
}

static bool apply_value(Stack *stack, Pass *pass, int param, GVariant *encoded, GError **error) {
    const ng_param *descriptor = pass_get_param(pass, param);
    const char *kind = nullptr;
    const char *text = nullptr;
    ng_value value = {};
    if (g_variant_is_of_type(encoded, G_VARIANT_TYPE("(sddd)"))) {
        g_variant_get(encoded, "(&sddd)", &kind, &value.v[0], &value.v[1], &value.v[2]);
    } else if (g_variant_is_of_type(encoded, G_VARIANT_TYPE("(say)"))) {
        g_variant_get(encoded, "(&s^&ay)", &kind, &text);
        if (g_str_equal(kind, "file") && descriptor->type == NG_FILE)
            return stack_edit_file(stack, pass, param, text, error);
        value.v[0] = text[0] ? ng_param_find_choice(descriptor, text) : 0;
    }
    /* If the effect no longer has the choice, the script value stays. */
    return !kind || (text && value.v[0] < 0) || stack_edit_value(stack, pass, param, value, error);
}

static void restore_values(RestoreContext *context, Pass *pass, GVariant *record) {
    g_autoptr(GVariant) values = get_dictionary(record, "values");
    for (int i = PASS_FIRST_PARAM; i < pass->effect->param_count; i++) {
        g_autofree char *key = user_state_escape_name(pass_get_param(pass, i)->name);
        g_autoptr(GVariant) replaced = nullptr;
        g_autoptr(GVariant) value = nullptr;
        gboolean is_edited = false;
        if (!g_variant_lookup(values, key, "(vvb)", &replaced, &value, &is_edited))
            continue;
        g_autoptr(GVariant) initial = user_state_encode_initial_value(pass, i);
        GError **error = context->first_failure ? nullptr : &context->first_failure;
        if (g_variant_equal(initial, replaced) &&
            apply_value(context->stack, pass, i, value, error))
            pass_get_param_state(pass, i)->is_edited = is_edited;
    }
}

static Pass *restore_added_pass(Stack *stack, GVariant *record) {
    const char *effect = nullptr;
    const char *name = nullptr;
    if (!g_variant_lookup(record, "added", "(^&ay^&ay)", &effect, &name))
        return nullptr;
    Pass *pass = stack_edit_add_pass(stack, effect, nullptr);
    if (pass && has_flag(record, "covered") && stack_get_current_preset(stack))
        preset_mixer_cover_pass(stack_get_mixer(stack), pass);
    if (pass && name[0] && (pass->is_covered || !stack_find_pass(stack, name)))
        g_strlcpy(pass->name, name, sizeof pass->name);
    return pass;
}

static void restore_position(const RestoreContext *context, Pass *pass, GVariant *record) {
    const PassList *list = stack_get_pass_list(context->stack);
    g_autofree const char **keys = nullptr;
    if (pass_list_get_index(list, pass) < 0 || !g_variant_lookup(record, "after", "^a&s", &keys))
        return;
    int index = 0;
    for (int i = 0; keys[i] && index == 0; i++) {
        const Pass *predecessor = g_hash_table_lookup(context->passes, keys[i]);
        index = predecessor ? pass_list_get_index(list, predecessor) + 1 : 0;
    }
    stack_edit_move_pass(context->stack, pass, index - (pass_list_get_index(list, pass) < index));
    pass->is_user_moved = has_flag(record, "moved");
}

typedef enum : unsigned {
    STEP_BASE_VALUES = 1 << 0,    /* removals and values of base passes */
    STEP_BASE_POSITIONS = 1 << 1, /* order of base passes, and added passes */
    STEP_PRESET = 1 << 2,         /* all edits of the current preset's passes */
} RestoreSteps;

static void restore_record(RestoreContext *context, const char *key, GVariant *record,
                           RestoreSteps steps) {
    Pass *pass = g_hash_table_lookup(context->passes, key);
    bool restores_values = steps & (pass && pass->instance ? STEP_PRESET : STEP_BASE_VALUES);
    bool restores_position = steps & (pass && pass->instance ? STEP_PRESET : STEP_BASE_POSITIONS);
    if (!pass && restores_position) {
        pass = restore_added_pass(context->stack, record);
        if (!pass)
            return;
        g_hash_table_insert(context->passes, g_strdup(key), pass_ref(pass));
        restores_values = true;
    }
    if (!pass || !pass->pipeline_pass)
        return;
    if (restores_values && has_flag(record, "removed")) {
        stack_edit_remove_pass(context->stack, pass);
        return;
    }
    if (restores_values)
        restore_values(context, pass, record);
    if (restores_position)
        restore_position(context, pass, record);
}

static void restore_passes(RestoreContext *context, RestoreSteps steps) {
    g_hash_table_remove_all(context->passes);
    FOR_EACH (Pass, pass, stack_get_pass_list(context->stack)->passes)
        if (!pass->instance || pass->instance->is_current)
            g_hash_table_insert(context->passes, user_state_format_pass_key(pass), pass_ref(pass));
    GVariantIter records;
    g_variant_iter_init(&records, context->records);
    const char *key = nullptr;
    for (GVariant *record = nullptr; g_variant_iter_loop(&records, "{&sv}", &key, &record);)
        if (g_variant_is_of_type(record, G_VARIANT_TYPE_VARDICT))
            restore_record(context, key, record, steps);
}

static void restore_exposure(GVariant *dictionary, const char *key, Exposure *exposure) {
    double replaced = 0;
    double edited = 0;
    if (g_variant_lookup(dictionary, key, "(dd)", &replaced, &edited) &&
        replaced == exposure->initial && !isnan(edited))
        exposure->value = CLAMP(edited, 0, STACK_MAX_EXPOSURE);
}

static void restore_current_instance(RestoreContext *context, GVariant *edited_presets,
                                     RestoreSteps steps) {
    restore_passes(context, steps);
    PresetInstance *instance = preset_mixer_get_current(stack_get_mixer(context->stack));
    if (!instance)
        return;
    g_autofree char *key = user_state_escape_name(instance->preset_name);
    instance->is_edited = g_variant_lookup(edited_presets, key, "(dd)", nullptr, nullptr);
    restore_exposure(edited_presets, key, &instance->exposure);
}

/* Reads the preset that the user changed to, if the scripts still start with `initial`. */
static bool find_preset_change(const Stack *stack, GVariant *state, const char *key,
                               const char *initial, const char **preset) {
    const char *replaced = nullptr;
    const char *name = nullptr;
    if (!g_variant_lookup(state, key, "(^&ay^&ay)", &replaced, &name) ||
        !g_str_equal(replaced, initial ? initial : "") ||
        (name[0] && !preset_registry_find(stack_get_presets(stack), name, nullptr)))
        return false;
    *preset = name[0] ? name : nullptr;
    return true;
}

static const char *select_preset(Stack *stack, GVariant *state) {
    const LoadInfo *load = stack_get_load_info(stack);
    const char *preset = load->initial_preset;
    const char *chosen = nullptr;
    if (find_preset_change(stack, state, "chosen_preset", load->scripted_preset, &chosen)) {
        stack_set_chosen_preset(stack, chosen);
        g_autoptr(GVariant) current_change =
            g_variant_lookup_value(state, "current_preset", nullptr);
        if (!current_change && !load->has_requested_preset)
            preset = chosen;
    }
    find_preset_change(stack, state, "current_preset", load->initial_preset, &preset);
    return preset;
}

bool user_state_restore(Stack *stack, GVariant *state, GError **error) {
    g_autoptr(GVariant) records = get_dictionary(state, "passes");
    g_autoptr(GVariant) edited_presets = get_dictionary(state, "edited_presets");
    g_autoptr(GHashTable) passes =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, pass_unref);
    RestoreContext context = {stack, records, passes, nullptr};
    const char *preset = select_preset(stack, state);

    restore_passes(&context, STEP_BASE_VALUES);
    restore_exposure(state, "exposure", stack_get_base_exposure(stack));
    stack_get_edit_state(stack)->is_exposure_edited =
        g_variant_lookup(state, "exposure", "(dd)", nullptr, nullptr);
    /* Edited presets other than the current one are restored at weight 0. */
    for (int i = 0; i < stack_count_presets(stack); i++) {
        const char *name = stack_get_preset_name(stack, i);
        g_autofree char *key = user_state_escape_name(name);
        if (g_strcmp0(name, preset) != 0 &&
            g_variant_lookup(edited_presets, key, "(dd)", nullptr, nullptr) &&
            stack_use_preset(stack, name, 0, nullptr))
            restore_current_instance(&context, edited_presets, STEP_PRESET);
    }
    stack_use_preset(stack, preset, 0, nullptr);
    restore_current_instance(&context, edited_presets, STEP_PRESET | STEP_BASE_POSITIONS);
    if (!context.first_failure)
        return true;
    g_propagate_error(error, context.first_failure);
    return false;
}
