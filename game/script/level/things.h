/* Reads the level's things (entities). */
#pragma once

#include "script/level/fields.h"

/* Reads the things in the legend, and then those in the field `things`. */
void read_things(FieldReader *file);
