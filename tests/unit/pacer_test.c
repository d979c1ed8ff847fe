#include "commands/play/pacer.h"

#include "support/suite.h"

static const double INTERVAL = 1.0 / 60;

TEST(quick_frames_and_late_wake_ups_keep_the_rate) {
    Pacer pacer = {0};
    double now = 100, played = 0;
    for (int frame = 0; frame < 600; frame++) {
        played += pacer_start_frame(&pacer, now);
        now += 0.002;
        now += pacer_finish_frame(&pacer, now, INTERVAL) + 0.001;
    }
    ck_assert_double_eq_tol(now, 110, 0.002);
    ck_assert_double_eq_tol(played, 10 - INTERVAL, 0.002);
}

TEST(a_stall_is_not_compensated) {
    Pacer pacer = {0};
    pacer_start_frame(&pacer, 100);
    ck_assert_double_eq(pacer_finish_frame(&pacer, 160, INTERVAL), 0);
    ck_assert_double_eq(pacer_start_frame(&pacer, 160), PACER_MAX_STEP);
    pacer_finish_frame(&pacer, 160, INTERVAL);
    ck_assert_double_eq_tol(pacer_finish_frame(&pacer, 160, INTERVAL), INTERVAL, 1e-9);
}
