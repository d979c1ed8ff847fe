/* The passes in execution order, and the slot where presets insert theirs.
 *
 * A position counts every pass. An index counts only the visible ones: the uncovered base passes
 * and the passes of the current preset instance. */
#pragma once

#include "effect_stack/for_each.h"
#include "effect_stack/pass_state.h"

/* The limit for base passes, and for the passes of each preset. */
constexpr int STACK_MAX_PASSES = NG_MAX_PASSES / 4;

typedef struct PassList {
    GPtrArray *passes;
    GPtrArray *removed; /* the removed passes that have is_from_load */
    bool has_slot;
} PassList;

int pass_list_count_visible(const PassList *list);
/* These return nullptr if no visible pass matches. */
Pass *pass_list_get_visible(const PassList *list, int index);
Pass *pass_list_find_visible(const PassList *list, const char *name);
/* These return -1 if `pass` has no index or position. */
int pass_list_get_index(const PassList *list, const Pass *pass);
int pass_list_get_position(const PassList *list, const Pass *pass);

int pass_list_get_slot_position(const PassList *list);
/* Sets the slot to the end of the list. */
void pass_list_mark_slot(PassList *list);

/* These add a reference to `pass`. */
bool pass_list_insert(PassList *list, Pass *pass, int position, GError **error);
[[nodiscard]] bool pass_list_append(PassList *list, Pass *pass, GError **error);
/* Also removes the overrides of `pass`. */
void pass_list_remove(PassList *list, Pass *pass);
void pass_list_move(PassList *list, Pass *pass, int index);
