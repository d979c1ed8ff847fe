/* Formats strings, numbers and parameter values as Lua literals. */
#include "effect_stack/lua_text.h"

#include "effect_stack/param_values.h"

#include <float.h>
#include <math.h>
#include <string.h>

void lua_text_append_string(GString *out, const char *text) {
    bool is_utf8 = g_utf8_validate(text, -1, nullptr);
    g_string_append_c(out, '"');
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        if (*c == '"' || *c == '\\')
            g_string_append_printf(out, "\\%c", *c);
        else if (g_ascii_iscntrl(*c) || (*c >= 0x80 && !is_utf8))
            g_string_append_printf(out, "\\%03d", *c);
        else
            g_string_append_c(out, (char)*c);
    }
    g_string_append_c(out, '"');
}

void lua_text_append_number(GString *out, double number) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(text, sizeof text, "%." G_STRINGIFY(DBL_DIG) "g", number);
    if (g_ascii_strtod(text, nullptr) != number)
        g_ascii_dtostr(text, sizeof text, number);
    if (isnan(number))
        g_string_append(out, "(0 / 0)");
    else if (isinf(number))
        g_string_append(out, number < 0 ? "-math.huge" : "math.huge");
    else
        g_string_append(out, number == 0 && signbit(number) ? "-0.0" : text);
}

void lua_text_append_key(GString *out, const char *name) {
    static const char *const keywords[] = {
        "and",      "break",  "do",     "else", "elseif", "end",   "false", "for",
        "function", "global", "goto",   "if",   "in",     "local", "nil",   "not",
        "or",       "repeat", "return", "then", "true",   "until", "while", nullptr};
    if (name[0] && !g_ascii_isdigit(name[0]) && !g_strv_contains(keywords, name) &&
        !name[strspn(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_")]) {
        g_string_append(out, name);
        return;
    }
    g_string_append_c(out, '[');
    lua_text_append_string(out, name);
    g_string_append_c(out, ']');
}

/* Whether "#rrggbb" is exact, and shorter than the numbers. */
static bool is_hex_color_preferred(const ng_param *param, ng_value value) {
    bool is_exact = param->type == NG_COLOR;
    bool has_long_decimals = false;
    for (int i = 0; i < 3; i++) {
        is_exact &=
            value.v[i] >= 0 && value.v[i] <= 1 && round(value.v[i] * 255) / 255 == value.v[i];
        has_long_decimals |= round(value.v[i] * 10) / 10 != value.v[i];
    }
    return is_exact && has_long_decimals;
}

void lua_text_append_value(GString *out, const ng_param *param, ng_value value) {
    int component_count = ng_type_components(param->type);
    if (param->type == NG_BOOLEAN) {
        g_string_append(out, value.v[0] != 0 ? "true" : "false");
    } else if (!param_is_numeric(param)) {
        lua_text_append_string(out, param_get_choice_name(param, value));
    } else if (is_hex_color_preferred(param, value)) {
        g_string_append_printf(out, "\"#%02lx%02lx%02lx\"", lround(value.v[0] * 255),
                               lround(value.v[1] * 255), lround(value.v[2] * 255));
    } else if (component_count == 1) {
        lua_text_append_number(out, value.v[0]);
    } else {
        for (int i = 0; i < component_count; i++) {
            g_string_append(out, i ? ", " : "{ ");
            lua_text_append_number(out, value.v[i]);
        }
        g_string_append(out, " }");
    }
}
