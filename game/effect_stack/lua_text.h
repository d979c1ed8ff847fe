/* Serializes values as Lua source, with every string escaped. */
#pragma once

#include "nightglass.h"

#include <glib.h>

void lua_text_append_string(GString *out, const char *text);
/* Uses 15 significant digits if they round-trip, and otherwise 17. */
void lua_text_append_number(GString *out, double number);
/* Writes a bare identifier where Lua allows one, and otherwise ["name"]. */
void lua_text_append_key(GString *out, const char *name);
/* `value` must not hold an asset. */
void lua_text_append_value(GString *out, const ng_param *param, ng_value value);
