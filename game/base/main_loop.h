/* The main loop, as a callback, because a browser owns its event loop. */
#pragma once

/* Runs one iteration, and returns false to end the loop. `*sleep_seconds`, initially 0, is the
 * delay before the next iteration. */
typedef bool MainLoopStep(void *context, double *sleep_seconds);

void main_loop_run(MainLoopStep *step, void *context);
