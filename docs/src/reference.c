/* Prints the tables of docs/effects.md, from the effects and presets that the program has. */
#include <stdio.h>

#include "effect_stack/stack_presets.h"
#include "session/session.h"

constexpr int PRESETS_PER_ROW = 3;

static void print_image_link(const char *kind, const char *name) {
    g_autofree char *file = g_strdelimit(g_strdup(name), " ", '_');
    printf("![%s](images/%s/%s.jpg)", name, kind, file);
}

static void print_default(const ng_param *param) {
    const double *value = param->initial;
    if (param->choices)
        printf("`\"%s\"`", param->choices[(int)value[0]]);
    else if (param->type == NG_BOOLEAN)
        printf("%s", value[0] != 0 ? "true" : "false");
    else if (param->type == NG_COLOR)
        printf("{%g, %g, %g}", value[0], value[1], value[2]);
    else if (param->type == NG_VEC2)
        printf("{%g, %g}", value[0], value[1]);
    else if (param->type != NG_FILE)
        printf("%g", value[0]);
}

static void print_values(const ng_param *param) {
    for (int i = 0; param->choices && param->choices[i]; i++)
        printf("%s`\"%s\"`", i ? ", " : "", param->choices[i]);
    if (param->type == NG_FILE)
        printf("%sa file", param->choices ? " or " : "");
    else if (param->type == NG_BOOLEAN)
        printf("true, false");
    else if (!param->choices)
        printf("%s, %g to %g", ng_type_name(param->type), param->min, param->max);
}

static void print_effect(const ng_effect *effect) {
    printf("\n### %s\n\n%s.\n\n", effect->name, effect->help);
    print_image_link("effects", effect->name);
    printf("\n\n| Parameter | Default | Values | Meaning |\n| --- | --- | --- | --- |\n");
    for (int i = 0; i < effect->param_count; i++) {
        const ng_param *param = &effect->params[i];
        g_autoptr(GString) help = g_string_new(param->help);
        g_string_replace(help, "|", "\\|", 0);
        printf("| `%s` | ", param->name);
        print_default(param);
        printf(" | ");
        print_values(param);
        printf(" | %s |\n", help->str);
    }
}

static void print_tables(const Stack *stack) {
    const ng_pipeline *pipeline = stack_get_pipeline(stack);
    printf("\n| | | |\n| --- | --- | --- |");
    for (int i = 0; i < stack_count_presets(stack); i++) {
        printf("%s ", i % PRESETS_PER_ROW ? "" : "\n|");
        print_image_link("presets", stack_get_preset_name(stack, i));
        printf("<br>`%s`: %s |", stack_get_preset_name(stack, i), stack_get_preset_help(stack, i));
    }
    printf("\n\n## Effects\n\n");
    for (int i = 0; i < ng_pipeline_effect_count(pipeline); i++) {
        const char *name = ng_pipeline_effect(pipeline, i)->name;
        printf("%s[%s](#%s)", i ? ", " : "", name, name);
    }
    printf("\n");
    for (int i = 0; i < ng_pipeline_effect_count(pipeline); i++)
        print_effect(ng_pipeline_effect(pipeline, i));
}

int main(void) {
    g_autoptr(GError) error = nullptr;
    const SessionOptions options = {.mode = SESSION_TEST, .input = "-", .width = 1, .height = 1};
    g_autoptr(Session) session = session_open(&options, &error);
    if (!session) {
        fprintf(stderr, "%s\n", error->message);
        return EXIT_STATUS_BAD_INPUT;
    }
    print_tables(session_get_stack(session));
    return EXIT_STATUS_OK;
}
