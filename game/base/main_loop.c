#include "base/main_loop.h"

#include "base/clock.h"

void main_loop_run(MainLoopStep *step, void *context) {
    double sleep_seconds = 0;
    while (step(context, &sleep_seconds)) {
        clock_sleep(sleep_seconds);
        sleep_seconds = 0;
    }
}
