/* All chunks of a state share globals and metatables, so the call stack alone cannot prove the
 * source of a path: a script can store one in a table that the user's code later passes to fx.add.
 * Once a state has third-party code, a path is the user's only if it is a literal in their text. */
#include "script/sandbox/origins.h"

#include "base/paths.h"
#include "script/sandbox/lexer.h"
#include "script/sandbox/limits.h"
#include "script/sandbox/read_policy.h"

/* Inspecting level N of the call stack takes N steps. */
constexpr int MAX_INSPECTED_LEVELS = 200;
/* These bound memory outside Lua's. A literal that is dropped can only make a check stricter. */
constexpr guint MAX_LITERAL_COUNT = 1 << 16;
constexpr size_t MAX_TEXT_BYTES = 1 << 20;
constexpr size_t MAX_ORIGIN_BYTES = 64 << 20;
constexpr size_t LITERAL_OVERHEAD_BYTES = 64;

static void destroy_origin(void *pointer) {
    Origin *origin = pointer;
    g_free(origin->name);
    g_free(origin->directory);
    g_free(origin->module_root);
    g_free(origin->readable_root);
    g_free(origin->text);
    g_hash_table_unref(origin->literals);
    g_free(origin);
}

OriginTable origin_table_create(void) {
    return (OriginTable){
        .by_name = g_hash_table_new_full(g_str_hash, g_str_equal, nullptr, destroy_origin)};
}

void origin_table_clear(OriginTable *table) {
    g_hash_table_unref(table->by_name);
}

static Origin *add_origin(OriginTable *table, const char *name, Origin fields) {
    Origin *origin = g_memdup2(&fields, sizeof fields);
    origin->name = g_strdup(name);
    origin->directory = g_strdup(fields.directory);
    origin->module_root = g_strdup(fields.module_root);
    origin->readable_root = g_strdup(fields.readable_root);
    origin->literals = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    g_hash_table_insert(table->by_name, origin->name, origin);
    return origin;
}

static void demote_origin(Origin *origin) {
    origin->author = AUTHOR_THIRD_PARTY;
    g_clear_pointer(&origin->readable_root, g_free);
}

Origin *origin_register_file(OriginTable *table, const char *path, bool is_recorded,
                             const char *module_root, const Origin *requirer) {
    Origin *existing = g_hash_table_lookup(table->by_name, path);
    if (existing && is_recorded)
        demote_origin(existing);
    if (existing) {
        existing->is_recorded = is_recorded;
        return existing;
    }
    g_autofree char *directory = g_path_get_dirname(path);
    g_autofree char *shipped = paths_get_shipped("scripts/");
    Origin fields = {.directory = directory,
                     .module_root = module_root ? (char *)module_root : directory};
    if (is_recorded) {
        fields.is_recorded = true;
    } else if (g_str_has_prefix(path, shipped) && !strstr(path, "/../")) {
        fields.author = AUTHOR_PROJECT;
    } else if (read_policy_is_user_file(path)) {
        fields.author = AUTHOR_USER;
    } else {
        fields.author = AUTHOR_THIRD_PARTY;
        bool is_module = requirer && requirer->author == AUTHOR_THIRD_PARTY;
        fields.readable_root = is_module ? requirer->readable_root : directory;
    }
    return add_origin(table, path, fields);
}

Origin *origin_register_text(OriginTable *table, const char *name, SandboxTrust trust) {
    Author author = trust == SANDBOX_TRUSTED ? AUTHOR_USER : AUTHOR_THIRD_PARTY;
    Origin *existing = g_hash_table_lookup(table->by_name, name);
    if (!existing)
        existing = add_origin(table, name,
                              (Origin){.author = author, .directory = ".", .module_root = "."});
    existing->is_recorded = trust == SANDBOX_RECORDED;
    /* Chunks of one name are indistinguishable, so they all get the lowest trust among them. */
    if (author == AUTHOR_THIRD_PARTY)
        demote_origin(existing);
    return existing;
}

static void store_text(OriginTable *table, Origin *origin, const char *text, size_t length) {
    table->stored_bytes -= origin->text ? strlen(origin->text) : 0;
    g_clear_pointer(&origin->text, g_free);
    if (length > MAX_TEXT_BYTES || table->stored_bytes > MAX_ORIGIN_BYTES)
        return;
    origin->text = g_strdup(text);
    table->stored_bytes += strlen(text);
}

void origin_add_text(OriginTable *table, lua_State *lua, Origin *origin, const char *text,
                     size_t length) {
    store_text(table, origin, text, length);
    if (origin->author == AUTHOR_PROJECT)
        return;
    Token token;
    for (Lexer lexer = {text, text + length, 1}; lexer_read_token(&lexer, &token);) {
        if (g_hash_table_size(origin->literals) >= MAX_LITERAL_COUNT ||
            (origin->author == AUTHOR_THIRD_PARTY && table->stored_bytes > MAX_ORIGIN_BYTES))
            return;
        char *value = token.kind == TOKEN_STRING && token.length < PATH_MAX
                          ? token_decode_string(lua, token)
                          : nullptr;
        if (value && g_hash_table_add(origin->literals, value))
            table->stored_bytes += token.length + LITERAL_OVERHEAD_BYTES;
    }
}

/* Only the sandbox's own chunks have a source that starts with '@'; see `load` in base_library.c.
 */
const Origin *origin_find_by_frame(const OriginTable *table, const lua_Debug *frame) {
    return frame->source[0] == '@' ? g_hash_table_lookup(table->by_name, frame->source + 1)
                                   : nullptr;
}

const Origin *origin_find_running(const OriginTable *table, lua_State *lua) {
    static const Origin unknown = {
        .author = AUTHOR_THIRD_PARTY, .directory = ".", .module_root = "."};
    lua_Debug frame;
    for (int level = 0; level < MAX_INSPECTED_LEVELS && lua_getstack(lua, level, &frame); level++) {
        lua_getinfo(lua, "S", &frame);
        const Origin *origin = origin_find_by_frame(table, &frame);
        if (origin)
            return origin;
    }
    return table->loading ? table->loading : &unknown;
}

/* Whether `other` is third-party code with fewer rights than `origin`, or different ones. */
static bool is_foreign(const Origin *origin, const Origin *other) {
    return other->author == AUTHOR_THIRD_PARTY &&
           (origin->author != AUTHOR_THIRD_PARTY ||
            g_strcmp0(origin->readable_root, other->readable_root) != 0);
}

static bool has_foreign_code(const OriginTable *table, const Origin *origin) {
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, table->by_name);
    for (void *other = nullptr; g_hash_table_iter_next(&iterator, nullptr, &other);)
        if (is_foreign(origin, other))
            return true;
    return false;
}

/* A coroutine, a tail call and a chunk from `load` all hide the caller. */
static bool may_have_foreign_caller(const OriginTable *table, lua_State *lua,
                                    const Origin *origin) {
    if (limits_is_coroutine(lua))
        return true;
    lua_Debug frame;
    for (int level = 0; lua_getstack(lua, level, &frame); level++) {
        lua_getinfo(lua, "St", &frame);
        if (frame.istailcall || level == MAX_INSPECTED_LEVELS)
            return true;
        const Origin *caller = origin_find_by_frame(table, &frame);
        if (caller ? is_foreign(origin, caller) : !g_str_equal(frame.what, "C"))
            return true;
    }
    return false;
}

/* Whether `name` starts with a literal that has a directory, as in "/luts/" .. file or
 * ("/luts/%d.cube"):format(i), and adds no hidden or parent component. */
static bool extends_literal(const Origin *origin, const char *name) {
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, origin->literals);
    for (void *key = nullptr; g_hash_table_iter_next(&iterator, &key, nullptr);) {
        const char *literal = key;
        size_t length = strcspn(literal, "%");
        if (length > strspn(literal, "/") && memchr(literal, '/', length) &&
            strncmp(name, literal, length) == 0 && !strstr(name + length - 1, "/.") &&
            (name[length] != '.' || literal[length - 1] != '.'))
            return true;
    }
    return false;
}

bool origin_is_path_source(const OriginTable *table, lua_State *lua, const Origin *origin,
                           const char *name) {
    if (!origin->literals)
        return false;
    if (!has_foreign_code(table, origin) || g_hash_table_contains(origin->literals, name))
        return true;
    return !may_have_foreign_caller(table, lua, origin) &&
           (origin->author != AUTHOR_USER || extends_literal(origin, name));
}
