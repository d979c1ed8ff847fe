/* Loads a level: runs its Lua file, reads the result, and checks the paths that it names. */
#include "script/level_file.h"

#include "base/files.h"
#include "base/paths.h"
#include "base/source_location.h"
#include "script/level/cells.h"
#include "script/level/symbol_map.h"
#include "script/level/things.h"
#include "script/level/validation.h"
#include "script/sandbox/file_access.h"
#include "script/sandbox/loader.h"
#include "script/sandbox/protected_call.h"
#include "script/sandbox/read_policy.h"
#include "script/sandbox/sandbox.h"

#include <string.h>
#include <unistd.h>

constexpr int LEVEL_FORMAT = 1;

static void read_settings(FieldReader *file) {
    Level *level = file->reader->level;
    if (field_read_number(file, "format", LEVEL_FORMAT, 1, INT_MAX) > LEVEL_FORMAT)
        sandbox_raise_error(file->reader->lua, "this level needs a later release of Nightglass");
    level->title = field_read_string(file, "title", level->name);
    level->brief = field_read_string(file, "brief", "");
    level->next = field_read_string(file, "next", "");
    level->sky = field_read_string(file, "sky", "aurora");
    level->ambient = field_read_color(file, "ambient", (Rgb){0.010f, 0.013f, 0.020f});
    level->moonlight = field_read_color(file, "moonlight", (Rgb){0.025f, 0.035f, 0.060f});
    level->haze = field_read_color(file, "haze", (Rgb){0.006f, 0.009f, 0.016f});
    level->visibility = field_read_number(file, "visibility", 45, 1, 10000);
    level->darts = (int)field_read_number(file, "darts", 3, 0, 999);
    level->drain = field_read_number(file, "drain", 1, 0, 100);
}

/* The stack holds the default legend and the level's table. */
static void read_level(lua_State *lua, void *context) {
    LevelReader *reader = context;
    reader->lua = lua;
    if (!lua_istable(lua, 2))
        sandbox_raise_error(
            lua, "a level's file must return a table, as in: return { map = [[ ... ]] }");
    FieldReader file = fields_open(reader, 2);
    read_settings(&file);
    symbol_map_read(&file);
    read_cells(&file);
    read_things(&file);
    fields_reject_unknown(&file);
    sandbox_pause_timer(sandbox_from_lua(lua));
    validate_level(reader);
}

static void prefix_error_location(const LevelReader *reader, GError **error) {
    const ErrorLocation *location = &reader->location;
    if (location->table_path[0])
        g_prefix_error(error, "%s: ", location->table_path);
    if (location->row >= 0)
        g_prefix_error(error, "row %d, column %d: ", location->row + 1, location->column + 1);
    g_auto(GStrv) lines = source_location_read_lines(reader->level->path);
    int line = source_location_find_line(lines, location->name, location->value);
    if (line == 0 && location->row >= 0)
        line = symbol_map_find_line(reader->symbol_map, lines, location->row);
    error_prefix_line(error, reader->level->path, line);
}

/* Without this, a misspelled global would silently omit a thing or a field. */
static const char strict_globals_source[] =
    "setmetatable(_G, { __index = function(_, name)"
    "  error(\"unknown global '\" .. tostring(name) .. \"'\", 2) "
    "end })";

static bool run_level(Sandbox *sandbox, Level *level, GError **error) {
    g_autofree char *legend = paths_get_shipped("scripts/levels/kits/legend.lua");
    if (!sandbox_run_text(sandbox, "level", strict_globals_source, SANDBOX_UNTRUSTED, 0, error) ||
        !sandbox_run_file(sandbox, legend, 1, error) ||
        !sandbox_run_file(sandbox, level->path, 1, error))
        return false;
    LevelReader reader = {.level = level, .symbol_map = symbol_map_create(1), .location.row = -1};
    bool is_read = sandbox_call_protected(sandbox, read_level, &reader, 2, error);
    if (!is_read)
        prefix_error_location(&reader, error);
    symbol_map_destroy(reader.symbol_map);
    return is_read;
}

static char *get_level_name(const char *path) {
    char *name = g_filename_display_basename(path);
    if (g_str_has_suffix(name, ".lua"))
        name[strlen(name) - strlen(".lua")] = '\0';
    return name;
}

static void fail_unknown_level(const char *name, const char *directory, GError **error) {
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    files_append_stems(names, directory, ".lua");
    Suggestion suggestion = {.unknown_name = name};
    for (guint i = 0; i < names->len; i++)
        suggestion_add_candidate(&suggestion, names->pdata[i]);
    error_set(error, "unknown level '%s'%s", name, suggestion_format_hint(&suggestion));
}

static char *find_level(const char *name, GError **error) {
    if (strchr(name, '/') || strchr(name, '.'))
        return g_strdup(name);
    g_autofree char *directory = paths_get_shipped("scripts/levels");
    g_autofree char *shipped = g_strdup_printf("%s/%s.lua", directory, name);
    if (g_file_test(shipped, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&shipped);
    fail_unknown_level(name, directory, error);
    return nullptr;
}

static bool check_readable(const ReadPolicy *policy, const Level *level, const char *path,
                           GError **error) {
    g_autofree char *directory = g_path_get_dirname(level->path);
    return read_policy_is_user_file(level->path) ||
           read_policy_check(policy, directory, path, error);
}

/* The renderer searches this directory first for every image, including the stock ones. */
static bool check_image_directory(const ReadPolicy *policy, const Level *level, const char *name,
                                  GError **error) {
    g_autofree char *parent = g_path_get_dirname(level->path);
    g_autofree char *directory = g_build_filename(parent, name, nullptr);
    if (!check_readable(policy, level, directory, error))
        return false;
    g_autoptr(GPtrArray) paths = files_list_directory(directory, ".png");
    for (guint i = 0; i < paths->len; i++)
        if (!check_readable(policy, level, paths->pdata[i], error))
            return false;
    return true;
}

static bool check_image_name(const ReadPolicy *policy, const Level *level, const char *directory,
                             const char *name, GError **error) {
    if (name[0] != '.' && !strchr(name, '/'))
        return true;
    g_autofree char *parent = g_path_get_dirname(level->path);
    g_autofree char *path = g_strdup_printf("%s/%s/%s.png", parent, directory, name);
    return check_readable(policy, level, path, error);
}

static bool check_images(const ReadPolicy *policy, const Level *level, GError **error) {
    bool is_allowed = check_image_directory(policy, level, "textures", error) &&
                      check_image_directory(policy, level, "sky", error) &&
                      check_image_name(policy, level, "sky", level->sky, error);
    for (int i = 0; is_allowed && i < level->materials.count; i++)
        is_allowed = check_image_name(policy, level, "textures", level->materials.items[i], error);
    for (int i = 0; is_allowed && i < level->props.count; i++)
        is_allowed =
            check_image_name(policy, level, "textures", level->props.items[i].material, error);
    if (!is_allowed)
        g_prefix_error(error, "%s: ", level->path);
    return is_allowed;
}

/* A path in level->next is relative to the level's directory. */
static bool resolve_next_level(const ReadPolicy *policy, Level *level, GError **error) {
    if (!*level->next)
        return true;
    if (strpbrk(level->next, "/.")) {
        g_autofree char *absolute_path = g_canonicalize_filename(level->path, nullptr);
        g_autofree char *directory = g_path_get_dirname(absolute_path);
        g_autofree char *path = g_canonicalize_filename(level->next, directory);
        level->next = g_string_chunk_insert(level->strings, path);
    }
    g_autofree char *found = find_level(level->next, error);
    if (found && check_readable(policy, level, found, error) &&
        (access(found, R_OK) == 0 || files_set_errno_error(found, error)))
        return true;
    g_prefix_error(error, "%s: next: ", level->path);
    return false;
}

Level *level_file_load(const char *name, GPtrArray *files, GError **error) {
    return level_file_load_with_access(name, nullptr, files, error);
}

Level *level_file_load_with_access(const char *name, const char *const *allowed_directories,
                                   GPtrArray *files, GError **error) {
    g_autofree char *path = find_level(name, error);
    if (!path)
        return nullptr;
    g_autofree char *short_name = get_level_name(path);
    g_autoptr(Level) level = level_create();
    level->path = g_string_chunk_insert(level->strings, path);
    level->name = g_string_chunk_insert(level->strings, short_name);

    /* A fixed seed, so that the level does not depend on the run's. */
    g_autoptr(Sandbox) sandbox = sandbox_create(1);
    sandbox_allow_directories(sandbox, allowed_directories);
    const ReadPolicy *policy = sandbox_get_read_policy(sandbox);
    bool is_loaded = run_level(sandbox, level, error) && check_images(policy, level, error) &&
                     resolve_next_level(policy, level, error);
    const GPtrArray *read_paths = sandbox_get_dependencies(sandbox);
    for (guint i = 0; files && i < read_paths->len; i++)
        g_ptr_array_add(files, g_strdup(read_paths->pdata[i]));
    return is_loaded ? g_steal_pointer(&level) : nullptr;
}
