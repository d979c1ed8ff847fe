/* Tweens: interpolation of a value over time, with an easing curve. */
#pragma once

#include "nightglass.h"

typedef enum { EASE_LINEAR, EASE_IN, EASE_OUT, EASE_IN_OUT, EASE_COUNT } Easing;

extern const char *const easing_names[EASE_COUNT + 1]; /* null-terminated */

typedef struct {
    ng_value current;
    double from[3], to[3];
    double elapsed, duration; /* in seconds; duration is 0 while the tween is inactive */
    Easing easing;
} Tween;

static inline Tween tween_make_constant(ng_value value) {
    return (Tween){.current = value};
}

/* If `seconds` is 0, `target` becomes the current value immediately. */
void tween_start(Tween *tween, ng_value target, double seconds, Easing easing);
/* Returns whether the tween is still active. */
bool tween_advance(Tween *tween, double seconds);
