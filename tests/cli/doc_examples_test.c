/* Runs every ```lua block in the README and in docs/. A block is a script, unless its first line is
 * a comment that names a scenario, a level or a preset's file. */
#include "base/paths.h"
#include "support/shell.h"
#include "support/suite.h"

#include <string.h>

#define CAPTURE "nightglass capture --size 64x36 --frames 3 --threads 1 --out - >/dev/null "

/* Creates the image and LUT files that `code` references. */
static void create_referenced_files(const char *directory, const char *code) {
    g_autoptr(GRegex) path_regex = g_regex_new("\"([\\w/. -]+\\.(png|jpg|cube))\"", 0, 0, nullptr);
    g_autoptr(GMatchInfo) match = nullptr;
    for (g_regex_match(path_regex, code, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, nullptr)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        g_autofree char *path = g_build_filename(directory, name, nullptr);
        scratch_write_file(path, "LUT_1D_SIZE 2\n0 0 0\n1 1 1\n");
        if (!g_str_has_suffix(name, ".cube"))
            shell_run_checked("cp \"$ROOT\"/tests/frames/card.png '%s'", path);
    }
}

static void run_example(const char *page, int line, const char *code) {
    g_autofree char *first_line = g_strndup(code, strcspn(code, "\n"));
    bool is_scenario = g_pattern_match_simple("--*_test.lua*", first_line);
    const char *command =
        is_scenario                                               ? "nightglass test --update"
        : g_pattern_match_simple("--*levels/*.lua*", first_line)  ? CAPTURE "--level"
        : g_pattern_match_simple("--*presets/*.lua*", first_line) ? CAPTURE "--preset"
                                                                  : CAPTURE "--script";
    g_autofree char *directory = g_strdup_printf("%s-line-%d", page, line);
    g_autofree char *path = g_build_filename(directory, "example_test.lua", nullptr);
    scratch_write_file(path, code);
    create_referenced_files(directory, code);
    shell_run_checked("%s '%s'", command, path);
}

static int run_page_examples(const char *page) {
    g_autofree char *path = paths_get_shipped(page), *text = nullptr;
    ck_assert(g_file_get_contents(path, &text, nullptr, nullptr));
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    int example_count = 0;
    for (int i = 0; lines[i]; i++) {
        if (!g_str_equal(lines[i] + strspn(lines[i], " "), "```lua"))
            continue;
        int fence_line = i + 1;
        g_autoptr(GString) code = g_string_new("");
        for (; lines[i + 1] && !strstr(lines[i + 1], "```"); i++)
            g_string_append_printf(code, "%s\n", lines[i + 1]);
        run_example(page, fence_line, g_strchug(code->str));
        example_count++;
    }
    return example_count;
}

TEST(every_lua_example_runs) {
    g_auto(GStrv) pages = g_strsplit(
        shell_run_checked("cd \"$ROOT\" && find . docs -maxdepth 1 -name '*.md'"), "\n", -1);
    int example_count = 0;
    for (int i = 0; pages[i][0]; i++)
        example_count += run_page_examples(pages[i]);
    ck_assert_int_gt(example_count, 0);
}
