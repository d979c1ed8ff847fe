/* nightglass test: runs scenarios, prints their results and writes the reports. */
#include <glib/gstdio.h>
#include <stdio.h>

#include "base/files.h"
#include "commands/commands.h"
#include "commands/test/report.h"
#include "commands/test/scenario.h"
#include "commands/test/scenario_suite.h"
#include "script/sandbox/read_policy.h"

constexpr char HTML_FILE[] = "index.html";
constexpr char JUNIT_FILE[] = "junit.xml";

static void print_result(const ScenarioResult *result) {
    int frame_count = (int)result->frames->len;
    g_autofree char *details = scenario_result_describe(result, "      ");
    printf("%-6s%s (%d frame%s, %.2f s)\n%s", scenario_result_has_failed(result) ? "FAIL" : "ok",
           result->path, frame_count, get_plural_suffix(frame_count), result->seconds, details);
    if (scenario_result_count_failed_frames(result) > 0) {
        g_autofree char *command = scenario_result_format_update_command(result);
        printf("      to accept: %s\n", command);
    }
    fflush(stdout);
}

static void print_summary(const Options *options, ResultTotals totals,
                          const GPtrArray *unused_goldens) {
    for (guint i = 0; i < unused_goldens->len; i++)
        printf("unused golden: %s\n", (const char *)unused_goldens->pdata[i]);
    printf("%d scenario%s, %d frame%s: %d passed, %d failed", totals.scenario_count,
           get_plural_suffix(totals.scenario_count), totals.frame_count,
           get_plural_suffix(totals.frame_count), totals.scenario_count - totals.failed_count,
           totals.failed_count);
    if (options->update)
        printf(", %d golden%s written", totals.written_count,
               get_plural_suffix(totals.written_count));
    putchar('\n');
    if (totals.failed_count && !options->report_directory)
        puts("'--report DIR' writes a page that shows the frames.");
}

/* Called first, so that an aborted run does not leave a stale report. */
static bool remove_reports(const char *directory, GError **error) {
    static const char *const names[] = {JUNIT_FILE, HTML_FILE};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = g_build_filename(directory, names[i], nullptr);
        if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
            continue;
        /* Reports are written through symbolic links, so a link's target is emptied instead. */
        if (g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
            if (!files_write(path, "", 0, error))
                return false;
        } else if (g_unlink(path) != 0) {
            return files_set_errno_error(path, error);
        }
    }
    return true;
}

static bool write_reports(const char *directory, const GPtrArray *results,
                          const GPtrArray *unused_goldens, GError **error) {
    g_autofree char *html_path = g_build_filename(directory, HTML_FILE, nullptr);
    g_autofree char *junit_path = g_build_filename(directory, JUNIT_FILE, nullptr);
    if (!report_write_html(html_path, results, unused_goldens, error) ||
        !report_write_junit(junit_path, results, error)) {
        remove_reports(directory, nullptr);
        return false;
    }
    printf("report: %s\n", html_path);
    return true;
}

int command_run_test(const Options *options, GError **error) {
    g_auto(ScenarioSuite) suite = {};
    if ((options->report_directory && !remove_reports(options->report_directory, error)) ||
        !scenario_suite_discover(&suite, options->operands, options->operand_count, error) ||
        (options->report_directory && !files_create_directory(options->report_directory, error)))
        return EXIT_STATUS_BAD_INPUT;
    g_autoptr(GPtrArray) results = g_ptr_array_new_with_free_func(scenario_result_destroy);
    g_autoptr(SessionCache) cache = session_cache_create();
    bool has_denied_path = false;
    for (guint i = 0; i < suite.scenario_paths->len; i++) {
        ScenarioResult *result = scenario_result_create(suite.scenario_paths->pdata[i]);
        g_ptr_array_add(results, result);
        if (!scenario_run(result, options, cache, error))
            return EXIT_STATUS_BAD_INPUT;
        has_denied_path |= result->error && read_policy_is_refusal(result->error);
        print_result(result);
        scenario_suite_add_unused_goldens(&suite, result);
    }
    ResultTotals totals = results_compute_totals(results);
    print_summary(options, totals, suite.unused_goldens);
    if (options->report_directory &&
        !write_reports(options->report_directory, results, suite.unused_goldens, error))
        return EXIT_STATUS_BAD_INPUT;
    if (has_denied_path) {
        error_set(error, "a scenario named a path that it may not read; --allow-read DIRECTORY "
                         "adds a directory");
        return EXIT_STATUS_BAD_INPUT;
    }
    return totals.failed_count ? EXIT_STATUS_MISMATCH : EXIT_STATUS_OK;
}
