/* A backtracking matcher for Lua's patterns. Unlike Lua's own, the time limit can interrupt it. */
#pragma once

#include <lua.h>

constexpr int PATTERN_MAX_CAPTURES = 32;

typedef enum { CAPTURE_OPEN, CAPTURE_CLOSED, CAPTURE_POSITION } CaptureKind;

typedef struct {
    CaptureKind kind;
    const char *start, *end;
} Capture;

/* The caller sets all but the two counts. Both strings end in a NUL. */
typedef struct {
    lua_State *lua;
    const char *subject, *subject_end;
    const char *pattern, *pattern_end;
    size_t step_count; /* since the last sandbox_check_timeout */
    int capture_count;
    Capture *captures; /* capacity PATTERN_MAX_CAPTURES */
} Matcher;

/* Matches the pattern at exactly `start`. Returns the end of the match, or nullptr. Raises a Lua
 * error if the pattern is malformed. */
const char *pattern_match_at(Matcher *matcher, const char *start);
/* Counts work toward the next check of the time limit. */
void pattern_count_steps(Matcher *matcher, size_t step_count);
