/* Insertion, removal, reordering and lookup of passes. */
#include "effect_stack/pass_list.h"

static bool is_visible(const Pass *pass) {
    return pass->pipeline_pass && (pass->instance ? pass->instance->is_current : !pass->is_covered);
}

int pass_list_count_visible(const PassList *list) {
    int count = 0;
    FOR_EACH (Pass, pass, list->passes)
        count += is_visible(pass);
    return count;
}

Pass *pass_list_get_visible(const PassList *list, int index) {
    FOR_EACH (Pass, pass, list->passes) {
        index -= is_visible(pass);
        if (index == -1 && is_visible(pass))
            return pass;
    }
    return nullptr;
}

Pass *pass_list_find_visible(const PassList *list, const char *name) {
    FOR_EACH (Pass, pass, list->passes)
        if (is_visible(pass) && g_str_equal(pass->name, name))
            return pass;
    return nullptr;
}

int pass_list_get_position(const PassList *list, const Pass *pass) {
    guint position = 0;
    return g_ptr_array_find(list->passes, pass, &position) ? (int)position : -1;
}

int pass_list_get_index(const PassList *list, const Pass *pass) {
    if (!is_visible(pass))
        return -1;
    int index = 0;
    for (guint i = 0; list->passes->pdata[i] != pass; i++)
        index += is_visible(list->passes->pdata[i]);
    return index;
}

int pass_list_get_slot_position(const PassList *list) {
    FOR_EACH (Pass, pass, list->passes)
        if (pass->is_after_slot)
            return pass_list_get_position(list, pass);
    return (int)list->passes->len;
}

void pass_list_mark_slot(PassList *list) {
    list->has_slot = true;
    FOR_EACH (Pass, pass, list->passes)
        pass->is_after_slot = false;
}

bool pass_list_insert(PassList *list, Pass *pass, int position, GError **error) {
    int sibling_count = 0;
    FOR_EACH (Pass, other, list->passes)
        sibling_count += other->instance == pass->instance;
    if (sibling_count == STACK_MAX_PASSES)
        return error_set(error, "the stack is at the limit of %d passes", STACK_MAX_PASSES);
    ng_error cause;
    pass->pipeline_pass = ng_pipeline_add(pass->effects->pipeline, pass->effect->name, &cause);
    if (!pass->pipeline_pass)
        return error_set_from_engine(error, &cause);
    FOR_EACH (Pass, other, list->passes)
        if (other->instance == pass->instance && g_str_equal(other->name, pass->name))
            pass->ordinal = MAX(pass->ordinal, other->ordinal + 1);
    pass_commit_initial_values(pass);
    g_ptr_array_insert(list->passes, position, pass_ref(pass));
    return true;
}

static bool is_in_slot(const Pass *pass) {
    return pass->instance && !pass->original;
}

bool pass_list_append(PassList *list, Pass *pass, GError **error) {
    int position = (int)list->passes->len;
    while (!list->has_slot && position > 0 && is_in_slot(list->passes->pdata[position - 1]))
        position--;
    pass->is_after_slot = list->has_slot;
    return pass_list_insert(list, pass, position, error);
}

void pass_list_remove(PassList *list, Pass *pass) {
    if (!pass->pipeline_pass)
        return;
    for (guint i = list->passes->len; i-- > 0;) {
        Pass *other = list->passes->pdata[i];
        if (other->original == pass)
            pass_list_remove(list, other);
    }
    if (pass->original && pass->original->override == pass)
        pass->original->override = nullptr;
    if (pass->is_from_load)
        g_ptr_array_add(list->removed, pass_ref(pass));
    ng_pipeline_remove(pass->effects->pipeline, g_steal_pointer(&pass->pipeline_pass));
    pass->instance = nullptr;
    pass->original = nullptr;
    g_ptr_array_remove(list->passes, pass);
}

void pass_list_move(PassList *list, Pass *pass, int index) {
    int last_index = pass_list_count_visible(list) - 1;
    Pass *displaced = pass_list_get_visible(list, CLAMP(index, 0, last_index));
    if (!is_visible(pass) || displaced == pass)
        return;
    int position = pass_list_get_position(list, displaced);
    if (!pass->instance)
        pass->is_after_slot = position >= pass_list_get_slot_position(list);
    g_ptr_array_steal_index(list->passes, pass_list_get_position(list, pass));
    g_ptr_array_insert(list->passes, position, pass);
}
