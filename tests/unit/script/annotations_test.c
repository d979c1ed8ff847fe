/* Generates the editor annotations that come from tables, and checks the others against the API. */
#include "base/files.h"
#include "base/paths.h"
#include "support/session_fixture.h"

static void append_type(GString *out, const ng_param *param) {
    static const char *const types[] = {[NG_NUMBER] = "number",   [NG_INTEGER] = "integer",
                                        [NG_BOOLEAN] = "boolean", [NG_COLOR] = "fx.Color",
                                        [NG_VEC2] = "number[]",   [NG_CHOICE] = "",
                                        [NG_FILE] = "string"};
    g_string_append(out, types[param->type]);
    for (int i = 0; param->choices && param->choices[i]; i++)
        g_string_append_printf(out, "%s\"%s\"", i || param->type == NG_FILE ? "|" : "",
                               param->choices[i]);
}

static void append_params(GString *out, const ng_effect *effect, const char *optional) {
    for (int i = 0; i < effect->param_count; i++) {
        const ng_param *param = &effect->params[i];
        g_string_append_printf(out, "---@field %s%s ", param->name, optional);
        append_type(out, param);
        g_string_append_printf(out, " # %s", param->help ? param->help : "");
        if (param->type == NG_NUMBER || param->type == NG_INTEGER)
            g_string_append_printf(out, " (%g to %g; %g by default)", param->min, param->max,
                                   param->initial[0]);
        g_string_append_c(out, '\n');
    }
}

static void append_effects(GString *out, const ng_pipeline *pipeline) {
    g_autoptr(GString) names = g_string_new("\n---@alias fx.Effect string\n");
    g_autoptr(GString) overloads = g_string_new("");
    for (int i = 0; i < ng_pipeline_effect_count(pipeline); i++) {
        const ng_effect *effect = ng_pipeline_effect(pipeline, i);
        const char *name = effect->name;
        g_string_append_printf(out, "\n---%s\n---@class fx.pass.%s: fx.Pass\n", effect->help, name);
        append_params(out, effect, "");
        g_string_append_printf(out, "\n---@class fx.values.%s: fx.Values\n", name);
        append_params(out, effect, "?");
        g_string_append_printf(names, "---| \"%s\" # %s\n", name, effect->help);
        g_string_append_printf(
            overloads, "---@overload fun(effect: \"%s\", values?: fx.values.%s): fx.pass.%s\n",
            name, name, name);
    }
    g_string_append_printf(out,
                           "%s\n---Adds a pass after the others.\n"
                           "---@param effect fx.Effect|fx.Entry\n---@param values? table\n"
                           "---@return fx.AnyPass\n%sfunction fx.add(effect, values) end\n",
                           names->str, overloads->str);
}

#define APPEND_ALIAS(out, alias, table)                                                            \
    g_string_append(out, "\n---@alias " alias "\n");                                               \
    for (size_t i = 0; i < G_N_ELEMENTS(table); i++)                                               \
    g_string_append_printf(out, "---| \"%s\" # %s\n", (table)[i].name, (table)[i].help)

static void append_game(GString *out) {
    static const char *const types[] = {[STATE_NUMBER] = "number",
                                        [STATE_INTEGER] = "integer",
                                        [STATE_BOOLEAN] = "boolean",
                                        [STATE_STRING] = "string"};
    g_string_append(out, "\n---@class game.State\n");
    for (const StateField *field = state_fields; field < state_fields + state_field_count; field++)
        if (!g_str_equal(field->name, "prompt")) /* game.prompt is a function */
            g_string_append_printf(out, "---@field %s %s # %s\n", field->name, types[field->type],
                                   field->help);
    APPEND_ALIAS(out, "game.Event", event_table);
    APPEND_ALIAS(out, "game.Action", action_table);
    APPEND_ALIAS(out, "key.Command", ui_command_table);
    g_string_append(out, "\n---@alias key.Name");
    char name[KEY_CHORD_NAME_SIZE];
    for (int key = 0; key < key_get_count(); key++) {
        g_autofree char *escaped = g_strescape(key_chord_format((KeyChord){key, 0}, name), nullptr);
        g_string_append_printf(out, "%s\"%s\"", key ? "|" : " ", escaped);
    }
    g_string_append_c(out, '\n');
}

static char *read_shipped_file(const char *name) {
    g_autofree char *path = paths_get_shipped(name);
    char *text = nullptr;
    ASSERT_OK(text = files_read_text(path, MEBIBYTE, nullptr, &error));
    return text;
}

TEST(the_generated_annotations_are_current) {
    const char *name = "scripts/types/generated.lua";
    g_autoptr(GString) expected = g_string_new("---@meta\n-- Written by `make annotations`.\n");
    append_effects(expected, stack_get_pipeline(session_get_stack(fixture_open_with_code(""))));
    append_game(expected);
    g_autofree char *path = paths_get_shipped(name);
    if (g_getenv("NIGHTGLASS_WRITE_ANNOTATIONS"))
        ASSERT_OK(files_write(path, expected->str, expected->len, &error));
    g_autofree char *actual = read_shipped_file(name);
    ck_assert_msg(g_str_equal(actual, expected->str), "%s is stale: run `make annotations`", name);
}

TEST(every_function_is_annotated_and_in_the_reference) {
    g_autofree char *reference = read_shipped_file("docs/lua.md");
    g_autofree char *code = g_strdup_printf(
        "local types, reference = [====[%s]====], [====[%s]====] "
        "for table_name, functions in pairs { fx = fx, key = key, game = game } do "
        "  for name in pairs(functions) do "
        "    local call = table_name .. '.' .. name .. '(' "
        "    assert(types:find(call, 1, true), call .. ') has no annotation') "
        "    assert(reference:find(call, 1, true), call .. ') is not in docs/lua.md') "
        "  end "
        "end",
        shell_run_checked("grep -h ^function \"$ROOT\"/scripts/types/*.lua"), reference);
    fixture_open_with_code("");
    const char *failure = fixture_try_code(code);
    ck_assert_msg(!failure, "%s", failure);
}
