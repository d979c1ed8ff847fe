/* The fixed-timestep clock: when a tick is due, and how far the view is between two ticks. */
#pragma once

#include <stdint.h>

typedef struct {
    double elapsed_seconds;
    int64_t tick_count;
    double idle_budget_seconds; /* how long hooks and tweens still run while the clock is stopped */
    double idle_remainder;      /* idle seconds that do not yet make up a tick */
} TickClock;

bool tick_clock_is_tick_due(const TickClock *clock, double elapsed_seconds);
/* The interpolation factor from the previous tick (0) to the latest (1). */
double tick_clock_get_blend(const TickClock *clock);
/* Lets the response to a key finish while the clock is stopped. */
void tick_clock_grant_idle_ticks(TickClock *clock);
/* Returns how many ticks of hooks to run for `seconds` of stopped time. */
int tick_clock_take_idle_ticks(TickClock *clock, double seconds);
