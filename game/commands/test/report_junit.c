/* The JUnit XML report. */
#include "base/files.h"
#include "commands/test/markup.h"
#include "commands/test/report.h"

static void append_test_case(GString *xml, const ScenarioResult *result) {
    g_autofree char *directory = g_path_get_dirname(result->path);
    g_autofree char *name = g_path_get_basename(result->path);
    markup_append(xml, "    <testcase classname=\"%s\" name=\"%s\" file=\"%s\"",
                  g_str_equal(directory, ".") ? "nightglass" : directory, name, result->path);
    g_string_append_printf(xml, " time=\"%.3f\">\n", result->seconds);
    if (scenario_result_has_failed(result)) {
        g_autofree char *details = scenario_result_describe(result, "");
        g_autofree char *first_line = g_strndup(details, strcspn(details, "\n"));
        markup_append(xml, "      <failure type=\"%s\" message=\"%s\">%s</failure>\n",
                      result->error ? "script" : "frame",
                      result->error ? result->error : first_line, details);
    }
    g_string_append(xml, "      <system-out>");
    for (guint i = 0; i < result->frames->len; i++) {
        const FrameResult *frame = result->frames->pdata[i];
        markup_append(xml, "%s %s\n", frame_result_has_failed(frame) ? "FAIL" : "ok  ",
                      frame->name);
    }
    g_string_append(xml, "</system-out>\n    </testcase>\n");
}

bool report_write_junit(const char *path, const GPtrArray *results, GError **error) {
    ResultTotals totals = results_compute_totals(results);
    g_autofree char *attributes = g_strdup_printf(
        "name=\"nightglass\" tests=\"%d\" failures=\"%d\" errors=\"0\" time=\"%.3f\"",
        totals.scenario_count, totals.failed_count, totals.seconds);
    g_autoptr(GString) xml = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    g_string_append_printf(xml, "<testsuites %s>\n  <testsuite %s>\n", attributes, attributes);
    for (guint i = 0; i < results->len; i++)
        append_test_case(xml, results->pdata[i]);
    g_string_append(xml, "  </testsuite>\n</testsuites>\n");
    return files_write(path, xml->str, xml->len, error);
}
