/* JSON serialization of scalar values to standard output. */
#pragma once

/* Prints `prefix` verbatim, then `text` as a JSON string. nullptr prints as "". */
void json_print_string(const char *prefix, const char *text);
/* Prints `prefix`, then `number` with round-trip precision, or null if it is not finite. */
void json_print_number(const char *prefix, double number);
