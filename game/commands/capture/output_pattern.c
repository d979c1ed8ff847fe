/* Parses and formats printf-style output paths such as out/%04d.png. */
#include "commands/capture/output_pattern.h"

#include <stdlib.h>

#include "image/image_file.h"

/* The length of the %d, %4d or %04d at `text`, or 0. "50%darker.png" has no specifier. */
static size_t get_specifier_length(const char *text) {
    if (*text != '%')
        return 0;
    size_t digit_count = strspn(text + 1, "0123456789");
    const char *end = text + 1 + digit_count;
    bool is_valid =
        text[1] == '0' ? digit_count <= 3 : digit_count <= 1 && *end && !g_ascii_isalpha(end[1]);
    return *end == 'd' && is_valid ? digit_count + 2 : 0;
}

static const char *find_specifier(const char *text) {
    for (; *text; text += g_str_has_prefix(text, "%%") ? 2 : 1)
        if (get_specifier_length(text))
            return text;
    return nullptr;
}

static char *unescape_percent(const char *text, size_t length) {
    GString *unescaped = g_string_new_len(text, length);
    g_string_replace(unescaped, "%%", "%", 0);
    return g_string_free(unescaped, false);
}

bool output_pattern_parse(OutputPattern *pattern, const char *text, GError **error) {
    const char *slash = strrchr(text, '/'), *name = slash ? slash + 1 : text;
    if (g_file_test(text, G_FILE_TEST_IS_DIR) || !*name)
        return error_set(error, "%s: is a directory; add a file name or a pattern like %%04d.png",
                         text);
    if (image_has_non_png_extension(name))
        return error_set(error,
                         "%s: capture writes .png files; for another format, pipe '--out -' into "
                         "a program such as FFmpeg",
                         text);
    const char *specifier = find_specifier(name);
    if (!specifier) {
        *pattern = (OutputPattern){g_str_equal(text, "-") ? OUTPUT_RAW : OUTPUT_FILE,
                                   .prefix = g_strdup(text)};
        return true;
    }
    const char *suffix = specifier + get_specifier_length(specifier);
    if (find_specifier(suffix))
        return error_set(error, "%s: a pattern takes one number; write %%%% for a literal %%",
                         text);
    *pattern = (OutputPattern){OUTPUT_SEQUENCE, unescape_percent(text, specifier - text),
                               unescape_percent(suffix, strlen(suffix)),
                               (int)strtol(specifier + 1, nullptr, 10)};
    return true;
}

void output_pattern_clear(OutputPattern *pattern) {
    g_clear_pointer(&pattern->prefix, g_free);
    g_clear_pointer(&pattern->suffix, g_free);
}

const char *output_pattern_format(const OutputPattern *pattern, int64_t frame_index,
                                  GString *path) {
    g_string_assign(path, pattern->kind == OUTPUT_RAW ? "/dev/stdout" : pattern->prefix);
    if (pattern->kind == OUTPUT_SEQUENCE)
        g_string_append_printf(path, "%0*" G_GINT64_FORMAT "%s", pattern->digit_count, frame_index,
                               pattern->suffix);
    return path->str;
}
