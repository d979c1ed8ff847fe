/* Instantiates presets into the pass list, and crossfades between them. */
#include "effect_stack/preset_mixer.h"

#include "effect_stack/preset_inheritance.h"

/* Bounds the retained edited instances, and those fading out when a script switches every tick. */
constexpr guint MAX_INSTANCES = 64;

struct PresetMixer {
    PassList *list;
    PresetRegistry *registry;
    const LoadInfo *load;
    GPtrArray *instances;
    PresetInstance *current;
};

static void destroy_instance(void *pointer) {
    PresetInstance *instance = pointer;
    g_ptr_array_unref(instance->covered);
    g_ptr_array_unref(instance->removed);
    g_free(instance->preset_name);
    g_free(instance);
}

PresetMixer *preset_mixer_create(PassList *list, PresetRegistry *registry, const LoadInfo *load) {
    PresetMixer mixer = {list, registry, load, g_ptr_array_new_with_free_func(destroy_instance),
                         nullptr};
    return g_memdup2(&mixer, sizeof mixer);
}

void preset_mixer_destroy(PresetMixer *mixer) {
    g_ptr_array_unref(mixer->instances);
    g_free(mixer);
}

const GPtrArray *preset_mixer_get_instances(const PresetMixer *mixer) {
    return mixer->instances;
}

PresetInstance *preset_mixer_get_current(const PresetMixer *mixer) {
    return mixer->current;
}

static void remove_instance(PresetMixer *mixer, PresetInstance *instance) {
    for (guint i = mixer->list->passes->len; i-- > 0;) {
        Pass *pass = mixer->list->passes->pdata[i];
        if (pass->instance == instance)
            pass_list_remove(mixer->list, pass);
    }
    g_ptr_array_remove(mixer->instances, instance);
}

bool preset_mixer_advance(PresetMixer *mixer, double seconds) {
    bool is_fading = false;
    for (guint i = mixer->instances->len; i-- > 0;) {
        PresetInstance *instance = mixer->instances->pdata[i];
        if (tween_advance(&instance->weight, seconds))
            is_fading = true;
        else if (!instance->is_current && (!instance->is_edited || instance->is_stale))
            remove_instance(mixer, instance);
    }
    return is_fading;
}

static void fade_out_all(PresetMixer *mixer, double seconds) {
    mixer->current = nullptr;
    FOR_EACH (Pass, pass, mixer->list->passes) {
        pass->override = nullptr;
        pass->is_covered = false;
    }
    FOR_EACH (PresetInstance, instance, mixer->instances) {
        instance->is_current = false;
        tween_start(&instance->weight, value_from_number(0), seconds, EASE_LINEAR);
    }
    preset_mixer_advance(mixer, 0);
}

void preset_mixer_cover_pass(PresetMixer *mixer, Pass *pass) {
    pass->is_covered = true;
    g_ptr_array_add(mixer->current->covered, pass_ref(pass));
}

/* Covers and returns the first uncovered base pass with `name`, or returns nullptr. A nonzero
 * `occurrence` must equal its ordinal plus 1. */
static Pass *cover_by_name(PresetMixer *mixer, const char *name, int occurrence) {
    FOR_EACH (Pass, pass, mixer->list->passes)
        if (!pass->instance && !pass->is_covered && g_str_equal(pass->name, name) &&
            (occurrence == 0 || pass->ordinal + 1 == occurrence)) {
            preset_mixer_cover_pass(mixer, pass);
            return pass;
        }
    return nullptr;
}

/* Keeps a pass of an ordered preset before the originals of later passes, unless that would put
 * it before min_position. */
static int clamp_ordered_position(const PassList *list, int position, int min_position,
                                  Pass *const *later_originals, guint count) {
    for (guint i = 0; i < count; i++)
        if (later_originals[i])
            position = MIN(position, pass_list_get_position(list, later_originals[i]));
    return MAX(position, min_position);
}

static void insert_passes(PresetMixer *mixer, const Preset *preset) {
    PassList *list = mixer->list;
    guint count = preset->passes->len;
    Pass *originals[STACK_MAX_PASSES] = {};
    for (guint i = 0; i < count; i++) {
        const Pass *prototype = preset->passes->pdata[i];
        if (prototype->is_named)
            originals[i] = cover_by_name(mixer, prototype->name, prototype->occurrence);
    }
    int min_position = 0;
    for (guint i = 0; i < count; i++) {
        Pass *original = originals[i];
        g_autoptr(Pass) pass = preset_instantiate_pass(preset, i, original, mixer->load);
        pass->original = original;
        pass->instance = mixer->current;
        if (original)
            original->override = pass;
        if (pass->is_dormant)
            pass_set_value(pass, PASS_ENABLED,
                           value_from_number(original && pass_is_enabled(original)), nullptr);
        int position = original ? pass_list_get_position(list, original) + 1
                                : pass_list_get_slot_position(list);
        if (preset->is_ordered)
            position = clamp_ordered_position(list, position, min_position, originals + i + 1,
                                              count - i - 1);
        pass_list_insert(list, pass, position, nullptr);
        min_position = position + 1;
    }
}

/* Returns the oldest unedited instance, or the oldest if all are edited. */
static PresetInstance *find_instance_to_evict(const PresetMixer *mixer) {
    FOR_EACH (PresetInstance, instance, mixer->instances)
        if (!instance->is_edited)
            return instance;
    return mixer->instances->pdata[0];
}

static bool has_capacity(const PresetMixer *mixer, const Preset *preset) {
    guint pass_count = preset->passes->len;
    FOR_EACH (Pass, pass, mixer->list->passes)
        pass_count += pass->instance != nullptr;
    return mixer->instances->len < MAX_INSTANCES && pass_count <= NG_MAX_PASSES - STACK_MAX_PASSES;
}

static void start_instance(PresetMixer *mixer, const Preset *preset) {
    while (!has_capacity(mixer, preset))
        remove_instance(mixer, find_instance_to_evict(mixer));
    mixer->current = g_new(PresetInstance, 1);
    *mixer->current = (PresetInstance){.preset_name = g_strdup(preset->name),
                                       .has_exposure = preset->has_exposure,
                                       .exposure = {preset->exposure, preset->exposure},
                                       .covered = g_ptr_array_new_with_free_func(pass_unref),
                                       .removed = g_ptr_array_new_with_free_func(pass_unref)};
    g_ptr_array_add(mixer->instances, mixer->current);
    preset_registry_mark_used(mixer->registry, preset);
    insert_passes(mixer, preset);
    FOR_EACH (char, name, preset->excluded_names)
        cover_by_name(mixer, name, 0);
}

static bool resume_edited_instance(PresetMixer *mixer, const char *preset_name) {
    FOR_EACH (PresetInstance, instance, mixer->instances)
        if (instance->is_edited && !instance->is_stale &&
            g_str_equal(instance->preset_name, preset_name))
            mixer->current = instance;
    if (!mixer->current)
        return false;
    FOR_EACH (Pass, pass, mixer->list->passes) {
        pass->is_covered = g_ptr_array_find(mixer->current->covered, pass, nullptr);
        if (pass->instance == mixer->current && pass->original)
            pass->original->override = pass;
    }
    return true;
}

void preset_mixer_fade_to(PresetMixer *mixer, const Preset *preset, double seconds) {
    fade_out_all(mixer, seconds);
    if (!preset)
        return;
    if (!resume_edited_instance(mixer, preset->name))
        start_instance(mixer, preset);
    mixer->current->is_current = true;
    tween_start(&mixer->current->weight, value_from_number(1), seconds, EASE_LINEAR);
}

double preset_mixer_get_weight(const PresetMixer *mixer, const Pass *pass) {
    if (pass->instance)
        return pass->instance->weight.current.v[0];
    double weight = 1;
    FOR_EACH (PresetInstance, instance, mixer->instances)
        if (g_ptr_array_find(instance->covered, pass, nullptr))
            weight -= instance->weight.current.v[0];
    return weight;
}

double preset_mixer_blend_exposure(const PresetMixer *mixer, double base_exposure) {
    double weighted_sum = 0;
    double base_weight = 1;
    FOR_EACH (PresetInstance, instance, mixer->instances)
        if (instance->has_exposure) {
            weighted_sum += instance->weight.current.v[0] * instance->exposure.value;
            base_weight -= instance->weight.current.v[0];
        }
    return weighted_sum + MAX(base_weight, 0) * base_exposure;
}
