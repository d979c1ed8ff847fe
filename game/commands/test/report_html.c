/* The HTML report: inserts the results into the template assets/report/page.html. */
#include "base/files.h"
#include "base/paths.h"
#include "commands/test/markup.h"
#include "commands/test/report.h"

#define RESULTS_PLACEHOLDER "<!-- results -->"

static void append_image(GString *html, const char *role, const char *caption, GBytes *png) {
    if (!png)
        return;
    g_autofree char *data = g_base64_encode(g_bytes_get_data(png, nullptr), g_bytes_get_size(png));
    markup_append(html,
                  "<figure class=\"%s\"><figcaption>%s</figcaption><div class=\"view\">"
                  "<img alt=\"%s\" src=\"data:image/png;base64,",
                  role, caption, caption);
    g_string_append(g_string_append(html, data), "\"></div></figure>\n");
}

static void append_changed_frame(GString *html, const FrameResult *frame) {
    static const char *const labels[] = {[FRAME_DIFFERS] = "differs",
                                         [FRAME_MISSING] = "no golden",
                                         [FRAME_CREATED] = "created",
                                         [FRAME_UPDATED] = "updated"};
    markup_append(html,
                  "<article class=\"frame\"><h3>%s <span class=\"tag %s\">%s</span></h3>\n"
                  "<p>%s <code>%s</code></p>\n<div class=\"images\">\n",
                  frame->name, frame_result_has_failed(frame) ? "failed" : "written",
                  labels[frame->status], frame->message ? frame->message : "", frame->golden_path);
    append_image(html, "expected", "Expected", frame->expected);
    append_image(html, "actual", "Actual", frame->actual);
    append_image(html, "difference", "Difference", frame->difference);
    g_string_append(html, "</div></article>\n");
}

/* The <details> element is collapsed if the scenario has an error or a changed frame. */
static void append_matches(GString *html, const ScenarioResult *result) {
    guint count = 0;
    g_autoptr(GString) images = g_string_new(nullptr);
    for (guint i = 0; i < result->frames->len; i++) {
        const FrameResult *frame = result->frames->pdata[i];
        if (frame->status == FRAME_MATCHES) {
            append_image(images, "match", frame->name, frame->actual);
            count++;
        }
    }
    if (count > 0)
        g_string_append_printf(
            html,
            "<details%s><summary>%u unchanged</summary><div class=\"matches\">%s</div></details>\n",
            count == result->frames->len && !result->error ? " open" : "", count, images->str);
}

static void append_scenario(GString *html, const ScenarioResult *result) {
    const char *state = scenario_result_has_failed(result) ? "failed" : "passed";
    markup_append(html, "<section class=\"%s\"><header><span class=\"tag %s\">%s</span><h2>%s</h2>",
                  state, state, state, result->path);
    g_string_append_printf(html, "<small>%u frame%s, %.2f s</small></header>\n",
                           result->frames->len, get_plural_suffix(result->frames->len),
                           result->seconds);
    if (result->error)
        markup_append(html, "<pre class=\"error\">%s</pre>\n", result->error);
    for (guint i = 0; i < result->frames->len; i++)
        if (((FrameResult *)result->frames->pdata[i])->status != FRAME_MATCHES)
            append_changed_frame(html, result->frames->pdata[i]);
    if (scenario_result_count_failed_frames(result) > 0) {
        g_autofree char *command = scenario_result_format_update_command(result);
        markup_append(html,
                      "<p class=\"accept\">If this is right, accept it: <code>%s</code></p>\n",
                      command);
    }
    append_matches(html, result);
    g_string_append(html, "</section>\n");
}

static void append_heading(GString *html, ResultTotals totals) {
    const char *plural = get_plural_suffix(totals.scenario_count);
    if (totals.failed_count)
        g_string_append_printf(html, "<h1 class=\"failed\">%d of %d scenario%s failed</h1>\n",
                               totals.failed_count, totals.scenario_count, plural);
    else
        g_string_append_printf(html, "<h1 class=\"passed\">%d scenario%s passed</h1>\n",
                               totals.scenario_count, plural);
    g_string_append_printf(html, "<p class=\"totals\">%d frame%s in %.2f s</p>\n",
                           totals.frame_count, get_plural_suffix(totals.frame_count),
                           totals.seconds);
}

static void append_results(GString *html, const GPtrArray *results,
                           const GPtrArray *unused_goldens) {
    append_heading(html, results_compute_totals(results));
    for (int failed = 1; failed >= 0; failed--)
        for (guint i = 0; i < results->len; i++)
            if (scenario_result_has_failed(results->pdata[i]) == failed)
                append_scenario(html, results->pdata[i]);
    if (unused_goldens->len == 0)
        return;
    g_string_append(html, "<section><header><h2>Goldens that no scenario uses</h2></header><ul>\n");
    for (guint i = 0; i < unused_goldens->len; i++)
        markup_append(html, "<li><code>%s</code></li>\n", (const char *)unused_goldens->pdata[i]);
    g_string_append(html, "</ul></section>\n");
}

bool report_write_html(const char *path, const GPtrArray *results, const GPtrArray *unused_goldens,
                       GError **error) {
    g_autofree char *template_path = paths_get_shipped("assets/report/page.html");
    g_autofree char *html_template = files_read_text(template_path, MEBIBYTE, nullptr, error);
    if (!html_template)
        return false;
    const char *placeholder = strstr(html_template, RESULTS_PLACEHOLDER);
    if (!placeholder)
        return error_set(error, "%s: the template has no " RESULTS_PLACEHOLDER, template_path);
    g_autoptr(GString) html = g_string_new_len(html_template, placeholder - html_template);
    append_results(html, results, unused_goldens);
    g_string_append(html, placeholder + strlen(RESULTS_PLACEHOLDER));
    return files_write(path, html->str, html->len, error);
}
