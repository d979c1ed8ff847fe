/* nightglass list: prints the effects with their parameters, or the presets, as text or JSON. */
#include <math.h>
#include <stdio.h>

#include "base/suggestion.h"
#include "commands/commands.h"
#include "commands/json.h"
#include "effect_stack/stack_presets.h"
#include "session/session.h"

static bool has_range(const ng_param *param) {
    return param->type != NG_BOOLEAN && param->type != NG_CHOICE && param->type != NG_FILE;
}

/* Appends the default value in Lua syntax. */
static void append_default(GString *line, const ng_param *param) {
    int component_count = ng_type_components(param->type);
    if (param->type == NG_BOOLEAN) {
        g_string_append(line, param->initial[0] != 0 ? "true" : "false");
    } else if (!has_range(param)) {
        const char *choice = param->choices ? param->choices[(int)param->initial[0]] : nullptr;
        g_string_append_printf(line, choice ? "\"%s\"" : "none", choice);
    } else {
        g_string_append(line, component_count > 1 ? "{" : "");
        for (int i = 0; i < component_count; i++)
            g_string_append_printf(line, "%s%g", i ? ", " : "", param->initial[i]);
        g_string_append(line, component_count > 1 ? "}" : "");
    }
}

static void print_param(const ng_param *param) {
    g_autoptr(GString) line = g_string_new(nullptr);
    g_string_printf(line, "  %s = ", param->name);
    append_default(line, param);
    printf("%-36s %s", line->str, ng_type_name(param->type));
    if (has_range(param))
        printf(", %g to %g", param->min, param->max);
    for (int i = 0; param->choices && param->choices[i]; i++)
        printf("%s%s", i ? ", " : param->type == NG_FILE ? ", or: " : ": ", param->choices[i]);
    putchar('\n');
    if (param->help && *param->help)
        printf("      %s\n", param->help);
}

static void print_effect(const ng_effect *effect, bool is_detailed) {
    printf("%-22s %s\n", effect->name, effect->help ? effect->help : "");
    for (int i = 0; i < effect->param_count; i++) {
        if (is_detailed)
            print_param(&effect->params[i]);
        else
            printf("%*s%s%s", i ? 0 : 25, "", effect->params[i].name,
                   i + 1 < effect->param_count ? ", " : "\n");
    }
}

static void print_json_default(const ng_param *param) {
    int component_count = ng_type_components(param->type);
    if (param->type == NG_BOOLEAN) {
        fputs(param->initial[0] != 0 ? "true" : "false", stdout);
    } else if (has_range(param)) {
        for (int i = 0; i < component_count; i++)
            json_print_number(i ? ", " : component_count > 1 ? "[" : "", param->initial[i]);
        fputs(component_count > 1 ? "]" : "", stdout);
    } else if (param->choices && param->choices[0]) {
        json_print_string("", param->choices[(int)param->initial[0]]);
    } else {
        fputs("null", stdout);
    }
}

static void print_json_param(const ng_param *param) {
    json_print_string("\n    {\"name\": ", param->name);
    json_print_string(", \"type\": ", ng_type_name(param->type));
    fputs(", \"default\": ", stdout);
    print_json_default(param);
    json_print_number(", \"min\": ", has_range(param) ? param->min : NAN);
    json_print_number(", \"max\": ", has_range(param) ? param->max : NAN);
    fputs(", \"choices\": [", stdout);
    for (int i = 0; param->choices && param->choices[i]; i++)
        json_print_string(i ? ", " : "", param->choices[i]);
    json_print_string("], \"help\": ", param->help);
    putchar('}');
}

static void print_json_effect(const ng_effect *effect) {
    json_print_string("\n  {\"name\": ", effect->name);
    json_print_string(", \"help\": ", effect->help);
    fputs(", \"params\": [", stdout);
    for (int i = 0; i < effect->param_count; i++) {
        fputs(i ? "," : "", stdout);
        print_json_param(&effect->params[i]);
    }
    fputs("]}", stdout);
}

static int compare_effect_names(const void *a, const void *b) {
    return strcmp((*(const ng_effect *const *)a)->name, (*(const ng_effect *const *)b)->name);
}

static bool list_effects(const ng_pipeline *pipeline, const char *requested_name, bool is_json,
                         GError **error) {
    g_autoptr(GPtrArray) effects = g_ptr_array_new();
    Suggestion suggestion = {.unknown_name = requested_name ? requested_name : ""};
    for (int i = 0; i < ng_pipeline_effect_count(pipeline); i++) {
        const ng_effect *effect = ng_pipeline_effect(pipeline, i);
        suggestion_add_candidate(&suggestion, effect->name);
        if (!requested_name || g_str_equal(requested_name, effect->name))
            g_ptr_array_add(effects, (void *)effect);
    }
    if (effects->len == 0)
        return error_set(error, "unknown effect '%s'%s", requested_name,
                         suggestion_format_hint(&suggestion));
    g_ptr_array_sort(effects, compare_effect_names);
    for (guint i = 0; i < effects->len; i++) {
        if (is_json) {
            putchar(i ? ',' : '[');
            print_json_effect(effects->pdata[i]);
        } else {
            print_effect(effects->pdata[i], requested_name != nullptr);
        }
    }
    if (is_json)
        puts("\n]");
    else if (!requested_name)
        puts("\n'nightglass list EFFECT' explains an effect's parameters.");
    return true;
}

static void list_presets(const Stack *stack, bool is_json) {
    g_autoptr(GPtrArray) names = saved_preset_list_names();
    for (int i = stack_count_presets(stack); i-- > 0;)
        if (!g_ptr_array_find_with_equal_func(names, stack_get_preset_name(stack, i), g_str_equal,
                                              nullptr))
            g_ptr_array_insert(names, 0, g_strdup(stack_get_preset_name(stack, i)));
    fputs(is_json ? "[" : "", stdout);
    for (guint i = 0; i < names->len; i++) {
        if (is_json)
            json_print_string(i ? ", " : "", names->pdata[i]);
        else
            puts(names->pdata[i]);
    }
    fputs(is_json ? "]\n" : "", stdout);
}

int command_run_list(const Options *options, GError **error) {
    /* Scripts can define effects, so they run, in a 1x1 session that is never drawn. */
    SessionOptions session_options = options->session;
    session_options.input = "-";
    session_options.width = 1;
    session_options.height = 1;
    session_options.thread_count = 1;
    g_autoptr(Session) session = session_open(&session_options, error);
    if (!session)
        return EXIT_STATUS_BAD_INPUT;
    const Stack *stack = session_get_stack(session);
    const char *requested_name = options->operand_count ? options->operands[0] : nullptr;
    if (options->presets)
        list_presets(stack, options->json);
    else if (!list_effects(stack_get_pipeline(stack), requested_name, options->json, error))
        return EXIT_STATUS_BAD_INPUT;
    return EXIT_STATUS_OK;
}
