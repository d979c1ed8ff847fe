/* View state of the list of passes: visibility, the expanded pass and smoothed timings. */
#pragma once

#include "effect_stack/pass_stack.h"
#include "ui/panel/control.h"

typedef struct {
    int expanded;              /* the index of the pass that shows its parameters, or NO_PASS */
    const char *expanded_name; /* interned */
    bool shows_idle;
    /* Interned names of the passes that have run, indexed by pass_is_from_preset. These passes
     * stay visible when they become idle, so that rows do not shift. */
    GHashTable *activated[2];
    float milliseconds[NG_MAX_PASSES];
} PassList;

void pass_list_init(PassList *list);
void pass_list_clear(PassList *list);

/* False while hooks have scaled the pass to zero at every call. */
bool pass_list_has_activated(const PassList *list, const Stack *stack, int index);
bool pass_list_is_visible(const PassList *list, const Stack *stack, int index);
/* Finds the expanded pass by name: a reload, a preset or a script can move or remove it. */
void pass_list_track_expanded(PassList *list, const Stack *stack);
/* Moves a pass by up to `row_offset` visible rows, and returns its new index. */
int pass_list_move_pass(PassList *list, Stack *stack, int index, int row_offset);
void pass_list_update_timings(PassList *list, const Stack *stack);

/* Whether `pass` is enabled but was skipped in the last frame, as when it is scaled to zero. */
static inline bool pass_was_skipped(const Pass *pass) {
    return pass_is_enabled(pass) && pass_get_milliseconds(pass) == 0;
}
