/* Fits a level's textures into a memory budget by lowering their resolution. */
#pragma once

#include "render/shading/texture.h"

/* Halves the largest of `sizes`, the last one first among equals, until all fit in `max_bytes`. */
void texture_budget_fit(TextureSize *sizes, int count, size_t max_bytes);
