/* Collects, filters and sorts the entries of an option list. */
#include "ui/panel/option_list.h"

#include "base/files.h"
#include "base/paths.h"
#include "effect_stack/stack_presets.h"

#define IMAGE_EXTENSIONS "png|jpe?g|bmp|webp|gif|tiff?|p[bgpn]m|tga"

static void clear_entry(void *entry) {
    g_free(((OptionEntry *)entry)->name);
    g_free(((OptionEntry *)entry)->detail);
}

void option_list_init(OptionList *list) {
    *list = (OptionList){.entries = g_array_new(false, false, sizeof(OptionEntry))};
    g_array_set_clear_func(list->entries, clear_entry);
}

void option_list_clear(OptionList *list) {
    g_array_unref(list->entries);
    g_free(list->base_directory);
    g_free(list->directory);
}

void option_list_set_source(OptionList *list, OptionSource source, Stack *stack, ControlId opener) {
    list->source = source;
    g_clear_pointer(&list->base_directory, g_free);
    if (source != OPTIONS_CHOICES || param_binding_resolve(stack, opener).param->type != NG_FILE)
        return;
    const char *file = pass_get_file_path(stack_get_pass(stack, opener.pass), opener.index);
    g_autofree char *directory = file ? g_path_get_dirname(file) : paths_get_shipped("assets");
    list->base_directory = g_canonicalize_filename(directory, nullptr);
}

static void add_entry(OptionList *list, OptionEntryKind kind, const char *name, const char *detail,
                      bool is_current) {
    OptionEntry entry = {kind, g_strdup(name), g_strdup(detail ? detail : ""), is_current};
    g_array_append_val(list->entries, entry);
}

static int compare_entries(const void *first, const void *second) {
    const OptionEntry *a = first, *b = second;
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : g_ascii_strcasecmp(a->name, b->name);
}

static void add_effects(OptionList *list, const ng_pipeline *pipeline) {
    for (int i = 0; i < ng_pipeline_effect_count(pipeline); i++) {
        const ng_effect *effect = ng_pipeline_effect(pipeline, i);
        add_entry(list, ENTRY_NAME, effect->name, effect->help, false);
    }
    g_array_sort(list->entries, compare_entries);
}

static void add_presets(OptionList *list, const Stack *stack) {
    const char *current = stack_get_current_preset(stack);
    add_entry(list, ENTRY_NO_PRESET, "none", "Only the script's own passes", !current);
    for (int i = 0; i < stack_count_presets(stack); i++) {
        const char *name = stack_get_preset_name(stack, i);
        add_entry(list, ENTRY_NAME, name, stack_get_preset_help(stack, i),
                  !g_strcmp0(name, current));
    }
}

static void add_files(OptionList *list, bool accepts_cube, const char *current_path) {
    const char *pattern =
        accepts_cube ? "\\.(" IMAGE_EXTENSIONS "|cube)$" : "\\.(" IMAGE_EXTENSIONS ")$";
    g_autoptr(GPtrArray) paths = files_list_directory(list->directory, "");
    add_entry(list, ENTRY_DIRECTORY, "..", list->directory, false);
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i], *name = strrchr(path, '/') + 1;
        if (g_file_test(path, G_FILE_TEST_IS_DIR))
            add_entry(list, ENTRY_DIRECTORY, name, nullptr, false);
        else if (g_regex_match_simple(pattern, name, G_REGEX_CASELESS | G_REGEX_RAW, 0))
            add_entry(list, ENTRY_FILE, name, nullptr, g_strcmp0(path, current_path) == 0);
    }
    g_array_sort(list->entries, compare_entries);
}

static void add_choices(OptionList *list, ParamBinding binding, const char *path_prefix) {
    const ng_param *param = binding.param;
    ng_value value = param_binding_get_value(&binding);
    for (int i = 0; !*path_prefix && param->choices && param->choices[i]; i++)
        add_entry(list, ENTRY_NAME, param->choices[i], param->type == NG_FILE ? "built in" : "",
                  !value.asset && value.v[0] == i);
    if (param->type != NG_FILE)
        return;
    list->directory = g_str_has_prefix(path_prefix, "~/")
                          ? g_canonicalize_filename(path_prefix + 2, g_get_home_dir())
                          : g_canonicalize_filename(path_prefix, list->base_directory);
    add_files(list, param->takes_cube, pass_get_file_path(binding.pass, binding.id.index));
}

/* Ignores case, and treats an underscore as a space. */
static bool contains_query(const char *name, const char *query) {
    g_autofree char *folded_name = g_strdelimit(g_ascii_strdown(name, -1), "_", ' ');
    g_autofree char *folded_query = g_strdelimit(g_ascii_strdown(query, -1), "_", ' ');
    return strstr(folded_name, folded_query);
}

int option_list_populate(OptionList *list, Stack *stack, ControlId opener, const char *filter) {
    /* In the file browser, `filter` is a path, and only its last component is matched. */
    const char *slash = list->base_directory ? strrchr(filter, '/') : nullptr;
    const char *query = slash ? slash + 1 : filter;
    g_autofree char *path_prefix = g_strndup(filter, query - filter);
    g_array_set_size(list->entries, 0);
    g_clear_pointer(&list->directory, g_free);
    if (list->source == OPTIONS_EFFECTS)
        add_effects(list, stack_get_pipeline(stack));
    else if (list->source == OPTIONS_PRESETS)
        add_presets(list, stack);
    else
        add_choices(list, param_binding_resolve(stack, opener), path_prefix);
    for (int i = (int)list->entries->len - 1; i >= 0; i--)
        if (!contains_query(option_list_get_entry(list, i)->name, query))
            g_array_remove_index(list->entries, i);
    /* The best match is an exact one or, for an empty query, the current value. */
    for (int i = 0; i < (int)list->entries->len; i++) {
        const OptionEntry *entry = option_list_get_entry(list, i);
        if (*query ? g_ascii_strcasecmp(entry->name, query) == 0 : entry->is_current)
            return i;
    }
    return 0;
}
