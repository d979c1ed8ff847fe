/* Allocation, formatting and aggregation of scenario results. */
#include "commands/test/results.h"

static void frame_result_destroy(void *pointer) {
    FrameResult *frame = pointer;
    g_free(frame->name);
    g_free(frame->golden_path);
    g_free(frame->message);
    g_bytes_unref(frame->expected);
    g_bytes_unref(frame->actual);
    g_bytes_unref(frame->difference);
    g_free(frame);
}

ScenarioResult *scenario_result_create(const char *path) {
    ScenarioResult *result = g_new0(ScenarioResult, 1);
    result->path = g_strdup(path);
    result->frames = g_ptr_array_new_with_free_func(frame_result_destroy);
    return result;
}

void scenario_result_destroy(void *pointer) {
    ScenarioResult *result = pointer;
    g_free(result->path);
    g_free(result->error);
    g_ptr_array_unref(result->frames);
    g_free(result);
}

FrameResult *scenario_result_add_frame(ScenarioResult *result, const char *name,
                                       const char *golden_path) {
    FrameResult *frame = g_new0(FrameResult, 1);
    frame->name = g_strdup(name);
    frame->golden_path = g_strdup(golden_path);
    g_ptr_array_add(result->frames, frame);
    return frame;
}

bool frame_result_has_failed(const FrameResult *frame) {
    return frame->status == FRAME_DIFFERS || frame->status == FRAME_MISSING;
}

int scenario_result_count_failed_frames(const ScenarioResult *result) {
    int count = 0;
    for (guint i = 0; i < result->frames->len; i++)
        count += frame_result_has_failed(result->frames->pdata[i]);
    return count;
}

bool scenario_result_has_failed(const ScenarioResult *result) {
    return result->error || scenario_result_count_failed_frames(result) > 0;
}

char *scenario_result_describe(const ScenarioResult *result, const char *indent) {
    static const char *const labels[] = {[FRAME_DIFFERS] = "differs",
                                         [FRAME_MISSING] = "missing",
                                         [FRAME_CREATED] = "created",
                                         [FRAME_UPDATED] = "updated"};
    GString *text = g_string_new(nullptr);
    for (guint i = 0; i < result->frames->len; i++) {
        const FrameResult *frame = result->frames->pdata[i];
        if (frame->status != FRAME_MATCHES)
            g_string_append_printf(text, "%s%s %s%s%s\n", indent, labels[frame->status],
                                   frame->golden_path, frame->message ? ": " : "",
                                   frame->message ? frame->message : "");
    }
    if (result->error)
        g_string_append_printf(text, "%s%s\n", indent, result->error);
    return g_string_free(text, false);
}

char *scenario_result_format_update_command(const ScenarioResult *result) {
    const char *path = result->path;
    bool is_shell_safe = !path[strspn(path, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-./")];
    g_autofree char *argument = is_shell_safe ? g_strdup(path) : g_shell_quote(path);
    return g_strdup_printf("nightglass test --update %s%s", *path == '-' ? "./" : "", argument);
}

ResultTotals results_compute_totals(const GPtrArray *results) {
    ResultTotals totals = {.scenario_count = (int)results->len};
    for (guint i = 0; i < results->len; i++) {
        const ScenarioResult *result = results->pdata[i];
        totals.failed_count += scenario_result_has_failed(result);
        totals.frame_count += (int)result->frames->len;
        totals.seconds += result->seconds;
        for (guint k = 0; k < result->frames->len; k++) {
            FrameStatus status = ((const FrameResult *)result->frames->pdata[k])->status;
            totals.written_count += status == FRAME_CREATED || status == FRAME_UPDATED;
        }
    }
    return totals;
}
