/* The parsed command-line options. */
#pragma once

#include "base/error.h"
#include "session/options.h"

/* The commands that accept an option, as bit flags. */
typedef enum : unsigned {
    FOR_PLAY = 1 << 0,
    FOR_CAPTURE = 1 << 1,
    FOR_COMPARE = 1 << 2,
    FOR_TEST = 1 << 3,
    FOR_LIST = 1 << 4,
    FOR_BENCH = 1 << 5,
    FOR_SCENARIO = 1 << 6,
} OptionScope;

/* A rational frame rate, frames / seconds, so that 30000/1001 is exact. */
typedef struct {
    double frames, seconds;
} FrameRate;

/* Zero means unset, except for the seed. Strings are borrowed from the caller. */
typedef struct {
    SessionOptions session;         /* a command copies it and sets the mode */
    GArray *scripts;                /* storage for session.scripts */
    GPtrArray *allowed_directories; /* storage for session.allowed_directories */
    GHashTable *given_values;       /* OptionSpec -> value, for non-repeatable options */
    FrameRate frame_rate;
    int frame_count, skip_count;
    int tolerance, max_pixels;
    const char *output_path, *diff_path, *report_directory;
    bool fullscreen, timings, update, json, presets, help, version;
    char *const *operands; /* positional arguments */
    int operand_count;
} Options;
