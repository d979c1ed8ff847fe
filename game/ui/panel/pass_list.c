/* Keeps the pass list's view state consistent with the effect stack. */
#include "ui/panel/pass_list.h"
#include "effect_stack/edits.h"

/* The weight of the latest sample in the exponential moving average. */
constexpr float TIMING_SMOOTHING = 0.06f;

void pass_list_init(PassList *list) {
    *list = (PassList){.expanded = NO_PASS};
    for (size_t i = 0; i < G_N_ELEMENTS(list->activated); i++)
        list->activated[i] = g_hash_table_new(nullptr, nullptr);
}

void pass_list_clear(PassList *list) {
    for (size_t i = 0; i < G_N_ELEMENTS(list->activated); i++)
        g_hash_table_unref(list->activated[i]);
}

bool pass_list_has_activated(const PassList *list, const Stack *stack, int index) {
    const Pass *pass = stack_get_pass(stack, index);
    const char *name = g_intern_string(pass_get_name(pass));
    GHashTable *activated = list->activated[pass_is_from_preset(pass)];
    if (!pass_is_scaled_to_zero(pass))
        g_hash_table_add(activated, (void *)name);
    return g_hash_table_contains(activated, name);
}

bool pass_list_is_visible(const PassList *list, const Stack *stack, int index) {
    return pass_list_has_activated(list, stack, index) || list->shows_idle;
}

static bool has_name(const Stack *stack, int index, const char *name) {
    return index < stack_count_passes(stack) &&
           g_str_equal(pass_get_name(stack_get_pass(stack, index)), name);
}

void pass_list_track_expanded(PassList *list, const Stack *stack) {
    if (list->expanded == NO_PASS || has_name(stack, list->expanded, list->expanded_name))
        return;
    list->expanded = stack_count_passes(stack) - 1;
    while (list->expanded != NO_PASS && !has_name(stack, list->expanded, list->expanded_name))
        list->expanded--;
}

int pass_list_move_pass(PassList *list, Stack *stack, int index, int row_offset) {
    int step = row_offset < 0 ? -1 : 1, target = index;
    for (int i = index + step; row_offset && i >= 0 && i < stack_count_passes(stack); i += step)
        if (pass_list_is_visible(list, stack, i)) {
            target = i;
            row_offset -= step;
        }
    if (target == index)
        return index;
    stack_edit_move_pass(stack, stack_get_pass(stack, index), target);
    if (list->expanded == index)
        list->expanded = target;
    else if (list->expanded >= MIN(index, target) && list->expanded <= MAX(index, target))
        list->expanded -= step;
    return target;
}

void pass_list_update_timings(PassList *list, const Stack *stack) {
    for (int i = 0; i < stack_count_passes(stack); i++) {
        const Pass *pass = stack_get_pass(stack, i);
        float latest = pass_is_enabled(pass) ? (float)pass_get_milliseconds(pass) : 0;
        float *mean = &list->milliseconds[i];
        /* Smoothing is bypassed when a pass starts or stops. */
        *mean = latest == 0 || *mean == 0 ? latest : *mean + (latest - *mean) * TIMING_SMOOTHING;
    }
}
