#include "base/suggestion.h"

#include <glib.h>

constexpr int MAX_COMPARED_LENGTH = 48;

/* The case-insensitive Damerau-Levenshtein distance (optimal string alignment). */
static int compute_edit_distance(const char *a, const char *b) {
    int a_length = (int)strnlen(a, MAX_COMPARED_LENGTH);
    int b_length = (int)strnlen(b, MAX_COMPARED_LENGTH);
    int cost[MAX_COMPARED_LENGTH + 1][MAX_COMPARED_LENGTH + 1] = {};
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            int substitution = g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1]);
            int best =
                MIN(MIN(cost[i - 1][j], cost[i][j - 1]) + 1, cost[i - 1][j - 1] + substitution);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[a_length][b_length];
}

void suggestion_add_candidate(Suggestion *suggestion, const char *candidate) {
    int distance = compute_edit_distance(suggestion->unknown_name, candidate);
    /* A substring ranks as close, so that "grain" matches "film_grain" and not "crt". */
    if (strlen(suggestion->unknown_name) >= 3 && strstr(candidate, suggestion->unknown_name))
        distance = MIN(distance, 2);
    if (!suggestion->best_match || distance < suggestion->distance) {
        suggestion->best_match = candidate;
        suggestion->distance = distance;
    }
}

const char *suggestion_format_hint(Suggestion *suggestion) {
    if (!suggestion->best_match ||
        2 * suggestion->distance > (int)strlen(suggestion->unknown_name) + 1)
        return "";
    g_snprintf(suggestion->hint, sizeof suggestion->hint, " (did you mean '%s'?)",
               suggestion->best_match);
    return suggestion->hint;
}
