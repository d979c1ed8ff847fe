#include "script/sandbox/diagnostics.h"

#include "script/sandbox/errors.h"
#include "script/sandbox/limits.h"

constexpr size_t MAX_ERROR_BYTES = 16 << 10;

/* The length of the file name if the message starts with "file:line:", or else 0. */
static size_t get_file_name_length(const char *message) {
    for (const char *colon = strchr(message, ':'); colon; colon = strchr(colon + 1, ':')) {
        size_t digit_count = strspn(colon + 1, "0123456789");
        if (digit_count > 0 && colon[1 + digit_count] == ':' && colon[2 + digit_count] == ' ')
            return (size_t)(colon - message);
    }
    return 0;
}

/* Lua truncates a long path to "...tail". */
static char *restore_full_path(const GPtrArray *paths, const char *message, size_t name_length) {
    static const char ellipsis[] = "...";
    if (g_str_has_prefix(message, ellipsis)) {
        g_autofree char *tail =
            g_strndup(message + strlen(ellipsis), name_length - strlen(ellipsis));
        for (guint i = paths->len; i-- > 0;) {
            const char *path = paths->pdata[i];
            if (g_str_has_suffix(path, tail))
                return g_strconcat(path, message + name_length, nullptr);
        }
    }
    return g_strdup(message);
}

static char *format_cause(lua_State *thread, int status) {
    if (status == LUA_ERRMEM)
        return g_strdup_printf("out of memory: the limit for scripts is %d MiB",
                               SANDBOX_MEMORY_LIMIT_MIB);
    if (lua_type(thread, -1) == LUA_TSTRING)
        return g_strndup(lua_tostring(thread, -1), MIN(lua_rawlen(thread, -1), MAX_ERROR_BYTES));
    if (lua_type(thread, -1) == LUA_TNUMBER)
        return g_strdup_printf("%.14g", lua_tonumber(thread, -1));
    return g_strdup_printf("error raised with a %s value", luaL_typename(thread, -1));
}

/* Each coroutine.wrap that an error passes through prepends its own location. */
static const char *skip_repeated_locations(const char *message) {
    size_t name_length = get_file_name_length(message);
    size_t location_length = name_length + strcspn(message + name_length, " ") + 1;
    while (strncmp(message, message + location_length, location_length) == 0)
        message += location_length;
    return message;
}

/* The usual reasons for some terse messages. */
static const char *find_hint(const char *cause) {
    static const char *const hints[][2] = {
        {"near '<\\\\25[45]>'", "; save the file as UTF-8, not UTF-16"},
        {"near '<\\\\226>'", "; quotes and dashes must be plain, not typographic"},
        {"near '<\\\\194>'", "; spaces must be plain, not the no-break ones that web pages have"},
        {"global '(fx|key|game)'",
         "; levels have no fx, key or game, and scenarios get them from test.start"},
        {"global '(vec[234]|mat2|mix|clamp|fract|length|dot|sin|cos|smoothstep)'",
         "; shader functions are in sl, as in sl.vec3"},
        {"attempt to call a symbolic", "; sl.time, sl.size and parameters take no ()"},
        {"got symbolic", "; a symbolic value needs the functions in sl"},
        {"right side of // must", "; a comment in Lua starts with --"},
        {"^-e:1: syntax error near <eof>", "; -e takes code, and --script a file"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(hints); i++)
        if (g_regex_match_simple(hints[i][0], cause, G_REGEX_RAW, 0))
            return hints[i][1];
    return "";
}

char *diagnostics_format_error(lua_State *thread, int status, const GPtrArray *paths) {
    g_autofree char *raw_cause = format_cause(thread, status);
    g_autofree char *cause = g_strconcat(raw_cause, find_hint(raw_cause), nullptr);
    size_t name_length = get_file_name_length(cause);
    if (name_length > 0)
        return restore_full_path(paths, skip_repeated_locations(cause), name_length);
    g_autofree char *location = sandbox_format_location(thread);
    return location ? g_strdup_printf("%s: %s", location, cause) : g_steal_pointer(&cause);
}
