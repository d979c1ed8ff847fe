#include "script/sandbox/pattern.h"

#include "script/sandbox/errors.h"
#include "script/sandbox/limits.h"

constexpr int MAX_RECURSION_DEPTH = 200;
constexpr size_t STEPS_PER_POLL = 4096;

/* A pattern item that matches one byte: a literal, '.', a %class or a [set]. */
typedef struct {
    const char *start, *end;
} ByteClass;

static const char *match_items(Matcher *matcher, const char *text, const char *item, int depth);

void pattern_count_steps(Matcher *matcher, size_t step_count) {
    matcher->step_count += step_count;
    if (matcher->step_count < STEPS_PER_POLL)
        return;
    matcher->step_count = 0;
    sandbox_check_timeout(matcher->lua);
}

static ByteClass parse_class(Matcher *matcher, const char *start) {
    const char *end = start + 1;
    if (*start == '%' && end++ == matcher->pattern_end)
        sandbox_raise_error(matcher->lua, "malformed pattern (ends with '%%')");
    if (*start != '[')
        return (ByteClass){start, end};
    end += *end == '^';
    /* The first member may be a ']'. */
    for (const char *first = end; end < matcher->pattern_end; end += *end == '%' ? 2 : 1)
        if (*end == ']' && end != first)
            return (ByteClass){start, end + 1};
    sandbox_raise_error(matcher->lua, "malformed pattern (missing ']')");
}

/* Whether `byte` matches '%' followed by `letter`. Classes are ASCII in every locale. */
static bool matches_escape(char letter, char byte) {
    static const guint16 masks['z' + 1] = {
        ['a'] = G_ASCII_ALPHA, ['c'] = G_ASCII_CNTRL, ['d'] = G_ASCII_DIGIT, ['g'] = G_ASCII_GRAPH,
        ['l'] = G_ASCII_LOWER, ['p'] = G_ASCII_PUNCT, ['s'] = G_ASCII_SPACE, ['u'] = G_ASCII_UPPER,
        ['w'] = G_ASCII_ALNUM, ['x'] = G_ASCII_XDIGIT};
    int name = g_ascii_isalpha(letter) ? letter | 0x20 : 0;
    if (name != 'z' && !masks[name])
        return byte == letter;
    /* GLib does not count the vertical tab as a space. */
    bool is_member = (g_ascii_table[(guchar)byte] & masks[name]) || (name == 's' && byte == '\v') ||
                     (name == 'z' && byte == '\0');
    return is_member != g_ascii_isupper(letter);
}

static bool matches_set(ByteClass set, char byte) {
    bool is_negated = set.start[1] == '^';
    const char *close = set.end - 1;
    for (const char *member = set.start + 1 + is_negated; member < close;) {
        bool is_escape = *member == '%';
        bool is_range = !is_escape && member[1] == '-' && member + 2 < close;
        guchar low = member[0];
        guchar high = member[is_range ? 2 : 0];
        if (is_escape ? matches_escape(member[1], byte)
                      : (guchar)byte >= low && (guchar)byte <= high)
            return !is_negated;
        member += is_escape ? 2 : is_range ? 3 : 1;
    }
    return is_negated;
}

static bool matches_class(Matcher *matcher, ByteClass class, const char *text) {
    pattern_count_steps(matcher, class.end - class.start);
    if (text == matcher->subject_end)
        return false;
    switch (*class.start) {
    case '.':
        return true;
    case '%':
        return matches_escape(class.start[1], *text);
    case '[':
        return matches_set(class, *text);
    default:
        return *text == *class.start;
    }
}

/* A class followed by '*' or '+': the longest run first. */
static const char *match_greedy(Matcher *matcher, const char *text, ByteClass class, int depth) {
    ptrdiff_t min_count = *class.end == '+';
    ptrdiff_t count = 0;
    while (matches_class(matcher, class, text + count))
        count++;
    const char *end = nullptr;
    for (; !end && count >= min_count; count--)
        end = match_items(matcher, text + count, class.end + 1, depth + 1);
    return end;
}

/* A class followed by '-': the shortest run first. */
static const char *match_lazy(Matcher *matcher, const char *text, ByteClass class, int depth) {
    for (;; text++) {
        const char *end = match_items(matcher, text, class.end + 1, depth + 1);
        if (end || !matches_class(matcher, class, text))
            return end;
    }
}

static const char *match_capture_start(Matcher *matcher, const char *text, const char *item,
                                       int depth) {
    if (matcher->capture_count == PATTERN_MAX_CAPTURES)
        sandbox_raise_error(matcher->lua, "too many captures");
    bool is_position = item[1] == ')';
    matcher->captures[matcher->capture_count++] =
        (Capture){is_position ? CAPTURE_POSITION : CAPTURE_OPEN, text, text};
    const char *end = match_items(matcher, text, item + 1 + is_position, depth + 1);
    if (!end)
        matcher->capture_count--;
    return end;
}

static const char *match_capture_end(Matcher *matcher, const char *text, const char *item,
                                     int depth) {
    int index = matcher->capture_count - 1;
    while (index >= 0 && matcher->captures[index].kind != CAPTURE_OPEN)
        index--;
    if (index < 0)
        sandbox_raise_error(matcher->lua, "invalid pattern capture");
    matcher->captures[index].kind = CAPTURE_CLOSED;
    matcher->captures[index].end = text;
    const char *end = match_items(matcher, text, item + 1, depth + 1);
    if (!end)
        matcher->captures[index].kind = CAPTURE_OPEN;
    return end;
}

/* The next three match one item with no backtracking, and move `item` past it. */

static const char *match_balanced(Matcher *matcher, const char *text, const char **item) {
    if (matcher->pattern_end - *item < 4)
        sandbox_raise_error(matcher->lua, "malformed pattern (missing arguments to '%%b')");
    char open = (*item)[2];
    char close = (*item)[3];
    *item += 4;
    if (text == matcher->subject_end || *text != open)
        return nullptr;
    for (size_t open_count = 1; ++text < matcher->subject_end;) {
        pattern_count_steps(matcher, 1);
        if (*text != close)
            open_count += *text == open;
        else if (--open_count == 0)
            return text + 1;
    }
    return nullptr;
}

static const char *match_frontier(Matcher *matcher, const char *text, const char **item) {
    if ((*item)[2] != '[')
        sandbox_raise_error(matcher->lua, "missing '[' after '%%f' in pattern");
    ByteClass set = parse_class(matcher, *item + 2);
    pattern_count_steps(matcher, set.end - set.start);
    *item = set.end;
    char previous = text == matcher->subject ? (char)0 : text[-1];
    return !matches_set(set, previous) && matches_set(set, *text) ? text : nullptr;
}

static const char *match_back_reference(Matcher *matcher, const char *text, const char **item) {
    int index = (*item)[1] - '1';
    *item += 2;
    if (index < 0 || index >= matcher->capture_count ||
        matcher->captures[index].kind == CAPTURE_OPEN)
        sandbox_raise_error(matcher->lua, "invalid capture index %%%d in pattern", index + 1);
    Capture capture = matcher->captures[index];
    ptrdiff_t length = capture.end - capture.start;
    pattern_count_steps(matcher, length);
    bool is_equal = capture.kind == CAPTURE_CLOSED && length <= matcher->subject_end - text &&
                    memcmp(capture.start, text, length) == 0;
    return is_equal ? text + length : nullptr;
}

/* Matches the pattern from `item` to its end. */
static const char *match_items(Matcher *matcher, const char *text, const char *item, int depth) {
    if (depth >= MAX_RECURSION_DEPTH)
        sandbox_raise_error(matcher->lua, "pattern too complex");
    while (text && item < matcher->pattern_end) {
        pattern_count_steps(matcher, 1);
        if (*item == '(')
            return match_capture_start(matcher, text, item, depth);
        if (*item == ')')
            return match_capture_end(matcher, text, item, depth);
        if (*item == '$' && item + 1 == matcher->pattern_end)
            return text == matcher->subject_end ? text : nullptr;
        if (*item == '%' && (item[1] == 'b' || item[1] == 'f' || g_ascii_isdigit(item[1]))) {
            text = item[1] == 'b'   ? match_balanced(matcher, text, &item)
                   : item[1] == 'f' ? match_frontier(matcher, text, &item)
                                    : match_back_reference(matcher, text, &item);
            continue;
        }
        ByteClass class = parse_class(matcher, item);
        char quantifier = *class.end;
        bool is_optional = quantifier == '*' || quantifier == '-' || quantifier == '?';
        item = class.end + is_optional;
        if (!matches_class(matcher, class, text)) {
            text = is_optional ? text : nullptr;
        } else if (quantifier == '*' || quantifier == '+') {
            return match_greedy(matcher, text, class, depth);
        } else if (quantifier == '-') {
            return match_lazy(matcher, text, class, depth);
        } else if (quantifier == '?') {
            const char *end = match_items(matcher, text + 1, item, depth + 1);
            if (end)
                return end;
        } else {
            text++;
        }
    }
    return text;
}

const char *pattern_match_at(Matcher *matcher, const char *start) {
    matcher->capture_count = 0;
    pattern_count_steps(matcher, 1);
    return match_items(matcher, start, matcher->pattern, 0);
}
