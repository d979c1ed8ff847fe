/* An INI file as a list of lines, so that an edit changes one line and preserves the others byte
 * for byte. GKeyFile rejects a whole file for one invalid line. */
#pragma once

#include <glib.h>

typedef enum { INI_COMMENT, INI_SECTION, INI_ENTRY, INI_INVALID } IniLineKind;

typedef struct {
    IniLineKind kind; /* a blank line is a comment */
    GString *text;    /* without the line feed */
    char *name;       /* of a section, or an entry's key */
    char *value;      /* of an entry */
} IniLine;

typedef struct {
    GPtrArray *lines; /* of IniLine */
    bool uses_crlf;
} IniDocument;

IniDocument *ini_parse(const char *text, size_t length);
void ini_free(IniDocument *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(IniDocument, ini_free)
GString *ini_serialize(const IniDocument *document);

/* The last entry with this key in a section of this name, or nullptr. */
IniLine *ini_find_entry(const IniDocument *document, const char *section, const char *key);
/* Replaces that entry, or adds it and, if necessary, its section. */
void ini_set_value(IniDocument *document, const char *section, const char *key, const char *value);
void ini_rename_section(const IniDocument *document, IniLine *header, const char *name);
