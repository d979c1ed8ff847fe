/* The nearest-rank percentile method. */
#include "commands/percentile.h"

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double percentile_compute(GArray *samples, int percent) {
    g_array_sort(samples, compare_doubles);
    size_t rank = ((size_t)samples->len * percent + 99) / 100;
    return g_array_index(samples, double, rank - 1);
}
