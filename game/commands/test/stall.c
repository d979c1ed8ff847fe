/* CPU time and call accounting for stall detection. */
#include "commands/test/stall.h"

#include <math.h>

/* A cheaper call counts as a fraction of one. */
constexpr double FULL_CALL_SECONDS = 0.001;

void stall_add_call(StallDetector *detector, double cpu_seconds) {
    detector->cpu_seconds += cpu_seconds;
    detector->call_count += fmin(cpu_seconds / FULL_CALL_SECONDS, 1);
}

void stall_add_wait(StallDetector *detector, double cpu_seconds) {
    detector->wait_cpu_seconds += cpu_seconds;
}

void stall_add_overrun(StallDetector *detector, double cpu_seconds) {
    detector->cpu_seconds += cpu_seconds;
    detector->call_count += cpu_seconds * STALL_CALL_COUNT / STALL_SECONDS;
}

void stall_add_restart(StallDetector *detector) {
    detector->cpu_seconds += detector->wait_cpu_seconds;
    detector->wait_cpu_seconds = 0;
}

bool stall_is_detected(const StallDetector *detector) {
    return detector->cpu_seconds > STALL_SECONDS && detector->call_count > STALL_CALL_COUNT;
}
