/* The readers of scenery things, for the type table in things.c. */
#pragma once

#include "script/level/fields.h"

/* `variant` comes from the type table, for a reader that serves several types. */
typedef void ThingReader(FieldReader *fields, int variant);
ThingReader read_lamp, read_prop, read_sign, read_volume, read_cable;
