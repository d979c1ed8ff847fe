/* JSON string escaping and locale-independent number formatting. */
#include "commands/json.h"

#include <glib.h>
#include <math.h>
#include <stdio.h>

void json_print_string(const char *prefix, const char *text) {
    g_autofree char *utf8_text = g_utf8_make_valid(text ? text : "", -1);
    printf("%s\"", prefix);
    for (const unsigned char *c = (unsigned char *)utf8_text; *c; c++) {
        if (*c == '"' || *c == '\\')
            printf("\\%c", *c);
        else if (*c < ' ')
            printf("\\u%04x", *c);
        else
            putchar(*c);
    }
    putchar('"');
}

void json_print_number(const char *prefix, double number) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    if (g_ascii_strtod(g_ascii_formatd(text, sizeof text, "%.15g", number), nullptr) != number)
        g_ascii_dtostr(text, sizeof text, number);
    printf("%s%s", prefix, isfinite(number) ? text : "null");
}
