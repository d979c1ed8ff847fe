/* Checks that a level can be played and won. */
#pragma once

#include "script/level/reader.h"

/* Builds the collision grid, and raises an error for the first problem. */
void validate_level(LevelReader *reader);
