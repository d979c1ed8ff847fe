/* Frame pacing: the frame rate cap and the clamp on the time step, in monotonic seconds. */
#pragma once

/* After a stall, the game resumes where it was instead of catching up. */
constexpr double PACER_MAX_STEP = 0.1;

typedef struct {
    double last_start_time, deadline;
} Pacer;

/* Returns the frame's time step. */
double pacer_start_frame(Pacer *pacer, double now);
/* Returns how long to sleep so that frames start `interval` apart. */
double pacer_finish_frame(Pacer *pacer, double now, double interval);
