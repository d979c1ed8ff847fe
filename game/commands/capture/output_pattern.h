/* The value of --out: one PNG file, a numbered PNG sequence, or raw video on standard output. */
#pragma once

#include <stdint.h>

#include "base/error.h"

typedef enum { OUTPUT_FILE, OUTPUT_SEQUENCE, OUTPUT_RAW } OutputKind;

typedef struct {
    OutputKind kind;
    char *prefix, *suffix; /* around a sequence's frame number; else `prefix` is the whole path */
    int digit_count;
} OutputPattern;

bool output_pattern_parse(OutputPattern *pattern, const char *text, GError **error);
void output_pattern_clear(OutputPattern *pattern);

/* Overwrites `path` with the output path of frame `frame_index`, and returns path->str. */
const char *output_pattern_format(const OutputPattern *pattern, int64_t frame_index, GString *path);
