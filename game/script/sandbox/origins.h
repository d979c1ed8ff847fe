/* The origin of each chunk of code, which determines the paths that it may read. */
#pragma once

#include <lua.h>

#include "base/error.h"

typedef enum {
    SANDBOX_UNTRUSTED, /* restricted by the read policy, with no directory of its own */
    SANDBOX_TRUSTED,   /* written by the user, so its paths are unrestricted */
    SANDBOX_RECORDED,  /* embedded in a replay, so it reads only the bundle and the shipped files */
} SandboxTrust;

typedef enum { AUTHOR_THIRD_PARTY, AUTHOR_PROJECT, AUTHOR_USER } Author;

typedef struct {
    Author author;
    bool is_recorded;     /* see SANDBOX_RECORDED */
    char *name;           /* the chunk name, without its '@' */
    char *directory;      /* the base of its relative paths */
    char *module_root;    /* the directory of the script that first required it */
    char *readable_root;  /* its own tree, for the read policy; or nullptr */
    char *text;           /* or nullptr */
    GHashTable *literals; /* the set of its string literals */
} Origin;

typedef struct {
    GHashTable *by_name;
    size_t stored_bytes;   /* of all texts and literals */
    const Origin *loading; /* of the innermost sandbox_run_file or sandbox_run_text */
} OriginTable;

OriginTable origin_table_create(void);
void origin_table_clear(OriginTable *table);

/* `module_root` and `requirer` are nullptr unless `require` is loading the file. */
Origin *origin_register_file(OriginTable *table, const char *path, bool is_recorded,
                             const char *module_root, const Origin *requirer);
Origin *origin_register_text(OriginTable *table, const char *name, SandboxTrust trust);
/* Stores the text and the literals of a chunk that has compiled. It raises no error. */
void origin_add_text(OriginTable *table, lua_State *lua, Origin *origin, const char *text,
                     size_t length);

/* Returns nullptr for a C function or a chunk from `load`. `frame` needs its "S" fields. */
const Origin *origin_find_by_frame(const OriginTable *table, const lua_Debug *frame);
/* The origin of the innermost function on the call stack that has one. */
const Origin *origin_find_running(const OriginTable *table, lua_State *lua);
/* Whether the path `name` provably comes from the running code of `origin`. */
bool origin_is_path_source(const OriginTable *table, lua_State *lua, const Origin *origin,
                           const char *name);
