/* Reads the level's cells and doors. */
#pragma once

#include "script/level/fields.h"

/* Call it after symbol_map_read. */
void read_cells(FieldReader *file);
