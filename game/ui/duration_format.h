/* Formats a tick count as minutes and seconds. */
#pragma once

#include "world/actions.h"

#include <glib.h>

typedef struct {
    char text[24];
} DurationText;

/* Returns "3:07", or "3:07.25" with `hundredths`. */
static inline DurationText duration_format_ticks(int ticks, bool hundredths) {
    DurationText duration;
    int seconds = ticks / TICKS_PER_SECOND;
    g_snprintf(duration.text, sizeof duration.text, hundredths ? "%d:%02d.%02d" : "%d:%02d",
               seconds / 60, seconds % 60, ticks % TICKS_PER_SECOND * 100 / TICKS_PER_SECOND);
    return duration;
}
