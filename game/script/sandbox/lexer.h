/* A lexer for Lua source text that has already compiled. */
#pragma once

#include <lua.h>

/* A word is a name, a keyword or a run of a numeral's digits. */
typedef enum { TOKEN_WORD, TOKEN_STRING, TOKEN_OPERATOR } TokenKind;

typedef struct {
    const char *start;
    int length;
    int line;
    TokenKind kind;
} Token;

/* `line` starts at 1, and `*end` must be a NUL. */
typedef struct {
    const char *cursor, *end;
    int line;
} Lexer;

/* Skips comments. Returns false at the end of the text. */
bool lexer_read_token(Lexer *lexer, Token *token);
/* A string token's value, or nullptr if Lua has no memory to evaluate it. Free with g_free. */
char *token_decode_string(lua_State *lua, Token token);
