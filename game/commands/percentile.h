/* Percentiles of timing samples. */
#pragma once

#include <glib.h>

/* Nearest-rank percentile. Sorts `samples`, which must hold at least one double. */
double percentile_compute(GArray *samples, int percent);
