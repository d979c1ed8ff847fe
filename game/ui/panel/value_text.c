/* Locale-independent conversion between text and numbers or colors. */
#include "ui/panel/value_text.h"

#include <glib.h>
#include <math.h>

const char *number_value_format(double number, char text[VALUE_TEXT_BYTES]) {
    return g_ascii_formatd(text, VALUE_TEXT_BYTES, "%.5g", number);
}

bool number_value_parse(const char *text, double *number) {
    g_autofree char *trimmed = g_strdelimit(g_strstrip(g_strdup(text)), ",", '.');
    char *end;
    *number = g_ascii_strtod(trimmed, &end);
    return end != trimmed && *end == '\0' && isfinite(*number);
}

uint32_t color_value_to_pixel(const ng_value *color) {
    uint32_t pixel = 0xff;
    for (int i = 0; i < 3; i++)
        pixel = pixel << 8 | (uint32_t)(CLAMP(color->v[i], 0, 1) * 255 + 0.5);
    return pixel;
}

const char *color_value_format(const ng_value *color, char text[VALUE_TEXT_BYTES]) {
    g_snprintf(text, VALUE_TEXT_BYTES, "#%06x", color_value_to_pixel(color) & 0xffffff);
    return text;
}

bool color_value_parse(const char *text, ng_value *color) {
    g_autofree char *trimmed = g_strstrip(g_strdup(text));
    const char *digits = trimmed + (*trimmed == '#');
    guint64 pixel;
    if (strlen(digits) != 6 ||
        !g_ascii_string_to_unsigned(digits, 16, 0, 0xffffff, &pixel, nullptr))
        return false;
    for (int i = 0; i < 3; i++)
        color->v[i] = (double)(pixel >> (16 - 8 * i) & 0xff) / 255;
    return true;
}
