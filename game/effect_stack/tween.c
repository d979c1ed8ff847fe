/* Tween interpolation and easing curves. */
#include "effect_stack/tween.h"

#include <string.h>

/* Absorbs rounding error: 30 steps of 1/60 s sum to slightly less than 0.5 s. */
constexpr double TIME_EPSILON = 1e-9;

const char *const easing_names[EASE_COUNT + 1] = {"linear", "ease_in", "ease_out", "ease_in_out"};

static double apply_easing(Easing easing, double t) {
    switch (easing) {
    case EASE_IN:
        return t * t;
    case EASE_OUT:
        return t * (2 - t);
    case EASE_IN_OUT:
        return t * t * (3 - 2 * t);
    default:
        return t;
    }
}

void tween_start(Tween *tween, ng_value target, double seconds, Easing easing) {
    *tween = (Tween){
        .current = seconds > 0 ? tween->current : target, .duration = seconds, .easing = easing};
    memcpy(tween->from, tween->current.v, sizeof tween->from);
    memcpy(tween->to, target.v, sizeof tween->to);
}

bool tween_advance(Tween *tween, double seconds) {
    if (tween->duration == 0)
        return false;
    tween->elapsed += seconds;
    if (tween->elapsed >= tween->duration - TIME_EPSILON) {
        memcpy(tween->current.v, tween->to, sizeof tween->to);
        tween->duration = 0;
        return false;
    }
    double fraction = apply_easing(tween->easing, tween->elapsed / tween->duration);
    for (size_t i = 0; i < sizeof tween->to / sizeof *tween->to; i++)
        tween->current.v[i] = tween->from[i] + (tween->to[i] - tween->from[i]) * fraction;
    return true;
}
