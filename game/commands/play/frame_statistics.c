#include "commands/play/frame_statistics.h"

#include "commands/percentile.h"

#include <stdio.h>

constexpr double SMOOTHING_FACTOR = 0.08;

FrameStatistics frame_statistics_create(double now, bool stores_history) {
    GArray *history = stores_history ? g_array_new(false, false, sizeof(FrameTimestamps)) : nullptr;
    return (FrameStatistics){.open_time = now, .history = history};
}

void frame_statistics_clear(FrameStatistics *statistics) {
    g_clear_pointer(&statistics->history, g_array_unref);
}

static void update_mean(double *mean, double sample) {
    *mean = *mean == 0 ? sample : *mean + (sample - *mean) * SMOOTHING_FACTOR;
}

void frame_statistics_add_frame(FrameStatistics *statistics, FrameTimestamps frame) {
    /* An interval of a second or more is a pause. */
    if (frame.started - statistics->last_start_time < 1)
        update_mean(&statistics->mean_interval, frame.started - statistics->last_start_time);
    update_mean(&statistics->mean_duration, frame.presented - frame.started);
    statistics->last_start_time = frame.started;
    if (statistics->history)
        g_array_append_val(statistics->history, frame);
}

static void print_stage(const GArray *history, const char *name, size_t start_offset,
                        size_t end_offset) {
    g_autoptr(GArray) durations = g_array_new(false, false, sizeof(double));
    for (guint i = 0; i < history->len; i++) {
        const FrameTimestamps *frame = &g_array_index(history, FrameTimestamps, i);
        double duration = G_STRUCT_MEMBER(double, frame, end_offset) -
                          G_STRUCT_MEMBER(double, frame, start_offset);
        g_array_append_val(durations, duration);
    }
    printf("%-20s%8.2f ms median%8.2f ms 99th percentile\n", name,
           1000 * percentile_compute(durations, 50), 1000 * percentile_compute(durations, 99));
}

#define OFFSET(member) offsetof(FrameTimestamps, member)

void frame_statistics_print_report(const FrameStatistics *statistics) {
    const GArray *history = statistics->history;
    if (!history || history->len == 0)
        return;
    const FrameTimestamps *first = &g_array_index(history, FrameTimestamps, 0);
    const FrameTimestamps *last = first + history->len - 1;
    printf("%-20s%8.2f ms\n", "first frame", 1000 * (first->presented - statistics->open_time));
    if (last > first)
        printf("%-20s%8.2f over %u frames\n", "frames a second",
               (history->len - 1) / (last->presented - first->presented), history->len);
    print_stage(history, "game and effects", OFFSET(started), OFFSET(composed));
    print_stage(history, "menus and panel", OFFSET(composed), OFFSET(overlaid));
    print_stage(history, "presenting", OFFSET(overlaid), OFFSET(presented));
    print_stage(history, "whole frame", OFFSET(started), OFFSET(presented));
}
