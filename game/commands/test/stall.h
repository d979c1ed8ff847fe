/* Stall detection: finds a scenario that uses CPU time without progress, such as a loop around
 * test.start.
 *
 * Waits are exempt, because game time has its own limit. Other engine work accumulates until a
 * frame passes. A stall must exceed both limits: STALL_CALL_COUNT avoids false positives on a slow
 * machine, and STALL_SECONDS on a scenario with many cheap calls. */
#pragma once

constexpr int STALL_SECONDS = 10;
constexpr int STALL_CALL_COUNT = 64;

/* Zero-initialize it, and reset it to zero on progress. */
typedef struct {
    double cpu_seconds, call_count;
    double wait_cpu_seconds; /* since test.start; a restart discards that work */
} StallDetector;

/* Records a call that did not advance game time. */
void stall_add_call(StallDetector *detector, double cpu_seconds);
void stall_add_wait(StallDetector *detector, double cpu_seconds);
/* Records the CPU time by which hooks exceeded the game time that they simulated. */
void stall_add_overrun(StallDetector *detector, double cpu_seconds);
void stall_add_restart(StallDetector *detector);
bool stall_is_detected(const StallDetector *detector);
