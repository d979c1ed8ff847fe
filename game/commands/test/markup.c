/* HTML and XML escaping, with replacement of invalid characters. */
#include "commands/test/markup.h"

constexpr gunichar REPLACEMENT_CHARACTER = 0xFFFD;

/* XML 1.0 forbids these characters, even as character references. */
static bool is_forbidden(gunichar character) {
    return (character < ' ' && !strchr("\t\n\r", (int)character)) || character == 0xFFFE ||
           character == 0xFFFF;
}

void markup_append(GString *markup, const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    while (strstr(pattern, "%s")) {
        const char *specifier = strstr(pattern, "%s");
        g_autofree char *text = g_utf8_make_valid(va_arg(arguments, const char *), -1);
        g_autoptr(GString) sanitized = g_string_new(nullptr);
        for (const char *c = text; *c; c = g_utf8_next_char(c))
            g_string_append_unichar(sanitized, is_forbidden(g_utf8_get_char(c))
                                                   ? REPLACEMENT_CHARACTER
                                                   : g_utf8_get_char(c));
        g_autofree char *escaped = g_markup_escape_text(sanitized->str, -1);
        g_string_append(g_string_append_len(markup, pattern, specifier - pattern), escaped);
        pattern = specifier + strlen("%s");
    }
    va_end(arguments);
    g_string_append(markup, pattern);
}
