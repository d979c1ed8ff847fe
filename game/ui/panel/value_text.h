/* Formatting and parsing of parameter values. */
#pragma once

#include "nightglass.h"

constexpr int VALUE_TEXT_BYTES = 32;

const char *number_value_format(double number, char text[VALUE_TEXT_BYTES]);
/* Accepts a decimal point or a decimal comma. */
bool number_value_parse(const char *text, double *number);
/* The format is "#rrggbb". */
const char *color_value_format(const ng_value *color, char text[VALUE_TEXT_BYTES]);
bool color_value_parse(const char *text, ng_value *color);
/* Returns 0xffrrggbb. */
uint32_t color_value_to_pixel(const ng_value *color);
