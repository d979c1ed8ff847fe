/* A filtered list of effects, presets or parameter choices, and the file browser. */
#pragma once

#include "effect_stack/pass_stack.h"
#include "ui/panel/param_binding.h"

typedef enum { OPTIONS_EFFECTS, OPTIONS_PRESETS, OPTIONS_CHOICES } OptionSource;
typedef enum { ENTRY_NAME, ENTRY_NO_PRESET, ENTRY_DIRECTORY, ENTRY_FILE } OptionEntryKind;

typedef struct {
    OptionEntryKind kind;
    char *name, *detail;
    bool is_current;
} OptionEntry;

typedef struct {
    OptionSource source;
    GArray *entries;
    char *base_directory; /* absolute; nullptr unless a file parameter is being edited */
    char *directory;      /* the one listed: the filter's path, relative to base_directory */
} OptionList;

void option_list_init(OptionList *list);
void option_list_clear(OptionList *list);
/* `opener` identifies the parameter for OPTIONS_CHOICES, and is ignored otherwise. */
void option_list_set_source(OptionList *list, OptionSource source, Stack *stack, ControlId opener);
/* Lists the entries whose names contain `filter`, and returns the index of the best match. */
int option_list_populate(OptionList *list, Stack *stack, ControlId opener, const char *filter);

static inline const OptionEntry *option_list_get_entry(const OptionList *list, int index) {
    return &g_array_index(list->entries, OptionEntry, index);
}
