/* Frame times in the window, for the readout and for --timings. All are in seconds. */
#pragma once

#include <glib.h>

/* When one frame passed each stage. */
typedef struct {
    double started, composed, overlaid, presented;
} FrameTimestamps;

typedef struct {
    double open_time, last_start_time;
    double mean_duration, mean_interval; /* exponential moving averages */
    GArray *history;                     /* FrameTimestamps; nullptr without --timings */
} FrameStatistics;

FrameStatistics frame_statistics_create(double now, bool stores_history);
void frame_statistics_clear(FrameStatistics *statistics);
void frame_statistics_add_frame(FrameStatistics *statistics, FrameTimestamps frame);
/* Prints the history's percentiles to stdout, if there is one. */
void frame_statistics_print_report(const FrameStatistics *statistics);
