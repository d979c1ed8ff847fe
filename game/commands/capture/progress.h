/* A progress indicator on standard error, enabled only if that is a terminal. */
#pragma once

#include <stdint.h>

typedef struct {
    bool is_enabled;
    int64_t completed_count, total_count; /* total_count is 0 if unknown */
    double start_time, last_print_time;   /* from clock_get_seconds */
} Progress;

Progress progress_start(int64_t total_count);
void progress_increment(Progress *progress);
void progress_finish(const Progress *progress);
