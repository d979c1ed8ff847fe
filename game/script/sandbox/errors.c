#include "script/sandbox/errors.h"

constexpr size_t MESSAGE_BYTES = 1024;

bool sandbox_find_script_frame(lua_State *lua, lua_Debug *frame) {
    for (int level = 0; lua_getstack(lua, level, frame); level++) {
        lua_getinfo(lua, "Sl", frame);
        if (frame->currentline > 0)
            return true;
    }
    return false;
}

const char *sandbox_get_script_name(const lua_Debug *frame) {
    return frame->source[0] == '@' ? frame->source + 1 : frame->short_src;
}

char *sandbox_format_location(lua_State *lua) {
    lua_Debug frame;
    if (!sandbox_find_script_frame(lua, &frame))
        return nullptr;
    return g_strdup_printf("%s:%d", sandbox_get_script_name(&frame), frame.currentline);
}

void sandbox_raise_error(lua_State *lua, const char *format, ...) {
    char cause[MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    lua_Debug frame;
    luaL_checkstack(lua, 2, nullptr);
    if (sandbox_find_script_frame(lua, &frame))
        lua_pushfstring(lua, "%s:%d: %s", sandbox_get_script_name(&frame), frame.currentline,
                        cause);
    else
        lua_pushstring(lua, cause);
    lua_error(lua);
    unreachable();
}

void sandbox_raise_gerror(lua_State *lua, GError *error) {
    char cause[MESSAGE_BYTES];
    g_strlcpy(cause, error->message, sizeof cause);
    g_error_free(error);
    sandbox_raise_error(lua, "%s", cause);
}

void sandbox_raise_unknown_name(lua_State *lua, const char *kind, Suggestion *names) {
    sandbox_raise_error(lua, "unknown %s '%.100s'%s", kind, names->unknown_name,
                        suggestion_format_hint(names));
}
