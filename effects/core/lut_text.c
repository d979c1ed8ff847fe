/* The tokenizer and locale-independent number parser for .cube and .3dl files. */
#include "core/lut_text.h"

#include <string.h>
#include <strings.h>

#include "simd/scalar_math.h"

constexpr int MAX_QUOTED_LENGTH = 40;

static bool is_blank(char c) {
    return c == ' ' || c == '\t';
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static void skip_blanks(ng_lut_text *text) {
    while (text->cursor < text->line_end && is_blank(*text->cursor))
        text->cursor++;
}

ng_lut_text ng_lut_text_open(const char *text, size_t length, ng_error *error) {
    bool has_bom = length >= 3 && !memcmp(text, "\xEF\xBB\xBF", 3);
    return (ng_lut_text){
        .next_line = has_bom ? text + 3 : text, .end = text + length, .error = error};
}

bool ng_lut_text_read_line(ng_lut_text *text) {
    while (text->next_line < text->end) {
        const char *line_end = text->next_line;
        while (line_end < text->end && *line_end != '\n' && *line_end != '\r')
            line_end++;
        bool is_crlf = text->end - line_end >= 2 && !memcmp(line_end, "\r\n", 2);
        text->line++;
        text->cursor = text->next_line;
        text->line_end = line_end;
        text->next_line = line_end + (line_end < text->end) + is_crlf;
        skip_blanks(text);
        if (text->cursor < line_end && *text->cursor != '#')
            return true;
    }
    return false;
}

bool ng_lut_text_is_at_number(const ng_lut_text *text) {
    if (text->cursor == text->line_end)
        return false;
    char first = *text->cursor;
    return is_digit(first) || first == '-' || first == '+' || first == '.';
}

ng_token ng_lut_text_read_token(ng_lut_text *text) {
    const char *start = text->cursor;
    while (text->cursor < text->line_end && !is_blank(*text->cursor) && *text->cursor != '#')
        text->cursor++;
    ng_token token = {start, (int)ng_clamp_double((double)(text->cursor - start), 0, INT32_MAX)};
    skip_blanks(text);
    return token;
}

int ng_lut_text_count_tokens(const ng_lut_text *text) {
    ng_lut_text lookahead = *text;
    int count = 0;
    while (ng_lut_text_read_token(&lookahead).length)
        count++;
    return count;
}

bool ng_token_equals(ng_token token, const char *keyword) {
    return token.length == (int)strlen(keyword) && !strncasecmp(token.text, keyword, token.length);
}

bool ng_lut_text_reject_token(const ng_lut_text *text, ng_token token, const char *reason) {
    char quoted[MAX_QUOTED_LENGTH + 1] = "";
    for (int i = 0; i < ng_min(token.length, MAX_QUOTED_LENGTH); i++)
        quoted[i] = (char)(token.text[i] >= ' ' && token.text[i] <= '~' ? token.text[i] : '?');
    return NG_SYNTAX_ERROR(text, "'%s' %s", quoted, reason);
}

static double read_sign(const char **cursor, const char *end) {
    bool has_sign = *cursor < end && (**cursor == '-' || **cursor == '+');
    return has_sign && *(*cursor)++ == '-' ? -1 : 1;
}

/* Accumulates decimal digits into `value`, and returns their count. */
static int read_digits(const char **cursor, const char *end, double *value) {
    const char *start = *cursor;
    for (; *cursor < end && is_digit(**cursor); ++*cursor)
        *value = *value * 10 + (**cursor - '0');
    return (int)(*cursor - start);
}

/* strtod follows the locale, needs a terminator and is several times slower. */
static bool parse_number(ng_token token, float *number) {
    const char *cursor = token.text, *end = cursor + token.length;
    double sign = read_sign(&cursor, end), mantissa = 0, exponent = 0;
    int integer_digits = read_digits(&cursor, end, &mantissa), decimal_digits = 0;
    if (cursor < end && *cursor == '.') {
        cursor++;
        decimal_digits = read_digits(&cursor, end, &mantissa);
    }
    if (cursor < end && (*cursor == 'e' || *cursor == 'E')) {
        cursor++;
        double exponent_sign = read_sign(&cursor, end);
        if (!read_digits(&cursor, end, &exponent))
            return false;
        exponent *= exponent_sign;
    }
    double magnitude = mantissa / ng_pow(10, decimal_digits - exponent);
    *number = (float)(sign * ng_clamp_double(magnitude, 0, 1e30));
    return cursor == end && integer_digits + decimal_digits > 0 && magnitude <= 1e30;
}

bool ng_lut_text_read_numbers(ng_lut_text *text, float *numbers, int count) {
    int found = 0;
    for (;; found++) {
        ng_token token = ng_lut_text_read_token(text);
        if (!token.length)
            break;
        float number;
        if (!parse_number(token, &number))
            return ng_lut_text_reject_token(text, token, "is not a number");
        if (found < count)
            numbers[found] = number;
    }
    return found == count || NG_SYNTAX_ERROR(text, "expected %d number%s, found %d", count,
                                             count == 1 ? "" : "s", found);
}
