#include "script/sandbox/lexer.h"

#include <glib.h>
#include <lauxlib.h>
#include <string.h>

/* Returns the end of the [==[ ... ]==] that opens at `start`, or nullptr if none opens there. */
static const char *skip_long_brackets(const char *start, const char *end) {
    if (*start != '[')
        return nullptr;
    size_t level = strspn(start + 1, "=");
    if (start[1 + level] != '[')
        return nullptr;
    for (const char *close = start; close < end; close++)
        if (*close == ']' && strspn(close + 1, "=") == level && close[1 + level] == ']')
            return close + level + 2;
    return end;
}

static const char *skip_quoted_string(const char *start, const char *end) {
    const char *cursor = start + 1;
    while (cursor < end && *cursor != *start)
        cursor += *cursor == '\\' ? 2 : 1;
    return cursor < end ? cursor + 1 : end;
}

static const char *skip_comment(const char *start, const char *end) {
    const char *cursor = skip_long_brackets(start + strlen("--"), end);
    if (cursor)
        return cursor;
    for (cursor = start; cursor < end && *cursor != '\n' && *cursor != '\r';)
        cursor++;
    return cursor;
}

/* Counts line ends as Lua does: CR, LF, CR LF and LF CR are one each. */
static void advance_to(Lexer *lexer, const char *target) {
    while (lexer->cursor < target) {
        char byte = *lexer->cursor++;
        if (byte != '\n' && byte != '\r')
            continue;
        lexer->line++;
        lexer->cursor += *lexer->cursor == (byte == '\n' ? '\r' : '\n');
    }
}

static const char *skip_token(const char *start, const char *end, TokenKind *kind) {
    const char *cursor = *start == '"' || *start == '\'' ? skip_quoted_string(start, end)
                                                         : skip_long_brackets(start, end);
    *kind = TOKEN_STRING;
    if (cursor)
        return cursor;
    for (cursor = start; g_ascii_isalnum(*cursor) || *cursor == '_';)
        cursor++;
    *kind = cursor > start ? TOKEN_WORD : TOKEN_OPERATOR;
    if (cursor > start)
        return cursor;
    bool is_pair = (strchr("=~<>", *start) && start[1] == '=') ||
                   (strchr("./:<>", *start) && start[1] == *start);
    return start + 1 + is_pair;
}

bool lexer_read_token(Lexer *lexer, Token *token) {
    while (lexer->cursor < lexer->end) {
        const char *start = lexer->cursor;
        if (start[0] == '-' && start[1] == '-') {
            advance_to(lexer, skip_comment(start, lexer->end));
        } else if (!g_ascii_isgraph(*start)) {
            advance_to(lexer, start + 1);
        } else {
            *token = (Token){.start = start, .line = lexer->line};
            advance_to(lexer, skip_token(start, lexer->end, &token->kind));
            token->length = (int)(lexer->cursor - start);
            return true;
        }
    }
    return false;
}

char *token_decode_string(lua_State *lua, Token token) {
    if (*token.start != '[' && token.length >= 2 && !memchr(token.start, '\\', token.length))
        return g_strndup(token.start + 1, token.length - 2);
    g_autofree char *code = g_strdup_printf("return %.*s", token.length, token.start);
    bool is_evaluated = luaL_loadbufferx(lua, code, strlen(code), "=literal", "t") == LUA_OK &&
                        lua_pcall(lua, 0, 1, 0) == LUA_OK;
    char *value = is_evaluated ? g_strdup(lua_tostring(lua, -1)) : nullptr;
    lua_pop(lua, 1);
    return value;
}
