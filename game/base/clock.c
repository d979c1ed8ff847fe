#include "base/clock.h"

#include <glib.h>
#include <time.h>

static double read_seconds(clockid_t id) {
    struct timespec now = {};
    clock_gettime(id, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double clock_get_seconds(void) {
    return read_seconds(CLOCK_MONOTONIC);
}

void clock_sleep(double seconds) {
    if (seconds > 0)
        g_usleep((gulong)(seconds * G_USEC_PER_SEC));
}

double cpu_clock_read(CpuClock *clock) {
    double now = read_seconds(CLOCK_MONOTONIC_COARSE);
    if (now != clock->sampled_at)
        *clock = (CpuClock){read_seconds(CLOCK_THREAD_CPUTIME_ID), now};
    return clock->seconds;
}
