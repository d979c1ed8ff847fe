/* The texture of a sign: white emissive text on a dark plate. */
#pragma once

#include "base/typeface.h"
#include "render/shading/texture.h"

/* The plate's height divided by the cap height. */
constexpr float TEXT_PLATE_RATIO = 1.8F;

/* The size at which a text is stored if memory allows. */
TextureSize text_texture_get_full_size(const Typeface *typeface, const char *text);
/* The texture's aspect is the plate's. */
Texture *text_texture_create(const Typeface *typeface, const char *text, TextureSize size);
