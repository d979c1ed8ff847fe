/* Interruptible replacements for the string functions whose running time has no useful bound. */
#include "script/sandbox/errors.h"
#include "script/sandbox/libraries.h"
#include "script/sandbox/limits.h"
#include "script/sandbox/pattern.h"

#include <lualib.h>
#include <string.h>

/* Both are nullptr if there is no match. */
typedef struct {
    const char *start, *end;
} Match;

static Matcher create_matcher(lua_State *lua, int subject_index, int pattern_index,
                              Capture captures[static PATTERN_MAX_CAPTURES]) {
    size_t subject_length = 0;
    size_t pattern_length = 0;
    Matcher matcher = {.lua = lua, .captures = captures};
    matcher.subject = luaL_checklstring(lua, subject_index, &subject_length);
    matcher.subject_end = matcher.subject + subject_length;
    matcher.pattern = luaL_checklstring(lua, pattern_index, &pattern_length);
    matcher.pattern_end = matcher.pattern + pattern_length;
    return matcher;
}

static bool remove_anchor(Matcher *matcher) {
    bool is_anchored = *matcher->pattern == '^';
    matcher->pattern += is_anchored;
    return is_anchored;
}

/* Argument 3 as an offset from 0, which may be past the subject's end. */
static lua_Integer read_start_offset(const Matcher *matcher) {
    lua_Integer length = matcher->subject_end - matcher->subject;
    lua_Integer position = luaL_optinteger(matcher->lua, 3, 1);
    if (position >= 0)
        return MAX(position, 1) - 1;
    return position < -length ? 0 : length + position;
}

/* The first match from `offset` on. One that ends at `previous_end` is empty, and is skipped. */
static Match find_match(Matcher *matcher, lua_Integer offset, bool is_anchored,
                        const char *previous_end) {
    for (; offset <= matcher->subject_end - matcher->subject; offset++) {
        const char *end = pattern_match_at(matcher, matcher->subject + offset);
        if (end && end != previous_end)
            return (Match){matcher->subject + offset, end};
        if (is_anchored)
            break;
    }
    return (Match){};
}

/* A pattern with no captures captures the whole match. */
static void push_capture(const Matcher *matcher, Match match, int index) {
    Capture capture = matcher->capture_count > 0
                          ? matcher->captures[index]
                          : (Capture){CAPTURE_CLOSED, match.start, match.end};
    if (capture.kind == CAPTURE_OPEN)
        sandbox_raise_error(matcher->lua, "unfinished capture");
    if (capture.kind == CAPTURE_POSITION)
        lua_pushinteger(matcher->lua, capture.start - matcher->subject + 1);
    else
        lua_pushlstring(matcher->lua, capture.start, capture.end - capture.start);
}

static int push_captures(const Matcher *matcher, Match match) {
    int count = MAX(matcher->capture_count, 1);
    luaL_checkstack(matcher->lua, count, "too many captures");
    for (int i = 0; i < count; i++)
        push_capture(matcher, match, i);
    return count;
}

static bool has_special_bytes(const Matcher *matcher) {
    for (const char *part = matcher->pattern; part < matcher->pattern_end; part += strlen(part) + 1)
        if (strpbrk(part, "^$*+?.([%-"))
            return true;
    return false;
}

/* memmem takes linear time. */
static Match find_plain_text(const Matcher *matcher, lua_Integer offset) {
    size_t length = matcher->pattern_end - matcher->pattern;
    lua_Integer remaining = matcher->subject_end - matcher->subject - offset;
    const char *start =
        remaining < 0 ? nullptr
                      : memmem(matcher->subject + offset, remaining, matcher->pattern, length);
    return (Match){start, start ? start + length : nullptr};
}

static int string_find(lua_State *lua) {
    Capture captures[PATTERN_MAX_CAPTURES];
    Matcher matcher = create_matcher(lua, 1, 2, captures);
    lua_Integer offset = read_start_offset(&matcher);
    Match match = lua_toboolean(lua, 4) || !has_special_bytes(&matcher)
                      ? find_plain_text(&matcher, offset)
                      : find_match(&matcher, offset, remove_anchor(&matcher), nullptr);
    if (!match.start) {
        lua_pushnil(lua);
        return 1;
    }
    lua_pushinteger(lua, match.start - matcher.subject + 1);
    lua_pushinteger(lua, match.end - matcher.subject);
    return 2 + (matcher.capture_count > 0 ? push_captures(&matcher, match) : 0);
}

static int string_match(lua_State *lua) {
    Capture captures[PATTERN_MAX_CAPTURES];
    Matcher matcher = create_matcher(lua, 1, 2, captures);
    Match match =
        find_match(&matcher, read_start_offset(&matcher), remove_anchor(&matcher), nullptr);
    if (match.start)
        return push_captures(&matcher, match);
    lua_pushnil(lua);
    return 1;
}

enum { GMATCH_SUBJECT = 1, GMATCH_PATTERN, GMATCH_OFFSET, GMATCH_HAS_MATCHED };

static int iterate_matches(lua_State *lua) {
    Capture captures[PATTERN_MAX_CAPTURES];
    Matcher matcher = create_matcher(lua, lua_upvalueindex(GMATCH_SUBJECT),
                                     lua_upvalueindex(GMATCH_PATTERN), captures);
    lua_Integer offset = lua_tointeger(lua, lua_upvalueindex(GMATCH_OFFSET));
    bool has_matched = lua_toboolean(lua, lua_upvalueindex(GMATCH_HAS_MATCHED));
    Match match =
        find_match(&matcher, offset, false, has_matched ? matcher.subject + offset : nullptr);
    if (!match.start)
        return 0;
    lua_pushinteger(lua, match.end - matcher.subject);
    lua_replace(lua, lua_upvalueindex(GMATCH_OFFSET));
    lua_pushboolean(lua, true);
    lua_replace(lua, lua_upvalueindex(GMATCH_HAS_MATCHED));
    return push_captures(&matcher, match);
}

static int string_gmatch(lua_State *lua) {
    Capture captures[PATTERN_MAX_CAPTURES];
    Matcher matcher = create_matcher(lua, 1, 2, captures);
    lua_Integer offset = read_start_offset(&matcher);
    lua_settop(lua, GMATCH_PATTERN);
    lua_pushinteger(lua, offset);
    lua_pushboolean(lua, false);
    lua_pushcclosure(lua, iterate_matches, GMATCH_HAS_MATCHED);
    return 1;
}

enum { GSUB_REPLACEMENT = 3, GSUB_MAX_COUNT };

static void append_template(Matcher *matcher, Match match, luaL_Buffer *result) {
    size_t length = 0;
    const char *template = lua_tolstring(matcher->lua, GSUB_REPLACEMENT, &length);
    for (size_t i = 0; i < length; i++) {
        pattern_count_steps(matcher, 1);
        bool is_escape = template[i] == '%';
        i += is_escape;
        if (!is_escape || template[i] == '%') {
            luaL_addchar(result, template[i]);
        } else if (template[i] == '0') {
            luaL_addlstring(result, match.start, match.end - match.start);
        } else if (!g_ascii_isdigit(template[i])) {
            sandbox_raise_error(matcher->lua, "invalid use of '%%' in replacement string");
        } else if (template[i] - '0' > MAX(matcher->capture_count, 1)) {
            sandbox_raise_error(matcher->lua, "invalid capture index %%%c in replacement string",
                                template[i]);
        } else {
            push_capture(matcher, match, template[i] - '1');
            luaL_addvalue(result);
        }
    }
}

static void append_replacement(Matcher *matcher, Match match, luaL_Buffer *result) {
    lua_State *lua = matcher->lua;
    if (lua_isstring(lua, GSUB_REPLACEMENT)) {
        append_template(matcher, match, result);
        return;
    }
    if (lua_istable(lua, GSUB_REPLACEMENT)) {
        push_capture(matcher, match, 0);
        lua_gettable(lua, GSUB_REPLACEMENT);
    } else {
        lua_pushvalue(lua, GSUB_REPLACEMENT);
        lua_call(lua, push_captures(matcher, match), 1);
    }
    if (!lua_toboolean(lua, -1)) {
        lua_pop(lua, 1);
        lua_pushlstring(lua, match.start, match.end - match.start);
    }
    if (!lua_isstring(lua, -1))
        sandbox_raise_error(lua, "invalid replacement value (a %s)", luaL_typename(lua, -1));
    luaL_addvalue(result);
}

static int string_gsub(lua_State *lua) {
    Capture captures[PATTERN_MAX_CAPTURES];
    Matcher matcher = create_matcher(lua, 1, 2, captures);
    lua_Integer max_count = luaL_optinteger(lua, GSUB_MAX_COUNT, LUA_MAXINTEGER);
    luaL_argexpected(lua,
                     lua_isstring(lua, GSUB_REPLACEMENT) || lua_istable(lua, GSUB_REPLACEMENT) ||
                         lua_isfunction(lua, GSUB_REPLACEMENT),
                     GSUB_REPLACEMENT, "string/function/table");
    bool is_anchored = remove_anchor(&matcher);
    if (is_anchored)
        max_count = MIN(max_count, 1);
    luaL_Buffer result;
    luaL_buffinit(lua, &result);
    const char *copied_end = matcher.subject;
    lua_Integer count = 0;
    for (; count < max_count; count++) {
        Match match = find_match(&matcher, copied_end - matcher.subject, is_anchored,
                                 count > 0 ? copied_end : nullptr);
        if (!match.start)
            break;
        luaL_addlstring(&result, copied_end, match.start - copied_end);
        append_replacement(&matcher, match, &result);
        copied_end = match.end;
    }
    luaL_addlstring(&result, copied_end, matcher.subject_end - copied_end);
    luaL_pushresult(&result);
    lua_pushinteger(lua, count);
    return 2;
}

/* Doubles the result at each step, whereas Lua's own loops once for each copy, even of "". */
static int string_rep(lua_State *lua) {
    size_t text_length = 0;
    size_t separator_length = 0;
    const char *text = luaL_checklstring(lua, 1, &text_length);
    lua_Integer count = luaL_checkinteger(lua, 2);
    const char *separator = luaL_optlstring(lua, 3, "", &separator_length);
    size_t period = text_length + separator_length;
    if (count <= 0 || period == 0) {
        lua_pushliteral(lua, "");
        return 1;
    }
    if ((lua_Unsigned)count > INT_MAX / period)
        sandbox_raise_error(lua, "resulting string too large");
    size_t length = period * count - separator_length;
    luaL_Buffer buffer;
    char *result = luaL_buffinitsize(lua, &buffer, MAX(length, period));
    memcpy(result, text, text_length);
    memcpy(result + text_length, separator, separator_length);
    for (size_t filled = period; filled < length; filled *= 2)
        memcpy(result + filled, result, MIN(filled, length - filled));
    luaL_pushresultsize(&buffer, length);
    limits_track_string(lua, length);
    return 1;
}

void string_library_open(lua_State *lua) {
    static const luaL_Reg functions[] = {{"find", string_find},
                                         {"match", string_match},
                                         {"gmatch", string_gmatch},
                                         {"gsub", string_gsub},
                                         {"rep", string_rep},
                                         {"dump", nullptr},
                                         {}};
    library_replace_functions(lua, LUA_STRLIBNAME, functions);
}
