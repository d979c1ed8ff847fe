/* Reads the fields of a Lua table, with type and range checks. */
#include "script/level/fields.h"

#include "script/fx/values.h"

#include <string.h>

constexpr int MAX_STRING_BYTES = 400;

FieldReader fields_open(LevelReader *reader, int table) {
    luaL_checkstack(reader->lua, LUA_MINSTACK, nullptr);
    if (!lua_istable(reader->lua, table))
        sandbox_raise_error(reader->lua, "expected a table, got %s",
                            luaL_typename(reader->lua, table));
    return (FieldReader){
        .reader = reader, .owner = "level", .table_index = lua_absindex(reader->lua, table)};
}

static bool is_known_name(const FieldReader *fields, const char *name) {
    for (int i = 0; i < fields->known_count; i++)
        if (strcmp(fields->known_names[i], name) == 0)
            return true;
    return false;
}

void fields_reject_unknown(FieldReader *fields) {
    lua_State *lua = fields->reader->lua;
    const char *unknown_name = nullptr; /* the first in strcmp order, for a deterministic error */
    for (lua_pushnil(lua); lua_next(lua, fields->table_index); lua_pop(lua, 1)) {
        reader_count_scanned_entry(fields->reader);
        const char *name = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : nullptr;
        if (name && !is_known_name(fields, name) &&
            (!unknown_name || strcmp(name, unknown_name) < 0))
            unknown_name = name;
    }
    if (!unknown_name)
        return;
    Suggestion names = {.unknown_name = unknown_name};
    for (int i = 0; i < fields->known_count; i++)
        suggestion_add_candidate(&names, fields->known_names[i]);
    reader_fail_unknown(fields->reader, "field", &names);
}

bool field_push(FieldReader *fields, const char *name) {
    if (!is_known_name(fields, name)) {
        g_assert(fields->known_count < MAX_KNOWN_FIELDS);
        fields->known_names[fields->known_count++] = name;
    }
    lua_pushstring(fields->reader->lua, name);
    if (lua_rawget(fields->reader->lua, fields->table_index) != LUA_TNIL)
        return true;
    lua_pop(fields->reader->lua, 1);
    return false;
}

bool field_exists(FieldReader *fields, const char *name) {
    bool exists = field_push(fields, name);
    lua_pop(fields->reader->lua, exists ? 1 : 0);
    return exists;
}

void field_fail_invalid(FieldReader *fields, const char *name, const char *expected) {
    LevelReader *reader = fields->reader;
    lua_State *lua = reader->lua;
    if (!lua_isstring(lua, -1))
        sandbox_raise_error(lua, "%s must be %s", name, expected);
    const char *quote = lua_type(lua, -1) == LUA_TSTRING ? "'" : "";
    reader_set_error_field(reader, name, lua_tostring(lua, -1));
    sandbox_raise_error(lua, "%s must be %s, not %s%s%s", name, expected, quote,
                        reader->location.value, quote);
}

static bool pop_number(lua_State *lua, double *number, double min, double max) {
    *number = lua_type(lua, -1) == LUA_TNUMBER ? lua_tonumber(lua, -1) : NAN;
    bool is_valid = *number >= min && *number <= max;
    lua_pop(lua, is_valid ? 1 : 0);
    return is_valid;
}

double field_read_number(FieldReader *fields, const char *name, double fallback, double min,
                         double max) {
    double number = fallback;
    if (field_push(fields, name) && !pop_number(fields->reader->lua, &number, min, max)) {
        char expected[READER_NAME_BYTES];
        g_snprintf(expected, sizeof expected, "a number from %g to %g", min, max);
        field_fail_invalid(fields, name, expected);
    }
    return number;
}

void field_read_numbers(FieldReader *fields, const char *name, double *numbers, int count,
                        double min, double max) {
    lua_State *lua = fields->reader->lua;
    if (!field_push(fields, name))
        return;
    bool is_valid = lua_istable(lua, -1) && lua_rawlen(lua, -1) == (size_t)count;
    for (int i = 0; is_valid && i < count; i++) {
        lua_rawgeti(lua, -1, i + 1);
        is_valid = pop_number(lua, &numbers[i], min, max);
    }
    if (!is_valid) {
        char expected[READER_NAME_BYTES];
        g_snprintf(expected, sizeof expected, "a list of %d numbers from %g to %g", count, min,
                   max);
        field_fail_invalid(fields, name, expected);
    }
    lua_pop(lua, 1);
}

bool field_read_boolean(FieldReader *fields, const char *name, bool fallback) {
    lua_State *lua = fields->reader->lua;
    if (!field_push(fields, name))
        return fallback;
    if (!lua_isboolean(lua, -1))
        field_fail_invalid(fields, name, "true or false");
    bool value = lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return value;
}

const char *field_read_string(FieldReader *fields, const char *name, const char *fallback) {
    lua_State *lua = fields->reader->lua;
    if (!field_push(fields, name))
        return fallback;
    size_t length = 0;
    const char *text = lua_type(lua, -1) == LUA_TSTRING ? lua_tolstring(lua, -1, &length) : nullptr;
    if (!text || length > MAX_STRING_BYTES || !g_utf8_validate_len(text, length, nullptr))
        field_fail_invalid(fields, name, "UTF-8 text of at most 400 bytes");
    text = g_string_chunk_insert_const(fields->reader->level->strings, text);
    lua_pop(lua, 1);
    return text;
}

int field_read_enum(FieldReader *fields, const char *name, const char *const *choices,
                    int fallback) {
    Suggestion names = {.unknown_name = field_read_string(fields, name, nullptr)};
    if (!names.unknown_name)
        return fallback;
    for (int i = 0; choices[i]; i++) {
        if (strcmp(choices[i], names.unknown_name) == 0)
            return i;
        suggestion_add_candidate(&names, choices[i]);
    }
    reader_fail_unknown(fields->reader, name, &names);
}

Rgb field_read_color(FieldReader *fields, const char *name, Rgb fallback) {
    lua_State *lua = fields->reader->lua;
    if (!field_push(fields, name))
        return fallback;
    LevelReader *reader = fields->reader;
    ng_param param = {.name = name, .type = NG_COLOR, .max = 1};
    const char *hex = lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1) : nullptr;
    reader_set_error_field(reader, name, hex);
    ng_value color = value_read(lua, -1, fields->owner, &param, VALUE_REJECT_OUT_OF_RANGE);
    reader_set_error_field(reader, name, nullptr);
    lua_pop(lua, 1);
    /* "#rrggbb" is gamma-encoded; squaring approximates the conversion to linear light. */
    for (int i = 0; hex && i < 3; i++)
        color.v[i] *= color.v[i];
    return (Rgb){(float)color.v[0], (float)color.v[1], (float)color.v[2]};
}

/* Returns the index of `name` in `list`, appending it if necessary. */
static int intern_name(LevelReader *reader, NameList *list, const char *name, int limit,
                       const char *plural) {
    for (int i = 0; i < list->count; i++)
        if (strcmp(list->items[i], name) == 0)
            return i;
    if (list->count == limit)
        sandbox_raise_error(reader->lua, "a level can have at most %d %s", limit, plural);
    LIST_APPEND(*list, name);
    return list->count - 1;
}

int reader_intern_material(LevelReader *reader, const char *name) {
    return intern_name(reader, &reader->level->materials, name, LEVEL_MAX_MATERIALS, "materials");
}

int field_read_material(FieldReader *fields, const char *name, int fallback) {
    const char *material = field_read_string(fields, name, nullptr);
    if (material && strcmp(name, "ceiling") == 0 && strcmp(material, "sky") == 0)
        return MATERIAL_SKY;
    return material ? reader_intern_material(fields->reader, material) : fallback;
}

int field_read_group(FieldReader *fields, const char *name, int fallback) {
    const char *group = field_read_string(fields, name, nullptr);
    NameList *groups = &fields->reader->level->groups;
    return group ? intern_name(fields->reader, groups, group, LEVEL_MAX_GROUPS, "groups")
                 : fallback;
}
