#include "session/tick_clock.h"

#include "world/actions.h"

/* In ticks. Without it, rounding would add a tick to a time that falls exactly on one. */
constexpr double TICK_EPSILON = 1e-6;
constexpr double IDLE_BUDGET_SECONDS = 1;

bool tick_clock_is_tick_due(const TickClock *clock, double elapsed_seconds) {
    return (double)clock->tick_count < elapsed_seconds * TICKS_PER_SECOND - TICK_EPSILON;
}

double tick_clock_get_blend(const TickClock *clock) {
    double lead = (double)clock->tick_count - clock->elapsed_seconds * TICKS_PER_SECOND;
    return lead > TICK_EPSILON ? 1 - lead : 1;
}

void tick_clock_grant_idle_ticks(TickClock *clock) {
    clock->idle_budget_seconds = IDLE_BUDGET_SECONDS;
}

int tick_clock_take_idle_ticks(TickClock *clock, double seconds) {
    int count = 0;
    clock->idle_remainder += seconds;
    for (; clock->idle_remainder >= TICK_SECONDS && clock->idle_budget_seconds > 0; count++) {
        clock->idle_remainder -= TICK_SECONDS;
        clock->idle_budget_seconds -= TICK_SECONDS;
    }
    return count;
}
