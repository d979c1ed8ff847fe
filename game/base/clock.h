/* The monotonic clock, the thread CPU clock, and sleeping. */
#pragma once

/* Monotonic, from an arbitrary origin. */
double clock_get_seconds(void);
/* Returns at once if `seconds` is not positive. */
void clock_sleep(double seconds);

/* A cached sample of the calling thread's CPU time. All zeros is a valid initial state. */
typedef struct {
    double seconds;
    double sampled_at; /* on the coarse monotonic clock */
} CpuClock;

/* Takes a few nanoseconds, and lags by at most one scheduler tick (1 to 10 ms). */
double cpu_clock_read(CpuClock *clock);
