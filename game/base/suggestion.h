/* "Did you mean" suggestions for unknown names, by edit distance. */
#pragma once

/* Initialize with {.unknown_name = name}, add every valid name, then format the hint. */
typedef struct {
    const char *unknown_name;
    const char *best_match; /* a borrowed candidate; nullptr before the first */
    int distance;
    char hint[128];
} Suggestion;

void suggestion_add_candidate(Suggestion *suggestion, const char *candidate);
/* " (did you mean 'best_match'?)", stored in `suggestion`, or "" if no candidate is close. */
const char *suggestion_format_hint(Suggestion *suggestion);
