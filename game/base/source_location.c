#include "base/source_location.h"

#include "base/files.h"

char **source_location_read_lines(const char *path) {
    bool is_regular = g_file_test(path, G_FILE_TEST_IS_REGULAR);
    g_autofree char *text =
        is_regular ? files_read_text(path, MEBIBYTE, nullptr, nullptr) : nullptr;
    return g_strsplit(text ? text : "", "\n", -1);
}

static bool is_identifier_char(char c) {
    return g_ascii_isalnum(c) || c == '_';
}

static bool has_identifier(const char *line, const char *identifier, const char *following) {
    const char *comment = strstr(line, "--");
    for (const char *match = strstr(line, identifier); match && (!comment || match < comment);
         match = strstr(match + 1, identifier))
        if ((match == line || !is_identifier_char(match[-1])) &&
            !is_identifier_char(match[strlen(identifier)]))
            return strstr(match, following) != nullptr;
    return false;
}

int source_location_find_line(char **lines, const char *identifier, const char *following) {
    for (int i = 0; identifier[0] && lines[i]; i++)
        if (has_identifier(lines[i], identifier, following))
            return i + 1;
    return 0;
}

void error_prefix_line(GError **error, const char *path, int line) {
    if (line > 0)
        g_prefix_error(error, "%s:%d: ", path, line);
    else
        g_prefix_error(error, "%s: ", path);
}

bool error_prefix_identifier_line(GError **error, const char *path, const char *identifier) {
    g_auto(GStrv) lines = source_location_read_lines(path);
    error_prefix_line(error, path, source_location_find_line(lines, identifier, ""));
    return false;
}
