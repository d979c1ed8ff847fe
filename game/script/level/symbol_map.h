/* The level's map as a grid of Unicode symbols, and the legend that defines them. */
#pragma once

#include "script/level/fields.h"

typedef struct SymbolMap SymbolMap;

/* default_legend is a Lua stack index. */
SymbolMap *symbol_map_create(int default_legend);
void symbol_map_destroy(SymbolMap *map);
/* Parses the fields `map` and `legend`, which stay on the stack, and sets the level's size. */
void symbol_map_read(FieldReader *file);

/* Pushes the legend entry of a cell, and sets the error location to that cell. */
void symbol_map_push_legend_entry(LevelReader *reader, int column, int row);
/* Returns the center of the first cell that has `symbol`. */
Vec3 symbol_map_find_position(LevelReader *reader, gunichar symbol);
/* Whether a cell is blank or out of bounds. */
bool symbol_map_is_outside(const LevelReader *reader, int column, int row);
/* Returns the 1-based number of the line in `lines` that holds map_row, or 0. */
int symbol_map_find_line(const SymbolMap *map, char **lines, int map_row);
