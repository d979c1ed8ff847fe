/* Typed access to the fields of a Lua table. An absent field yields `fallback`. */
#pragma once

#include "script/level/reader.h"

constexpr int MAX_KNOWN_FIELDS = 32;

/* Records each requested name, so that fields_reject_unknown can report the others. */
typedef struct {
    LevelReader *reader;
    const char *owner; /* the table's type, for errors */
    int table_index;
    const Vec3 *cell_center; /* of the map cell whose legend entry this is, or nullptr */
    const char *known_names[MAX_KNOWN_FIELDS];
    int known_count;
} FieldReader;

FieldReader fields_open(LevelReader *reader, int table);
void fields_reject_unknown(FieldReader *fields);

/* Pushes the field and returns true, unless it is nil. */
bool field_push(FieldReader *fields, const char *name);
bool field_exists(FieldReader *fields, const char *name);
/* Raises "NAME must be EXPECTED" for the value on top of the stack. */
[[noreturn]] void field_fail_invalid(FieldReader *fields, const char *name, const char *expected);

double field_read_number(FieldReader *fields, const char *name, double fallback, double min,
                         double max);
bool field_read_boolean(FieldReader *fields, const char *name, bool fallback);
/* The level owns the returned string. */
const char *field_read_string(FieldReader *fields, const char *name, const char *fallback);
/* Returns an index into `choices`, which is null-terminated. */
int field_read_enum(FieldReader *fields, const char *name, const char *const *choices,
                    int fallback);
/* Reads a list of exactly `count` numbers. If the field is nil, `numbers` is unchanged. */
void field_read_numbers(FieldReader *fields, const char *name, double *numbers, int count,
                        double min, double max);
Rgb field_read_color(FieldReader *fields, const char *name, Rgb fallback);
int field_read_material(FieldReader *fields, const char *name, int fallback);
int field_read_group(FieldReader *fields, const char *name, int fallback);
int reader_intern_material(LevelReader *reader, const char *name);
