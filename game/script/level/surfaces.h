/* Reads the materials, heights and wetness of cells. */
#pragma once

#include "script/level/fields.h"

/* Overrides `cell` with wall, floor, ceiling, height and wet. Returns whether any was present. */
bool read_surfaces(FieldReader *fields, Cell *cell);
/* Fills each cell for which has_surfaces is false from a neighbor, and then applies `areas`. */
void resolve_surfaces(FieldReader *file, bool *has_surfaces);
