/* The tokenizer that the .cube and .3dl parsers share. */
#pragma once

#include "core/error.h"

typedef struct {
    const char *cursor, *line_end, *next_line, *end;
    int line; /* 1-based; 0 before the first line */
    ng_error *error;
} ng_lut_text;

typedef struct {
    const char *text;
    int length;
} ng_token;

/* Skips a UTF-8 byte-order mark. */
ng_lut_text ng_lut_text_open(const char *text, size_t length, ng_error *error);
/* Advances to the next line that has a token. Returns false at the end of the text. */
bool ng_lut_text_read_line(ng_lut_text *text);
/* Whether the next token starts as a number does. */
bool ng_lut_text_is_at_number(const ng_lut_text *text);
/* The token is empty at the end of the line or at a comment. */
ng_token ng_lut_text_read_token(ng_lut_text *text);
/* The number of tokens in the rest of the line. */
int ng_lut_text_count_tokens(const ng_lut_text *text);
/* Reads the rest of the line, which must be exactly `count` numbers. */
bool ng_lut_text_read_numbers(ng_lut_text *text, float *numbers, int count);
/* Sets the error to "line N: " and the formatted message, and returns false. */
#define NG_SYNTAX_ERROR(text, format, ...)                                                         \
    ng_set_error((text)->error, "line %d: " format, (text)->line __VA_OPT__(, ) __VA_ARGS__)
/* Sets the error to "line N: 'token' reason", and returns false. */
bool ng_lut_text_reject_token(const ng_lut_text *text, ng_token token, const char *reason);

/* Ignores case. */
bool ng_token_equals(ng_token token, const char *keyword);
