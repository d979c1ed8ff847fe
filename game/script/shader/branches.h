/* Static analysis of a shader's source text, which finds branches on symbolic values.
 *
 * Lua calls no metamethod for `if symbol` or `symbol == 0`, so neither can be detected at run time.
 * The tokens around the expression that created the symbol show whether it reaches such a test. */
#pragma once

#include <lua.h>

constexpr int SYMBOL_SITE_DEPTH = 3;

/* A frame of the call stack at the creation of a symbol. */
typedef struct {
    const char *chunk_name; /* nullptr if the text is unknown */
    int line, last_line;    /* the current line, and the function's last */
    char token[24];         /* the callee, operator or field on that line */
} SymbolFrame;

/* Innermost frame first. Sites are compared bytewise, so padding must be zero. */
typedef struct {
    SymbolFrame frames[SYMBOL_SITE_DEPTH];
} SymbolSite;

/* `token` is the operator or field that made the symbol, or nullptr for a call. */
void branches_record_site(lua_State *lua, const char *token, SymbolSite *site);
/* Returns the line that tests a symbol from `site` and sets chunk_name, or returns 0. The table at
 * index `cache` stores token lists and visited sites between calls. */
int branches_find_test(lua_State *lua, int cache, const SymbolSite *site, bool is_used,
                       const char **chunk_name);
