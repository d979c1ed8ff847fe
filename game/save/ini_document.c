/* Parses, edits and serializes an INI file, preserving its formatting. */
#include "save/ini_document.h"

#include <string.h>

static char *copy_trimmed(const char *text, size_t length) {
    return g_strstrip(g_strndup(text, length));
}

static void clear_line(IniLine *line) {
    g_string_free(line->text, true);
    g_free(line->name);
    g_free(line->value);
}

static void free_line(void *line) {
    clear_line(line);
    g_free(line);
}

/* A header without its "]" still starts a section, or its entries would join the previous one. */
static IniLine parse_line(const char *text, size_t length) {
    IniLine line = {.kind = INI_INVALID, .text = g_string_new_len(text, (gssize)length)};
    g_autofree char *content = copy_trimmed(text, length);
    const char *separator = strchr(content, '=');
    if (!content[0] || strchr("#;", content[0])) {
        line.kind = INI_COMMENT;
    } else if (content[0] == '[') {
        line.kind = INI_SECTION;
        line.name = copy_trimmed(content + 1, strcspn(content + 1, "]"));
    } else if (separator) {
        line.kind = INI_ENTRY;
        line.name = copy_trimmed(content, separator - content);
        line.value = copy_trimmed(separator + 1, strcspn(separator + 1, "#;"));
    }
    return line;
}

static IniLine create_line(const IniDocument *document, const char *content) {
    g_autofree char *text = g_strconcat(content, document->uses_crlf ? "\r" : "", nullptr);
    return parse_line(text, strlen(text));
}

static void insert_line(IniDocument *document, int index, IniLine line) {
    g_ptr_array_insert(document->lines, index, g_memdup2(&line, sizeof line));
}

static void replace_line(const IniDocument *document, IniLine *line, const char *content) {
    clear_line(line);
    *line = create_line(document, content);
}

IniDocument *ini_parse(const char *text, size_t length) {
    IniDocument *document = g_new(IniDocument, 1);
    *document = (IniDocument){.lines = g_ptr_array_new_with_free_func(free_line),
                              .uses_crlf = memmem(text, length, "\r\n", 2) != nullptr};
    for (size_t start = 0; start < length;) {
        const char *line_feed = memchr(text + start, '\n', length - start);
        size_t end = line_feed ? (size_t)(line_feed - text) : length;
        insert_line(document, -1, parse_line(text + start, end - start));
        start = end + 1;
    }
    return document;
}

void ini_free(IniDocument *document) {
    g_ptr_array_unref(document->lines);
    g_free(document);
}

GString *ini_serialize(const IniDocument *document) {
    GString *text = g_string_new(nullptr);
    for (guint i = 0; i < document->lines->len; i++) {
        const IniLine *line = document->lines->pdata[i];
        g_string_append_len(text, line->text->str, (gssize)line->text->len);
        g_string_append_c(text, '\n');
    }
    return text;
}

/* The index of the section's last entry with this key, or -1. With no key, the index of its last
 * entry or its header. */
static int find_last_index(const IniDocument *document, const char *section, const char *key) {
    int index = -1;
    bool is_in_section = false;
    for (guint i = 0; i < document->lines->len; i++) {
        const IniLine *line = document->lines->pdata[i];
        if (line->kind == INI_SECTION)
            is_in_section = g_str_equal(line->name, section);
        if (is_in_section && line->name &&
            (!key || (line->kind == INI_ENTRY && g_str_equal(line->name, key))))
            index = (int)i;
    }
    return index;
}

IniLine *ini_find_entry(const IniDocument *document, const char *section, const char *key) {
    int index = find_last_index(document, section, key);
    return index < 0 ? nullptr : document->lines->pdata[index];
}

/* Returns the index of the header. */
static int append_section(IniDocument *document, const char *section) {
    g_autofree char *header = g_strdup_printf("[%s]", section);
    if (document->lines->len > 0)
        insert_line(document, -1, create_line(document, ""));
    insert_line(document, -1, create_line(document, header));
    return (int)document->lines->len - 1;
}

void ini_set_value(IniDocument *document, const char *section, const char *key, const char *value) {
    IniLine *entry = ini_find_entry(document, section, key);
    if (entry && g_str_equal(entry->value, value))
        return;
    const char *comment = entry ? strpbrk(entry->text->str, "#;") : nullptr;
    g_autofree char *content =
        g_strchomp(g_strdup_printf("%s=%s %s", key, value, comment ? comment : ""));
    if (entry) {
        replace_line(document, entry, content);
        return;
    }
    int last_index = find_last_index(document, section, nullptr);
    if (last_index < 0)
        last_index = append_section(document, section);
    insert_line(document, last_index + 1, create_line(document, content));
}

void ini_rename_section(const IniDocument *document, IniLine *header, const char *name) {
    const char *bracket = strchr(header->text->str, ']');
    g_autofree char *content = g_strchomp(g_strconcat("[", name, bracket ? bracket : "]", nullptr));
    replace_line(document, header, content);
}
