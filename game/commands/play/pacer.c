#include "commands/play/pacer.h"

#include <glib.h>

double pacer_start_frame(Pacer *pacer, double now) {
    if (pacer->last_start_time == 0)
        *pacer = (Pacer){now, now};
    double step = MIN(now - pacer->last_start_time, PACER_MAX_STEP);
    pacer->last_start_time = now;
    return step;
}

double pacer_finish_frame(Pacer *pacer, double now, double interval) {
    /* Counting from the last deadline compensates for a late wake-up, by at most one frame. */
    pacer->deadline = MAX(pacer->deadline + interval, now - interval);
    return MAX(pacer->deadline - now, 0);
}
