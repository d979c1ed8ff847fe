/* Matches token patterns to find tests of symbolic values in Lua source. */
#include "script/shader/branches.h"

#include "script/sandbox/lexer.h"
#include "script/sandbox/limits.h"
#include "script/sandbox/loader.h"

#include <string.h>

#define KEYWORDS                                                                                   \
    "and break do else elseif end for function goto if in local not or repeat return then until "  \
    "while"

typedef struct {
    lua_State *lua;
    int count;
    Token tokens[];
} TokenList;

/* The tokens just outside an operand of a comparison or of `and`, `or` or `not`. */
typedef struct {
    int before, after;
    bool is_argument; /* the bounds are those of an enclosing call */
} Operand;

void branches_record_site(lua_State *lua, const char *token, SymbolSite *site) {
    memset(site, 0, sizeof *site);
    lua_Debug callee;
    lua_Debug caller;
    for (int level = 0; level < SYMBOL_SITE_DEPTH && lua_getstack(lua, level + 1, &caller);
         level++) {
        lua_getstack(lua, level, &callee);
        lua_getinfo(lua, "n", &callee);
        lua_getinfo(lua, "Sl", &caller);
        const char *name = level == 0 && token ? token : callee.name;
        SymbolFrame *frame = &site->frames[level];
        frame->chunk_name = name ? sandbox_intern_chunk_name(lua, &caller) : nullptr;
        if (!frame->chunk_name)
            return;
        frame->line = caller.currentline;
        frame->last_line = caller.lastlinedefined;
        g_strlcpy(frame->token, name, sizeof frame->token);
    }
}

/* The table at index `cache` owns the list. */
static const TokenList *get_tokens(lua_State *lua, int cache, const char *chunk_name) {
    if (lua_rawgetp(lua, cache, chunk_name) == LUA_TNIL) {
        const char *text = sandbox_get_chunk_text(lua, chunk_name);
        size_t length = strlen(text);
        size_t count = 0;
        Token token;
        for (Lexer lexer = {text, text + length, 1}; lexer_read_token(&lexer, &token);)
            count++;
        TokenList *list = lua_newuserdatauv(lua, sizeof *list + count * sizeof token, 0);
        *list = (TokenList){.lua = lua};
        for (Lexer lexer = {text, text + length, 1}; lexer_read_token(&lexer, &token);)
            list->tokens[list->count++] = token;
        lua_copy(lua, -1, -2);
        lua_rawsetp(lua, cache, chunk_name);
    }
    const TokenList *list = lua_touserdata(lua, -1);
    lua_pop(lua, 1);
    return list;
}

/* `spellings` is separated by spaces. An index outside the list matches nothing. */
static bool token_matches(const TokenList *list, int index, const char *spellings) {
    if (index < 0 || index >= list->count)
        return false;
    const Token *token = &list->tokens[index];
    for (const char *word = spellings; *word; word += *word == ' ') {
        size_t length = strcspn(word, " ");
        if (length == (size_t)token->length && memcmp(word, token->start, length) == 0)
            return true;
        word += length;
    }
    return false;
}

static bool is_name(const TokenList *list, int index) {
    return index >= 0 && index < list->count && list->tokens[index].kind == TOKEN_WORD &&
           !token_matches(list, index, KEYWORDS);
}

static bool is_value_end(const TokenList *list, int index) {
    return is_name(list, index) || token_matches(list, index, ") ] }") ||
           (index >= 0 && list->tokens[index].kind == TOKEN_STRING);
}

/* The first token from `index`, in the direction `step`, that is outside its operand. */
static int find_boundary(const TokenList *list, int index, int step) {
    int depth = 0;
    for (index += step; index >= 0 && index < list->count; index += step) {
        sandbox_check_timeout(list->lua);
        int right = step > 0 ? index : index + 1;
        bool starts_statement = is_name(list, right) && is_value_end(list, right - 1);
        if (depth == 0 &&
            (starts_statement || token_matches(list, index, KEYWORDS " = , ; == ~= < >")))
            break;
        depth += step * (token_matches(list, index, "( [ {") - token_matches(list, index, ") ] }"));
        if (depth < 0)
            break;
    }
    return index;
}

/* Expands across parentheses that contain nothing else, as in `(x) == 0` and `is_zero(x)`. */
static Operand find_operand(const TokenList *list, int index) {
    Operand operand = {find_boundary(list, index, -1), find_boundary(list, index, 1), false};
    while (token_matches(list, operand.before, "(") && token_matches(list, operand.after, ")") &&
           !token_matches(list, operand.before - 1, "type tostring")) {
        operand.is_argument |= is_value_end(list, operand.before - 1);
        operand.before = find_boundary(list, operand.before, -1);
        operand.after = find_boundary(list, operand.after, 1);
    }
    return operand;
}

static bool is_compared(const TokenList *list, Operand operand) {
    return (token_matches(list, operand.after, "== ~=") &&
            !token_matches(list, operand.after + 1, "nil")) ||
           (token_matches(list, operand.before, "== ~=") &&
            !token_matches(list, operand.before - 1, "nil"));
}

/* Testing a symbol that the shader also uses, as in `sum and sum + c or c`, checks for nil. */
static bool is_tested(const TokenList *list, Operand operand, bool is_used) {
    if (is_used)
        return !operand.is_argument && is_compared(list, operand);
    if (token_matches(list, operand.after, "== ~=") || token_matches(list, operand.before, "== ~="))
        return is_compared(list, operand);
    return token_matches(list, operand.before, "if elseif while until not") ||
           token_matches(list, operand.after, "and then");
}

/* The line that tests the variable named at `name_index`, before it is assigned again; or 0. */
static int find_variable_test(const TokenList *list, int name_index, int start, int last_line,
                              bool is_used) {
    Token name = list->tokens[name_index];
    for (int i = start; i < list->count && list->tokens[i].line <= last_line; i++) {
        sandbox_check_timeout(list->lua);
        if (list->tokens[i].length != name.length ||
            memcmp(list->tokens[i].start, name.start, name.length) != 0 ||
            token_matches(list, i - 1, ". :"))
            continue;
        if (token_matches(list, i + 1, "=") || token_matches(list, i - 1, "local for"))
            break;
        if (is_tested(list, find_operand(list, i), is_used))
            return list->tokens[i].line;
    }
    return 0;
}

static int find_first_token(const TokenList *list, int line) {
    int low = 0;
    for (int high = list->count; low < high;) {
        int midpoint = low + (high - low) / 2;
        if (list->tokens[midpoint].line < line)
            low = midpoint + 1;
        else
            high = midpoint;
    }
    return low;
}

static int find_test_in_frame(const TokenList *list, const SymbolFrame *frame, bool is_used,
                              bool *is_returned) {
    for (int i = find_first_token(list, frame->line);
         i < list->count && list->tokens[i].line == frame->line; i++) {
        if (!token_matches(list, i, frame->token) || token_matches(list, i - 2, "math"))
            continue;
        Operand operand = find_operand(list, i);
        if (is_tested(list, operand, is_used))
            return frame->line;
        if (operand.is_argument)
            continue;
        *is_returned |= token_matches(list, operand.before, "return");
        int name = operand.before - 1;
        bool is_assigned = token_matches(list, operand.before, "=") && is_name(list, name) &&
                           !token_matches(list, name - 1, ". , {");
        int line = is_assigned
                       ? find_variable_test(list, name, operand.after, frame->last_line, is_used)
                       : 0;
        if (line > 0)
            return line;
    }
    return 0;
}

/* Returns whether this is the first call for `site` and `is_used`. A loop creates many symbols at
 * one site. */
static bool mark_visited(lua_State *lua, int cache, const SymbolSite *site, bool is_used) {
    lua_pushlstring(lua, (const char *)site, sizeof *site);
    lua_pushinteger(lua, is_used);
    lua_concat(lua, 2);
    lua_pushvalue(lua, -1);
    bool is_new = lua_rawget(lua, cache) == LUA_TNIL;
    lua_pop(lua, 1);
    lua_pushboolean(lua, true);
    lua_rawset(lua, cache);
    return is_new;
}

int branches_find_test(lua_State *lua, int cache, const SymbolSite *site, bool is_used,
                       const char **chunk_name) {
    bool is_returned = mark_visited(lua, cache, site, is_used);
    for (int level = 0; is_returned && level < SYMBOL_SITE_DEPTH; level++) {
        const SymbolFrame *frame = &site->frames[level];
        *chunk_name = frame->chunk_name;
        if (!frame->chunk_name)
            break;
        is_returned = false;
        int line = find_test_in_frame(get_tokens(lua, cache, frame->chunk_name), frame, is_used,
                                      &is_returned);
        if (line > 0)
            return line;
    }
    return 0;
}
