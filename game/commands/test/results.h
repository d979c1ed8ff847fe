/* Scenario and frame results, for the terminal output and the reports. */
#pragma once

#include "base/error.h"

typedef enum {
    FRAME_MATCHES,
    FRAME_DIFFERS, /* also if the golden cannot be decoded */
    FRAME_MISSING,
    FRAME_CREATED,
    FRAME_UPDATED,
} FrameStatus;

typedef struct {
    char *name, *golden_path;
    FrameStatus status;
    char *message;
    /* PNGs for the report, or nullptr. A matching frame has only a thumbnail in `actual`. */
    GBytes *expected, *actual, *difference;
} FrameResult;

typedef struct {
    char *path;
    char *error; /* the error that aborted the scenario, or nullptr */
    double seconds;
    GPtrArray *frames; /* of FrameResult */
} ScenarioResult;

typedef struct {
    int scenario_count, failed_count, frame_count, written_count;
    double seconds;
} ResultTotals;

ScenarioResult *scenario_result_create(const char *path);
void scenario_result_destroy(void *pointer);
FrameResult *scenario_result_add_frame(ScenarioResult *result, const char *name,
                                       const char *golden_path);

bool frame_result_has_failed(const FrameResult *frame);
int scenario_result_count_failed_frames(const ScenarioResult *result);
bool scenario_result_has_failed(const ScenarioResult *result);
/* A line for each frame that failed or was written, and one for the error. Free with g_free. */
char *scenario_result_describe(const ScenarioResult *result, const char *indent);
/* The shell command that updates this scenario's goldens. Free with g_free. */
char *scenario_result_format_update_command(const ScenarioResult *result);
/* `results` holds ScenarioResults. */
ResultTotals results_compute_totals(const GPtrArray *results);

static inline const char *get_plural_suffix(int64_t count) {
    return count == 1 ? "" : "s";
}
